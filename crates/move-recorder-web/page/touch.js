"use strict";
// A board whose squares can be tapped, and a row of pieces to pick from.

const SQUARES = [..."87654321"].flatMap((rank) => [..."abcdefgh"].map((file) => file + rank));

/** @type {Record<string, string>} */
const PIECE_NAMES = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };

/** @param {string | null} letter */
function pieceName(letter) {
  if (!letter) return "empty";
  const role = letter.toLowerCase();
  return `${letter === role ? "black" : "white"} ${PIECE_NAMES[role]}`;
}

/**
 * Draws a position in a holder, with a button over each square.
 * @param {HTMLElement} holder
 * @param {string} fen
 * @param {{ marks?: string[], arrows?: string, chosen?: string | null, targets?: string[] }} extras
 * @param {(square: string) => unknown} onTap
 */
function drawTouchBoard(holder, fen, { marks = [], arrows, chosen, targets = [] }, onTap) {
  const [placement] = fen.split(" ");
  if (!holder.querySelector(".squares")) {
    holder.append(make("div"), styled("div", "squares", ...SQUARES.map(() => make("button"))));
  }
  holder.firstElementChild?.replaceWith(drawBoard(placement, { marks: marks.join(" "), arrows }));
  const letters = placement.replaceAll("/", "").replace(/\d/g, (run) => " ".repeat(Number(run)));
  all(holder, ".squares button").forEach((control, index) => {
    const square = SQUARES[index];
    const doubt = marks.includes(square) ? ", unsure" : "";
    control.dataset.square = square;
    control.ariaLabel = `${square}, ${pieceName(letters[index].trim())}${doubt}`;
    control.className = square === chosen ? "chosen" : targets.includes(square) ? "target" : "";
    control.onclick = () => onTap(square);
  });
}

/**
 * A button with the picture of a piece, or with none the word "Empty".
 * @param {string | null} letter
 * @param {() => unknown} onPick
 */
function pieceButton(letter, onPick) {
  const picture = shape("svg", { viewBox: "16 16 40 40" });
  picture.append(...pieceShapes(letter ?? "1", 0));
  const control = make("button", letter ? picture : "Empty");
  control.dataset.piece = letter ?? "";
  control.ariaLabel = pieceName(letter);
  control.onclick = onPick;
  return control;
}
