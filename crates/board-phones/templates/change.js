// Tells when the view has changed and settled. It compares coarse sketches, and knows nothing of chess.

/** @typedef {{ width: number, height: number, colours: Float32Array }} Sketch */
/** @typedef {[number, number][]} Outline */

/** A sketch has so many cells along its longer side. A pawn then covers about ten. */
const CELLS = 128;
/** A cell has changed, or is moving, if a colour differs by so much out of 255. */
const CHANGED_CELL = 12;
const MOVING_CELL = 20;
/** Fewer cells than this are noise. */
const FEWEST_CELLS = 3;
/** A view has settled once it has stood for so many milliseconds. */
const SETTLING = 300;
/**
 * One that has not done so for this long need only stand but for a share of its cells, since a sleeve or a lamp may
 * never rest. Until a board is found the whole room is in it.
 */
const RESTLESS = 2000;
const RESTLESS_SHARE = { board: 0.04, room: 0.25 };

const sketchPad = contextOf(document.createElement("canvas"));

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("this browser cannot draw");
  return context;
}

/**
 * @param {HTMLVideoElement} video
 * @returns {Sketch}
 */
function sketchOf(video) {
  const scale = CELLS / Math.max(video.videoWidth, video.videoHeight);
  const width = Math.ceil(video.videoWidth * scale);
  const height = Math.ceil(video.videoHeight * scale);
  // Not every browser averages when it shrinks a picture, so each cell is the mean of four pixels.
  Object.assign(sketchPad.canvas, { width: 2 * width, height: 2 * height });
  sketchPad.imageSmoothingQuality = "medium";
  sketchPad.drawImage(video, 0, 0, 2 * width, 2 * height);
  const { data } = sketchPad.getImageData(0, 0, 2 * width, 2 * height);
  const colours = new Float32Array(3 * width * height);
  for (let y = 0; y < 2 * height; y++) {
    for (let x = 0; x < 2 * width; x++) {
      const pixel = 4 * (2 * width * y + x);
      const cell = 3 * (width * (y >> 1) + (x >> 1));
      for (let colour = 0; colour < 3; colour++) colours[cell + colour] += data[pixel + colour] / 4;
    }
  }
  return { width, height, colours };
}

/**
 * The cells of a sketch that count: those on the board, or all if that has not been found.
 * @param {Sketch} sketch
 * @param {Outline | null} outline
 */
function cellsWithin({ width, height }, outline) {
  const corners = outline ?? [];
  const cells = [];
  for (let cell = 0; cell < width * height; cell++) {
    const x = ((cell % width) + 0.5) / width;
    const y = (Math.floor(cell / width) + 0.5) / height;
    let sides = 0;
    corners.forEach((from, index) => {
      const to = corners[(index + 1) % corners.length];
      sides += Math.sign((to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]));
    });
    if (Math.abs(sides) === corners.length) cells.push(cell);
  }
  return cells;
}

/**
 * How many of some cells differ by more than a level, once the camera's exposure is allowed for.
 * @param {Sketch} now
 * @param {Sketch | null} before
 * @param {number[]} cells
 * @param {number} level
 */
function countChanges(now, before, cells, level) {
  if (before?.width !== now.width || before.height !== now.height) return Infinity;
  const gains = [0, 1, 2].map((colour) => {
    /** @param {Sketch} sketch */
    const sum = ({ colours }) =>
      cells.reduce((total, cell) => total + colours[3 * cell + colour], 1);
    return sum(now) / sum(before);
  });
  /** @param {number} cell */
  const differs = (cell) =>
    gains.some((gain, colour) => {
      const index = 3 * cell + colour;
      return Math.abs(now.colours[index] - gain * before.colours[index]) > level;
    });
  return cells.filter(differs).length;
}

const view = {
  /** Where the desk last saw the board. */
  outline: /** @type {Outline | null} */ (null),
  /** The sketch of the last still. With none, the next settled view is sent whatever it shows. */
  sent: /** @type {Sketch | null} */ (null),
  /** The sketch since which nothing has moved, and when that was. */
  calm: /** @type {Sketch | null} */ (null),
  calmSince: 0,
  /** Since when the view has differed from the last still. */
  changedSince: /** @type {number | null} */ (null),
};

/**
 * Takes the sketch of a frame, and says whether that frame is to be sent.
 * @param {Sketch} sketch
 * @param {number} now in milliseconds
 */
function isWorthAStill(sketch, now) {
  const cells = cellsWithin(sketch, view.outline);
  const hasChanged = countChanges(sketch, view.sent, cells, CHANGED_CELL) >= FEWEST_CELLS;
  view.changedSince = hasChanged ? (view.changedSince ?? now) : null;
  const isRestless = view.changedSince !== null && now - view.changedSince > RESTLESS;
  const share = isRestless ? RESTLESS_SHARE[view.outline ? "board" : "room"] : 0;
  const moving = countChanges(sketch, view.calm, cells, MOVING_CELL);
  if (moving >= Math.max(FEWEST_CELLS, share * cells.length)) {
    view.calm = sketch;
    view.calmSince = now;
  }
  // A faint change is no motion, and must still be given time to end.
  const standsSince = Math.max(view.calmSince, view.changedSince ?? now);
  if (now - standsSince < SETTLING) return false;
  view.sent = sketch;
  view.changedSince = null;
  return true;
}
