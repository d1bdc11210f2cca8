"use strict";
// The dialog in which the player drags the four corners of the board.

const cornerDialog = /** @type {HTMLDialogElement} */ (one(document, "dialog"));
const cornerFrame = one(cornerDialog, ".picture");
const rings = all(cornerFrame, ".ring");

/** Where the rings begin if no board was found. */
const SOME_SQUARE = /** @type {Place[]} */ ([
  [0.2, 0.8],
  [0.8, 0.8],
  [0.8, 0.2],
  [0.2, 0.2],
]);

/** The share of the picture by which an arrow key moves a ring. With Shift it is ten times that. */
const KEY_STEP = 0.004;

let ringPlaces = SOME_SQUARE;

/** The places of the rings in order round their middle, so that the outline never crosses itself. */
function ringOutline() {
  const [x, y] = [0, 1].map((axis) => ringPlaces.reduce((sum, at) => sum + at[axis], 0) / 4);
  /** @param {Place} place */
  const bearing = (place) => Math.atan2(place[1] - y, place[0] - x);
  return [...ringPlaces].sort((a, b) => bearing(b) - bearing(a));
}

/** @param {Place[]} places */
function putRings(places) {
  /** @param {number} share */
  const within = (share) => Math.min(1, Math.max(0, share));
  ringPlaces = places.map(([x, y]) => [within(x), within(y)]);
  ringPlaces.forEach(([x, y], index) => {
    rings[index].style.left = `${100 * x}%`;
    rings[index].style.top = `${100 * y}%`;
  });
  const outline = ringOutline();
  drawLines(cornerFrame, [[...outline, outline[0]]]);
}

rings.forEach((ring, index) => {
  /** @type {(right: number, down: number) => void} */
  const shift = (right, down) =>
    putRings(ringPlaces.map(([x, y], at) => (at === index ? [x + right, y + down] : [x, y])));

  // A ring keeps its distance from the finger, which would otherwise hide the corner.
  ring.onpointerdown = (down) => {
    ring.setPointerCapture(down.pointerId);
    let last = down;
    ring.onpointermove = (now) => {
      const { width, height } = cornerFrame.getBoundingClientRect();
      shift((now.clientX - last.clientX) / width, (now.clientY - last.clientY) / height);
      last = now;
    };
  };
  ring.onpointerup = ring.onpointercancel = () => (ring.onpointermove = null);

  ring.onkeydown = (event) => {
    const ways = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
    const way = Object.entries(ways).find(([key]) => key === event.key)?.[1];
    if (!way) return;
    event.preventDefault();
    event.stopPropagation();
    const step = KEY_STEP * (event.shiftKey ? 10 : 1);
    shift(way[0] * step, way[1] * step);
  };
});

one(cornerDialog, "#use-corners").onclick = () => cornerDialog.close("use");
one(cornerDialog, "#keep-corners").onclick = () => cornerDialog.close();

/**
 * Lets the player mark the board in a picture. There is no outline if they cancel.
 * @param {Preview} still
 * @returns {Promise<Place[] | null>}
 */
function askForOutline({ picture, grid }) {
  drawPicture(cornerFrame, picture);
  putRings(grid?.corners ?? SOME_SQUARE);
  cornerDialog.returnValue = "";
  cornerDialog.showModal();
  return new Promise((resolve) => {
    cornerDialog.onclose = () => resolve(cornerDialog.returnValue ? ringOutline() : null);
  });
}
