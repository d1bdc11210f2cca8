"use strict";
// The ways to take games away.

const pgnBox = /** @type {HTMLTextAreaElement} */ (one(document, "#pgn"));

/** A file's name has at most so many characters before its ending. */
const LONGEST_NAME = 80;

/** @param {State} state */
function showExport({ view: { games, shown } }) {
  const pgn = games.find((game) => game.number === shown?.number)?.pgn ?? "";
  showIf("#finish", pgn);
  if (pgnBox.value !== pgn) pgnBox.value = pgn;
  showIf("#download-sitting", games.length > 1);
  one(document, "#analysis").setAttribute("href", shown?.lichess ?? "");
}

/**
 * @param {string} pgn
 * @param {string} title It may hold anything.
 */
function download(pgn, title) {
  const plain = title.replaceAll("–", "-").replace(/[\p{C}<>:"/\\|?*\s]+/gu, " ");
  const name = `${[...plain].slice(0, LONGEST_NAME).join("").trim()}.pgn`;
  const href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
  Object.assign(make("a"), { href, download: name }).click();
}

/**
 * Downloads every game of some recordings as one file.
 * @param {Recording[]} recordings
 */
function downloadAll(recordings) {
  const games = recordings.flatMap((recording) =>
    recording.games.map(({ number, pgn }) => ({ pgn, day: dayOfGame(recording, number) })),
  );
  const days = games.map(({ day }) => day).sort();
  const span = [...new Set([days[0], days.at(-1)])].join(" to ");
  download(games.map(({ pgn }) => pgn).join("\n"), `${span} ${games.length} games`);
}

onPress("#copy", () => copyFrom(pgnBox, one(document, "#copy")));

onPress("#download", () => {
  const { recording, view } = opened.state ?? {};
  if (!recording || !view?.shown) return;
  const { number } = view.shown;
  const name = recording.name.replace(/\.\w+$/, "");
  download(
    pgnBox.value,
    `${dayOfGame(recording, number)} ${titleOf({ ...recording, name }, number)}`,
  );
});

onPress("#download-sitting", () => opened.state && downloadAll([opened.state.recording]));

showIf("#share", navigator.share);
onPress("#share", async () => {
  try {
    // As text, since Chromium does not share files of this kind.
    await navigator.share({ text: pgnBox.value });
  } catch (error) {
    if (!(error instanceof Error && error.name === "AbortError")) throw error;
  }
});
