"use strict";
// What the screens share.

/** The recording on the page, and what the worker last said of it. The id of none is 0. */
const opened = { id: 0, state: /** @type {State | null} */ (null) };

/**
 * Gives a button its work. It is deaf until that is done, so an impatient second tap does nothing.
 * @param {string} selector
 * @param {() => unknown} work
 */
function onPress(selector, work) {
  let isBusy = false;
  one(document, selector).onclick = async ({ detail: clicks }) => {
    if (isBusy || clicks > 1) return;
    isBusy = true;
    try {
      await work();
    } finally {
      isBusy = false;
    }
  };
}

/**
 * Sets some text, unless it is there already. A screen reader would say it again.
 * @param {string} selector
 * @param {string} text
 */
function say(selector, text) {
  fill(one(document, selector), text, () => [text]);
}

/**
 * @param {string} selector
 * @param {unknown} isShown
 */
function showIf(selector, isShown) {
  for (const part of all(document, selector)) part.hidden = !isShown;
}

/**
 * Copies what a box holds, and says so on a button for a moment.
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 * @param {HTMLElement} control
 */
async function copyFrom(box, control) {
  const words = (control.dataset.words ??= control.textContent ?? "");
  try {
    await navigator.clipboard.writeText(box.value);
    control.textContent = "Copied";
  } catch {
    // There is no clipboard on a page that is not served securely.
    box.closest("details")?.setAttribute("open", "");
    box.select();
    control.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
  setTimeout(() => (control.textContent = words), 2000);
}

/**
 * Who played a game, or else where it came from.
 * @param {Recording} recording
 * @param {number} game
 */
function titleOf({ name, details, games }, game) {
  const { White, Black } = details[game] ?? {};
  if (White || Black) return `${White || "?"} – ${Black || "?"}`;
  const index = games.findIndex(({ number }) => number === game);
  return games.length > 1 && index >= 0 ? `${name}, game ${game}` : name;
}

/**
 * The day of a game, as `YYYY-MM-DD`.
 * @param {Recording} recording
 * @param {number} game
 */
function dayOfGame({ id, date, details }, game) {
  // Swedish writes dates in that form.
  return details[game]?.Date || date || new Date(id).toLocaleDateString("sv");
}
