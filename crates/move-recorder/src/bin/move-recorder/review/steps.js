"use strict";
// The arrow keys step through the game that was used last, or else the first one in view.
const games = [...document.querySelectorAll(".game")];
/** @type {Element | undefined} */
let used;

/** @param {Element} game @param {number} wanted */
function show(game, wanted) {
  const boards = game.querySelectorAll("template");
  const ply = Math.max(0, Math.min(boards.length - 1, wanted));
  game.setAttribute("data-ply", String(ply));
  game.querySelector(".board")?.replaceChildren(boards[ply].content.cloneNode(true));
  game.querySelector("[aria-current]")?.removeAttribute("aria-current");
  game.querySelectorAll(".moves button")[ply].setAttribute("aria-current", "step");
}

/** @param {Element} game @param {number} plies */
function step(game, plies) {
  show(game, Number(game.getAttribute("data-ply")) + plies);
  game.querySelector(".board")?.scrollIntoView({ block: "nearest" });
}

/** @param {Element} button */
function copy(button) {
  // The clipboard interface is missing from pages that are not served securely.
  getSelection()?.selectAllChildren(button.previousElementSibling ?? button);
  button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
}

/** @param {Element} game */
function isInView(game) {
  const box = game.getBoundingClientRect();
  return box.bottom > 0 && box.top < innerHeight;
}

for (const game of games) {
  show(game, 0);
  game.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    used = game;
    if (target.matches(".copy")) return copy(target);
    if (target.dataset.go) show(game, Number(target.dataset.go));
    step(game, Number(target.dataset.step ?? 0));
  });
}

addEventListener("keydown", (event) => {
  const plies = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
  const game = used && isInView(used) ? used : games.find(isInView);
  if (!plies || !game || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  step(game, plies);
});
