// Shows games that go on changing, without disturbing their reader.

/**
 * Takes over a game's new state. What the reader is looking at, typing or has in focus stays.
 * @param {HTMLElement} fresh
 * @param {HTMLElement | undefined} old
 */
function renewGame(fresh, old) {
  if (!old) return openGame(fresh, Infinity);
  const tools = one(old, ".tools");
  const isAtEnd = plyOf(old) === all(old, ".moves button").length - 1;
  const isEntering = all(tools, "input").some(
    (input) => input instanceof HTMLInputElement && input.value,
  );
  one(fresh, ".tools").replaceWith(tools);
  for (const form of all(old, ".card form")) {
    fresh.querySelector(`.card form[data-next="${form.dataset.next}"]`)?.replaceWith(form);
  }
  one(fresh, ".controls").replaceWith(one(old, ".controls"));
  const follows = isAtEnd && !isEntering;
  openGame(fresh, follows ? Infinity : plyOf(old));
  if (!follows) one(fresh, ".moves").scrollTop = Number(old.dataset.scrolled);
}

/** @type {WeakMap<HTMLElement, string>} */
const shownGames = new WeakMap();

/**
 * Fills an element with games. Showing none makes the next ones start afresh.
 * @param {HTMLElement} parent
 * @param {string} html The library has escaped every name in it.
 * @param {HTMLElement} refuge It gets the focus if the control that had it has gone.
 */
function showGames(parent, html, refuge) {
  if (html === shownGames.get(parent)) return;
  shownGames.set(parent, html);
  const focused = document.activeElement;
  const wasInside = parent.contains(focused);
  const old = new Map(all(parent, ".game").map((game) => [game.id, game]));
  for (const game of old.values()) game.dataset.scrolled = String(one(game, ".moves").scrollTop);
  parent.replaceChildren();
  parent.insertAdjacentHTML("beforeend", html);
  for (const game of all(parent, ".game")) renewGame(game, old.get(game.id));
  if (!wasInside || !(focused instanceof HTMLElement)) return;
  const twin = all(parent, "button").find((other) => other.outerHTML === focused.outerHTML);
  (focused.isConnected ? focused : (twin ?? refuge)).focus({ preventScroll: true });
}
