"use strict";
// The names and the date of a game, and the ways to take it away.

const detailsForm = /** @type {HTMLFormElement} */ (one(document, "#details"));
const pgnBox = /** @type {HTMLTextAreaElement} */ (one(document, "#pgn"));

/** What is offered: which game of which recording, and the PGN of all its games. */
const offered = { recording: 0, game: 0, allGames: "" };

/** @param {State} state */
function showExport({ recording, view: { games, shown } }) {
  one(document, "#finish").hidden = !shown;
  if (!shown) return;
  // The boxes are filled only once, so that no reply overwrites what has been typed since.
  if (offered.recording !== recording.id || offered.game !== shown.number) {
    for (const input of detailsForm.querySelectorAll("input")) {
      input.value = recording.details[shown.number]?.[input.name] ?? "";
    }
  }
  offered.recording = recording.id;
  offered.game = shown.number;
  offered.allGames = games.map((game) => game.pgn).join("\n");
  const pgn = games.find((game) => game.number === shown.number)?.pgn ?? "";
  if (pgnBox.value !== pgn) {
    pgnBox.value = pgn;
    one(document, "#copy").textContent = "Copy the PGN";
  }
  one(document, "#download-all").hidden = games.length < 2;
  one(document, "#analysis").setAttribute("href", shown.analysis);
}

/**
 * @param {string} pgn
 * @param {string} name
 */
function download(pgn, name) {
  const href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
  Object.assign(make("a"), { href, download: name }).click();
}

detailsForm.oninput = () => {
  const tags = [...detailsForm.querySelectorAll("input")].map(({ name, value }) => [name, value]);
  return ask("describe", offered.game, Object.fromEntries(tags));
};
detailsForm.addEventListener("submit", (event) => event.preventDefault());

one(document, "#copy").onclick = () => {
  // The clipboard interface is missing from pages that are not served securely.
  pgnBox.select();
  one(document, "#copy").textContent = document.execCommand("copy") ? "Copied" : "Selected";
};
one(document, "#download").onclick = () => download(pgnBox.value, "game.pgn");
one(document, "#download-all").onclick = () => download(offered.allGames, "games.pgn");

one(document, "#share").hidden = !navigator.share;
one(document, "#share").onclick = async () => {
  try {
    // As text, since Chromium does not share files of this kind.
    await navigator.share({ text: pgnBox.value });
  } catch (error) {
    if (!(error instanceof Error && error.name === "AbortError")) throw error;
  }
};
