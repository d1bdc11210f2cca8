// Steps through the games of a page, and sends the reader's choices as `choose` events.

/** @param {HTMLElement} game */
function plyOf(game) {
  return Number(game.dataset.ply ?? 0);
}

/**
 * Shows the position after so many moves and gaps.
 * @param {HTMLElement} game
 * @param {number} wanted
 */
function showPly(game, wanted) {
  const list = one(game, ".moves");
  const moves = all(list, "button");
  const ply = Math.max(0, Math.min(moves.length - 1, wanted));
  const move = moves[ply];
  game.dataset.ply = String(ply);
  drawPair(one(game, ".stepper .pair"), move.dataset);
  showMoment(game, move.dataset);
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  move.setAttribute("aria-current", "step");
  list.scrollTop = move.offsetTop - list.clientHeight / 2 + move.clientHeight / 2;
  one(game, "output").textContent = move.title.replace(/^the ./, (start) => start[4].toUpperCase());
  for (const here of all(game, ".here")) here.textContent = move.title;
  one(game, ".tools form").dataset.next = move.dataset.next;
  const end = one(game, ".end");
  end.dataset.fix = `${game.dataset.game}:${move.dataset.next}=end`;
  end.removeAttribute("aria-pressed");
}

/**
 * The same, and brings the board into view.
 * @param {HTMLElement} game
 * @param {number} ply
 */
function goTo(game, ply) {
  showPly(game, ply);
  one(game, ".stepper").scrollIntoView({ block: "nearest" });
}

/**
 * Draws a game that has been put on the page.
 * @param {HTMLElement} game
 * @param {number} ply
 */
function openGame(game, ply) {
  for (const pair of all(game, ".card .pair")) drawPair(pair, pair.dataset);
  showPly(game, ply);
}

/** The id of the game that was last touched. */
let touched = "";

/** The game that the keys step through: the one last touched, unless it has left the window. */
function gameInView() {
  /** @param {HTMLElement} game */
  const visible = (game) => {
    const { top, bottom } = game.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
  };
  const games = all(document, ".game").filter((game) => visible(game) > 0);
  games.sort((a, b) => visible(b) - visible(a));
  return games.find((game) => game.id === touched) ?? games.at(0);
}

/**
 * @param {Element} control
 * @param {string} fix
 * @param {string} words
 */
function choose(control, fix, words) {
  control.dispatchEvent(new CustomEvent("choose", { bubbles: true, detail: { fix, words } }));
}

for (const kind of ["pointerdown", "focusin"]) {
  addEventListener(kind, ({ target }) => {
    if (target instanceof Element) touched = target.closest(".game")?.id ?? touched;
  });
}
addEventListener("hashchange", () => (touched = location.hash.slice(1)));

addEventListener("click", ({ target, detail: clicks }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  const game = button?.closest(".game");
  if (!button || !(game instanceof HTMLElement)) return;
  const { go, step, fix } = button.dataset;
  if (go) goTo(game, Number(go));
  if (step) goTo(game, plyOf(game) + Number(step));
  // The second click of a double click may land on whatever has taken the button's place.
  if (!fix || clicks > 1) return;
  const shown = game.dataset.result;
  const isAgainstBoard = shown && fix.includes("result=") && !fix.endsWith(`=${shown}`);
  if (isAgainstBoard && !confirm(`The last position makes it ${shown}. Overrule it?`)) return;
  choose(button, fix, button.textContent ?? "");
});

/**
 * Says under a box of moves what is wrong with them, or nothing.
 * @param {HTMLElement} form
 * @param {string} text
 */
function showMistake(form, text) {
  const line = one(form, ".mistake");
  line.textContent = text;
  line.hidden = !text;
}

addEventListener("submit", (event) => {
  const form = event.target;
  const game = form instanceof HTMLFormElement && form.closest(".game");
  if (!(game instanceof HTMLElement) || !(form instanceof HTMLFormElement)) return;
  event.preventDefault();
  const moves = String(new FormData(form).get("moves")).trim();
  const isNumbered = /^[1-9]/.test(moves);
  const place = form.closest(".card") ? "In the gap" : `After ${one(game, ".here").textContent}`;
  const words = isNumbered ? moves : `${place} came ${moves}`;
  choose(form, `${game.dataset.game}:${form.dataset.next}=${moves}`, words);
});

addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
  const isTyping =
    event.target instanceof Element && event.target.matches("input, select, textarea");
  const game = gameInView();
  if (!step || !game || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  goTo(game, plyOf(game) + step);
});
