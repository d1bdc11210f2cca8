"use strict";
// The address names the open game, so that a reload comes back to it and Back leaves it.

/**
 * @param {number} id
 * @param {number | null} game
 */
function addressOf(id, game) {
  return id ? `#${id}${game ? `/${game}` : ""}` : "./";
}

/** @param {number} id With 0 it is the first screen. */
function showScreen(id) {
  complain("");
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  opened.id = id;
  showIf("#start", !id);
  showIf("#work", id);
  showWaiting();
  scrollTo(0, 0);
  one(document, id ? "#work h1" : "#start h1").focus();
}

/**
 * Shows a recording while it opens. If it cannot, the first screen says why.
 * @param {number} id
 * @param {Promise<void>} opening
 */
async function showOpening(id, opening) {
  showScreen(id);
  try {
    await opening;
  } catch (error) {
    history.replaceState(null, "", "./");
    await followAddress();
    throw error;
  }
}

/**
 * Goes from the first screen to a recording.
 * @param {number} id
 * @param {number | null} game
 * @param {Promise<void>} opening
 */
function enter(id, game, opening) {
  history.pushState({ hasList: true }, "", addressOf(id, game));
  return showOpening(id, opening);
}

/**
 * @param {number} id
 * @param {number | null} game
 */
function goToGame(id, game) {
  return enter(id, game, ask("open", id, game));
}

/** @param {number} game another of the open recording */
function switchGame(game) {
  history.replaceState(history.state, "", addressOf(opened.id, game));
  const isLatest = game === opened.state?.view.games.at(-1)?.number;
  return ask("show", isLatest && camera.stream ? null : game);
}

async function followAddress() {
  closeCamera();
  const [id, game] = location.hash.slice(1).split("/").map(Number);
  if (id) return showOpening(id, ask("open", id, game || null));
  showScreen(0);
  await showList();
}

history.scrollRestoration = "manual";

function mayLeave() {
  return !camera.stream || confirm("Stop filming? The moves so far are kept.");
}

onPress("#back", () => {
  if (mending.start) return checkStart(null);
  if (!mayLeave()) return;
  closeCamera();
  if (history.state?.hasList) return history.back();
  history.replaceState(null, "", "./");
  return followAddress();
});

addEventListener("popstate", () => {
  if (mayLeave()) return followAddress();
  history.pushState({ hasList: true }, "", addressOf(opened.id, null));
});
