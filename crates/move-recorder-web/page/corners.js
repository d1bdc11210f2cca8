"use strict";
// The dialog in which the player drags the four corners of the board.

const cornerDialog = /** @type {HTMLDialogElement} */ (one(document, "#corners"));
const cornerFrame = one(cornerDialog, ".picture");
const rings = all(cornerFrame, ".ring");

/** Where the rings begin if no board was found. */
const SOME_SQUARE = /** @type {Outline} */ ([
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
  /** @param {number[]} place */
  const bearing = (place) => Math.atan2(place[1] - y, place[0] - x);
  return [...ringPlaces].sort((a, b) => bearing(b) - bearing(a));
}

/** @param {Outline} places */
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

/**
 * The dialog stays open if the corners are refused, so that they can be dragged again.
 * @param {Outline | null} outline
 */
async function useOutline(outline) {
  try {
    await whileAwake(() => ask("mark", outline));
    cornerDialog.close();
    scrollTo(0, 0);
  } catch (error) {
    showMistake(cornerDialog, messageOf(error));
  }
}

onPress("#use-corners", () => useOutline(ringOutline()));
onPress("#find-corners", () => useOutline(null));
onPress("#keep-corners", () => cornerDialog.close());

onPress("#mark", async () => {
  const still = await ask("still");
  if (!still) return;
  drawPicture(cornerFrame, still.picture);
  putRings(still.grid?.corners ?? SOME_SQUARE);
  showMistake(cornerDialog, "");
  cornerDialog.showModal();
});
