"use strict";
// The dialog in which moves are played by touch.

const playDialog = /** @type {HTMLDialogElement} */ (one(document, "#playing"));

const draft = {
  /** Where the moves stand: as a fix names it, in words, and as a FEN. */
  address: "",
  place: "",
  start: "",
  moves: /** @type {Turn["moves"]} */ ([]),
  /** The position after them. There is none while the worker is being asked for it. */
  turn: /** @type {Turn | null} */ (null),
  /** Where the record goes on, if they fill a gap. */
  goal: /** @type {string | null} */ (null),
};

/** @param {string} fen */
function piecesAndTurn(fen) {
  return fen.split(" ").slice(0, 2).join(" ");
}

/** @param {Turn["moves"]} moves */
async function setDraft(moves) {
  draft.turn = null;
  const sans = moves.map(({ san }) => san);
  const turn = await ask("play", draft.start, sans);
  Object.assign(draft, { moves, turn });
  const isThere = draft.goal && piecesAndTurn(draft.goal) === piecesAndTurn(turn.fen);
  const side = turn.fen.includes(" w ") ? "White" : "Black";
  say(
    "#to-play",
    isThere ? "That closes the gap." : `${side} to move. Tap a piece, then a square.`,
  );
  say("#drafted", sans.join(" "));
  one(playDialog, "#enter-draft").toggleAttribute("disabled", moves.length === 0);
  drawDraft(null);
}

/** @param {string | null} chosen the square of the piece that has been picked up */
function drawDraft(chosen) {
  if (!draft.turn) return;
  const { fen, moves } = draft.turn;
  const last = draft.moves.at(-1);
  const own = moves.filter(({ from }) => from === chosen);
  const extras = { arrows: last && last.from + last.to, chosen, targets: own.map(({ to }) => to) };
  const promotions = one(playDialog, ".pieces");
  promotions.replaceChildren();
  drawTouchBoard(one(playDialog, ".touch"), fen, extras, (square) => {
    if (!draft.turn) return;
    const there = own.filter(({ to }) => to === square);
    const playIt = (/** @type {Turn["moves"][0]} */ move) => setDraft([...draft.moves, move]);
    if (there.length === 1) return playIt(there[0]);
    if (there.length === 0)
      return drawDraft(moves.some(({ from }) => from === square) ? square : null);
    promotions.replaceChildren(
      ...there.map((move) => pieceButton(move.promotion, () => playIt(move))),
    );
  });
}

/**
 * Opens the dialog for the place that a box of moves is for.
 * @param {HTMLFormElement} form
 */
async function playInto(form) {
  const steps = opened.state?.view.shown?.steps ?? [];
  const game = one(document, "#games .game");
  const card = form.closest(".card");
  const step = card ? Number(one(card, "[data-go]").dataset.go) : plyOf(game);
  draft.address = `${game.dataset.game}:${form.dataset.next}`;
  draft.place = card ? "In the gap" : `After ${one(game, ".here").textContent}`;
  draft.start = steps[step].fen;
  draft.goal = card && (steps[step + 1]?.fen ?? null);
  showIf("#goal", draft.goal);
  one(playDialog, "#goal div").replaceChildren(drawBoard(draft.goal?.split(" ")[0] ?? "", {}));
  showMistake(playDialog, "");
  await setDraft([]);
  playDialog.showModal();
}

/** Gives each box of moves its way to the dialog. */
function offerTouch() {
  for (const form of one(document, "#games").querySelectorAll("form")) {
    if (form.querySelector(".by-touch")) continue;
    const control = button("Play them on a board", () => playInto(form));
    one(form, "button").after(Object.assign(control, { type: "button", className: "by-touch" }));
  }
}

onPress("#cancel-draft", () => playDialog.close());
one(playDialog, "#undo-draft").onclick = () => draft.turn && setDraft(draft.moves.slice(0, -1));
onPress("#enter-draft", async () => {
  const sans = draft.moves.map(({ san }) => san).join(" ");
  try {
    await correct(`${draft.address}=${sans}`, `${draft.place} came ${sans}`);
    playDialog.close();
  } catch (error) {
    showMistake(playDialog, messageOf(error));
  }
});
