// The dialog in which the arbiter drags the corners of a board.

const cornerDialog = /** @type {HTMLDialogElement} */ (one(document, "#corners"));
const cornerFrame = one(cornerDialog, ".picture");
const rings = all(cornerFrame, ".ring");

/** @type {Outline} */
const SOME_SQUARE = [
  [0.2, 0.8],
  [0.8, 0.8],
  [0.8, 0.2],
  [0.2, 0.2],
];

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** The share of the picture by which an arrow key moves a ring. */
const ARROW_STEP = 0.005;

const marking = { source: "", places: SOME_SQUARE };

/** The rings in their order round the board, however they have been dragged past each other. */
function markedOutline() {
  const { places } = marking;
  const [x, y] = [0, 1].map((axis) => places.reduce((sum, place) => sum + place[axis] / 4, 0));
  const angles = new Map(places.map((place) => [place, Math.atan2(place[1] - y, place[0] - x)]));
  return places.toSorted((a, b) => Number(angles.get(b)) - Number(angles.get(a)));
}

/**
 * Moves a ring by shares of the picture, and keeps it within that.
 * @param {number} index
 * @param {number} right
 * @param {number} down
 */
function moveRing(index, right, down) {
  const within = (share = 0) => Math.min(1, Math.max(0, share));
  const x = within(marking.places[index][0] + right);
  const y = within(marking.places[index][1] + down);
  marking.places = marking.places.with(index, [x, y]);
  Object.assign(rings[index].style, { left: `${100 * x}%`, top: `${100 * y}%` });
  const outline = markedOutline();
  drawLines(cornerFrame, [[...outline, outline[0]]]);
}

/** @param {Camera} camera */
function markCorners(camera) {
  marking.source = camera.source;
  marking.places = camera.aim.outline ?? SOME_SQUARE;
  rings.forEach((_, index) => moveRing(index, 0, 0));
  one(cornerDialog, "b").textContent = cameraName(camera);
  one(cornerFrame, "img").setAttribute("src", pictureAddress(camera));
  one(cornerDialog, "#find-corners").hidden = !camera.is_marked;
  showMistake(cornerDialog, "");
  cornerDialog.showModal();
}

/** @param {Outline | null} corners */
async function useCorners(corners) {
  const trouble = await act({ action: "corners", source: marking.source, corners });
  showMistake(cornerDialog, trouble);
  if (!trouble) cornerDialog.close();
}

rings.forEach((ring, index) => {
  ring.onpointerdown = (pressed) => {
    let last = pressed;
    ring.setPointerCapture(pressed.pointerId);
    ring.onpointermove = (moved) => {
      const { width, height } = cornerFrame.getBoundingClientRect();
      moveRing(index, (moved.x - last.x) / width, (moved.y - last.y) / height);
      last = moved;
    };
  };
  ring.onlostpointercapture = () => (ring.onpointermove = null);
  ring.onkeydown = (event) => {
    const way = ARROWS[event.key];
    if (!way) return;
    event.preventDefault();
    moveRing(index, ARROW_STEP * way[0], ARROW_STEP * way[1]);
  };
});

one(cornerDialog, "#use-corners").onclick = () => useCorners(markedOutline());
one(cornerDialog, "#find-corners").onclick = () => useCorners(null);
one(cornerDialog, "#keep-corners").onclick = () => cornerDialog.close();
