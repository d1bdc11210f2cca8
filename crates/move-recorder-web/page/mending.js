"use strict";
// A position that a picture has given, on a board where a tap mends a square. It is either all that some
// pictures show, or the first position of a game that starts late.

const fenBox = /** @type {HTMLInputElement} */ (one(document, "#fen"));

const mending = {
  /** The first position of a game, while the player checks it. */
  start: /** @type {Diagram | null} */ (null),
  /** The square that has been tapped. */
  chosen: /** @type {string | null} */ (null),
};

/** Changes are made one after another, each to the last one's result. */
let mendings = Promise.resolve();

/** @param {Mending} change */
function mend(change) {
  mending.chosen = null;
  mendings = mendings
    .catch(() => {})
    .then(async () => {
      if (mending.start) mending.start = await ask("mend", mending.start, change);
      else await ask("mendPosition", change);
      showMending();
    });
}

function showMending() {
  const position = opened.state?.view.games.length ? null : opened.state?.recording.position;
  const diagram = mending.start ?? position;
  showIf("#mending", diagram);
  showIf("#record", !diagram && opened.state);
  if (!diagram) return;
  const { fen, unsure, problem, lichess } = diagram;
  const { chosen } = mending;
  drawTouchBoard(one(document, "#mending .touch"), fen, { marks: unsure, chosen }, (square) => {
    mending.chosen = square;
    showMending();
    one(document, "#mending .pieces").scrollIntoView({ block: "nearest" });
  });
  const check = unsure.length > 0 ? "The red squares are unsure. " : "";
  say("#to-mend", chosen ? `What stands on ${chosen}?` : `${check}Tap a square to mend it.`);
  one(document, "#mending .pieces").inert = !chosen;
  showMistake(one(document, "#mending"), problem ?? "");
  say("#pass", fen.includes(" w ") ? "White to move" : "Black to move");
  showIf("#confirming", mending.start);
  showIf("#taking", !mending.start);
  one(document, "#confirm-start").toggleAttribute("disabled", problem !== null);
  fenBox.value = fen;
  one(document, "#position-link").setAttribute("href", lichess);
  const board = mending.start ? (opened.state?.view.shown?.steps[1].board ?? null) : null;
  showShot(one(document, "#mending .shot"), { board, squares: [], caption: "" });
}

/** @param {Diagram | null} start */
function checkStart(start) {
  Object.assign(mending, { start, chosen: null });
  showMending();
  scrollTo(0, 0);
}

/** Lets the card of a late start say that the game did begin there. A recording has one such position. */
function offerStart() {
  const { shown, games } = opened.state?.view ?? {};
  const start = shown?.lateStart;
  if (!start || shown.number !== games?.[0]?.number || document.querySelector("#check-start"))
    return;
  const control = button("Or keep it from this position on", () => checkStart(start));
  one(document, "#games .card .choices").append(Object.assign(control, { id: "check-start" }));
}

one(document, "#mending .pieces").append(
  ...[..."KQRBNP", null, ..."kqrbnp"].map((piece) =>
    pieceButton(piece, () => mending.chosen && mend({ put: { square: mending.chosen, piece } })),
  ),
);
one(document, "#turn").onclick = () => mend("turn");
one(document, "#pass").onclick = () => mend("pass");
onPress("#copy-fen", () => copyFrom(fenBox, one(document, "#copy-fen")));
onPress("#cancel-start", () => checkStart(null));
onPress("#confirm-start", async () => {
  await ask("setStart", mending.start?.fen ?? null);
  checkStart(null);
});
