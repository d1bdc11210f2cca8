// Shows pictures to the library, and cuts out what people need to see of them.

import { Eye } from "./library.js";

/**
 * @typedef {{ size: number[], draw(context: OffscreenCanvasRenderingContext2D): void }} Picture
 * @typedef {import("../generated/recorder").Look} Look
 */

/** The longest sides, in pixels, of a picture that is shown and of a board that is kept. */
const SHOWN_SIDE = 1280;
const KEPT_SIDE = 720;
/** Pieces lean out of the board by up to this share of its length. What lies further out is not kept. */
const LEAN = 0.13;
/** What a video's frame has shown is told within so many frames. */
const MOST_RECENT = 10;
/** Times that are closer than this are those of one frame. */
const SAME_FRAME = 0.001;

/**
 * @param {ImageBitmap} bitmap It is used up.
 * @param {number[]} size
 * @returns {Picture}
 */
export function pictureOf(bitmap, size) {
  const draw = (/** @type {OffscreenCanvasRenderingContext2D} */ context) => {
    context.drawImage(bitmap, 0, 0, size[0], size[1]);
    bitmap.close();
  };
  return { size, draw };
}

/** @param {OffscreenCanvas} canvas */
function contextOf(canvas) {
  const context = canvas.getContext("2d", { willReadFrequently: true, alpha: false });
  if (!context) throw new Error("This browser cannot draw pictures. Update it.");
  return context;
}

export class Lens {
  /** It holds the picture that was last looked at. */
  #canvas = new OffscreenCanvas(1, 1);
  /** @type {{ pixels: ImageData, seconds: number | null, grid: Grid | null }[]} */
  #recent = [];

  /**
   * @param {import("../generated/recorder").Whereabouts} whereabouts
   * @param {Entry[]} entries what has been seen before
   */
  constructor(whereabouts, entries) {
    const sightings = entries.map((entry) => ("board" in entry ? entry.board.sighting : undefined));
    const table = sightings.findLast(Boolean)?.board ?? 0;
    this.eye = new Eye(whereabouts, entries.at(-1)?.number ?? 0, table);
  }

  /**
   * @param {Picture} picture
   * @param {number | null} seconds A photograph has none.
   */
  look(picture, seconds) {
    const canvas = this.#canvas;
    const [width, height] = picture.size;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const context = contextOf(canvas);
    picture.draw(context);
    const pixels = context.getImageData(0, 0, width, height);
    const look = this.eye.look(pixels.data, width, height, seconds);
    this.#recent.push({ pixels, seconds, grid: look.grid });
    this.#recent.splice(0, this.#recent.length - (seconds === null ? 1 : MOST_RECENT));
    return look;
  }

  /** The last picture, at a size to show. It is never stored. */
  whole() {
    return shrunk(this.#canvas, SHOWN_SIDE);
  }

  /**
   * The board in a recent picture, with all around it painted over.
   * @param {number | null} seconds With none it is the last.
   */
  async photograph(seconds) {
    const own = this.#recent.findLast(
      (each) => seconds === null || Math.abs((each.seconds ?? 0) - seconds) < SAME_FRAME,
    );
    if (!own?.grid) return null;
    const { pixels, grid } = own;
    const [left, top, width, height] = grid.surroundings;
    /** @type {Outline} */
    const corners = grid.corners.map(([x, y]) => [
      (x * pixels.width - left) / width,
      (y * pixels.height - top) / height,
    ]);
    const part = new OffscreenCanvas(width, height);
    contextOf(part).putImageData(pixels, -left, -top);
    const copy = shrunk(part, KEPT_SIDE);
    paintOverRoom(copy, corners);
    const jpeg = await copy.convertToBlob({ type: "image/jpeg", quality: 0.8 });
    return { kept: { jpeg: await jpeg.arrayBuffer(), corners }, corners: grid.corners };
  }
}

/**
 * A copy of a picture, shrunk if need be.
 * @param {OffscreenCanvas} canvas
 * @param {number} longestSide
 */
function shrunk(canvas, longestSide) {
  const scale = Math.min(1, longestSide / Math.max(canvas.width, canvas.height));
  const copy = new OffscreenCanvas(
    Math.ceil(canvas.width * scale),
    Math.ceil(canvas.height * scale),
  );
  contextOf(copy).drawImage(canvas, 0, 0, copy.width, copy.height);
  return copy;
}

/**
 * @param {OffscreenCanvas} canvas
 * @param {Outline} corners
 */
function paintOverRoom(canvas, corners) {
  const { width, height } = canvas;
  const cover = new OffscreenCanvas(width, height);
  const context = cover.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("This browser cannot draw pictures. Update it.");
  context.fillStyle = "#777";
  context.fillRect(0, 0, width, height);
  const points = corners.map(([x, y]) => [x * width, y * height]);
  const sides = points.map(([x, y], at) => {
    const [nextX, nextY] = points[(at + 1) % 4];
    return Math.hypot(nextX - x, nextY - y);
  });
  points.forEach(([x, y]) => context.lineTo(x, y));
  context.closePath();
  context.globalCompositeOperation = "destination-out";
  context.lineJoin = "round";
  context.lineWidth = 2 * LEAN * Math.max(...sides);
  context.fill();
  context.stroke();
  contextOf(canvas).drawImage(cover, 0, 0);
}
