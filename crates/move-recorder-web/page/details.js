"use strict";
// The names and the date of a game.

const detailsForm = /** @type {HTMLFormElement} */ (one(document, "#details"));

/** Which game of which recording the boxes hold, and how many of their changes are on their way. */
const described = { recording: 0, game: 0, unheard: 0 };

/** @param {Record<string, string>} tags */
async function describe(tags) {
  described.unheard++;
  await ask("describe", described.game, tags).finally(() => described.unheard--);
}

/** @param {State} state */
function showDetails({ recording, view, lastPlayers }) {
  const game = view.shown?.number ?? 1;
  const isOther = described.recording !== recording.id || described.game !== game;
  Object.assign(described, { recording: recording.id, game });
  const tags = recording.details[game] ?? {};
  // No reply may overwrite what has been typed since.
  if (isOther || described.unheard === 0) {
    for (const input of detailsForm.querySelectorAll("input")) {
      const value = tags[input.name] ?? (input.name === "Date" ? (recording.date ?? "") : "");
      if (input.value !== value && (isOther || input !== document.activeElement))
        input.value = value;
    }
  }
  const [Black, White] = lastPlayers ?? ["", ""];
  showIf("#rematch", lastPlayers && !tags.White && !tags.Black);
  say("#rematch", `Colours swapped: ${White || "?"} – ${Black || "?"}`);
  one(document, "#rematch").onclick = () => ask("describe", game, { White, Black });
}

detailsForm.oninput = (/** @type {Event} */ { target }) =>
  target instanceof HTMLInputElement && describe({ [target.name]: target.value });
detailsForm.addEventListener("submit", (event) => event.preventDefault());
