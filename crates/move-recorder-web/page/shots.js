"use strict";
// The photograph of a move, with its squares marked, and its moment of the video.

/** A moment is played from so many seconds before its picture to so many after. */
const LEAD_IN = 4;
const LEAD_OUT = 1.5;

const watchDialog = /** @type {HTMLDialogElement} */ (one(document, "#watching"));
const player = /** @type {HTMLVideoElement} */ (one(watchDialog, "video"));

/** @typedef {{ board: number | null, squares: string[], caption: string }} Wanted */

/** @type {WeakMap<HTMLElement, string>} What each figure was last asked to show. */
const wantedShots = new WeakMap();

/** @param {number} seconds */
function clockFace(seconds) {
  const time = new Date(1000 * seconds).toISOString().slice(11, 19);
  return time.replace(/^0(0:0?)?/, "");
}

/**
 * @param {File} video
 * @param {number} seconds
 */
function watch(video, seconds) {
  const moment = `#t=${Math.max(0, seconds - LEAD_IN)},${seconds + LEAD_OUT}`;
  const address = URL.createObjectURL(video);
  player.src = address + moment;
  watchDialog.onclose = () => {
    player.removeAttribute("src");
    player.load();
    URL.revokeObjectURL(address);
  };
  watchDialog.showModal();
  // If the browser will not start it, the player can.
  player.play().catch(() => {});
}

onPress("#stop-watching", () => watchDialog.close());

/**
 * Fills a figure with the photograph of a board, or hides it if there is none.
 * @param {HTMLElement} figure
 * @param {Wanted} wanted With no board, it is the latest.
 */
async function showShot(figure, wanted) {
  const game = opened.state?.view.shown?.number ?? 1;
  const { hasFiles, recording } = opened.state ?? {};
  const key = JSON.stringify([opened.id, recording?.attempt, hasFiles, game, wanted]);
  if (wantedShots.get(figure) === key) return;
  wantedShots.set(figure, key);
  // The recording may have been left meanwhile.
  const shot = await ask("shot", game, wanted.board, wanted.squares).catch(() => null);
  const picture = shot && (await createImageBitmap(shot.jpeg));
  if (wantedShots.get(figure) !== key) return picture?.close();
  figure.hidden = !picture;
  if (!shot || !picture) return;

  const marks = shape("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" });
  marks.append(shape("path", {}));
  const canvas = Object.assign(make("canvas"), { role: "img", ariaLabel: "The board" });
  const frame = styled("div", "picture", canvas, marks);
  drawPicture(frame, picture);
  drawLines(
    frame,
    shot.squares.map((outline) => [...outline, outline[0]]),
  );
  const caption = make("figcaption", make("span", wanted.caption));
  if (shot.moment) {
    const { name, seconds, video } = shot.moment;
    if (seconds === null) caption.append(make("bdi", name));
    else if (!video) caption.append(`${clockFace(seconds)} in ${name}`);
    else caption.append(button(`▶ Watch at ${clockFace(seconds)}`, () => watch(video, seconds)));
  }
  figure.replaceChildren(frame, caption);
}

/**
 * The squares that the arrows of a diagram join, or else those on which it is at odds with its picture.
 * @param {DOMStringMap} diagram
 */
function squaresOf({ arrows = "", rivals = "", marks = "" }) {
  return [...new Set((arrows + rivals || marks).match(/[a-h][1-8]/g))];
}

/** The figure stays while the game round it is renewed, so that it does not flicker. */
const stepShot = styled("figure", "shot");

/** Shows the photograph of the move that the player has stepped to. */
function showStepShot() {
  const game = document.querySelector("#games .game");
  if (!(game instanceof HTMLElement)) return;
  const step = opened.state?.view.shown?.steps[plyOf(game)];
  const { dataset, title } = one(game, ".moves [aria-current]");
  if (!step) return;
  if (!game.contains(stepShot)) one(game, ".stepper").prepend(stepShot);
  const caption = step.isSeen ? "" : `No picture shows ${title}. This is the next.`;
  showShot(stepShot, {
    board: step.clearest,
    squares: squaresOf({ arrows: dataset.arrows }),
    caption,
  });
}

/** Gives each card the photographs from before and after what it asks about. */
function showCardShots() {
  const steps = opened.state?.view.shown?.steps ?? [];
  for (const card of all(document, "#games .card")) {
    if (card.querySelector(".shots")) continue;
    const { dataset } = one(card, ".pair");
    const board = Number(dataset.snapshot ?? steps[1]?.board);
    const before = steps.findLast((step) => step.isSeen && step.board < board)?.clearest;
    const after = steps.find((step) => step.board === board && step.isSeen)?.clearest ?? board;
    const shots = styled("div", "shots");
    // What a gap asks for comes first. A doubt is settled by looking.
    if (card.querySelector("form")) card.append(shots);
    else one(card, "h4").after(shots);
    for (const [caption, number] of Object.entries({ Before: before, After: after })) {
      if (!number) continue;
      const figure = shots.appendChild(styled("figure", "shot"));
      showShot(figure, { board: number, squares: squaresOf(dataset), caption });
    }
  }
}

new MutationObserver(showStepShot).observe(one(document, "#games"), {
  attributeFilter: ["data-ply"],
  subtree: true,
});
