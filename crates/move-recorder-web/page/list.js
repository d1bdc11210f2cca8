"use strict";
// The list of games on the first screen.

const CONCERNS = { gap: "Moves are missing", error: "Needs a look", doubt: "Has doubts" };

/** @typedef {{ id: number, game: number | null, title: string, facts: string, mark: string }} Row */

/**
 * A row for each game of a recording, or one for a recording that has none.
 * @param {{ recording: Recording, isWorking: boolean }} listed
 * @returns {Row[]}
 */
function rowsOf({ recording, isWorking }) {
  const { id, kind, games, isWhole, position, problems } = recording;
  const isUnfinished = !isWhole && kind !== "camera";
  const ending = isWorking ? "Being read" : isUnfinished ? "Not read to the end" : "";
  /** @type {(game: number, ...facts: string[]) => string} */
  const factsOf = (game, ...facts) => {
    const day = new Date(`${dayOfGame(recording, game)}T12:00`);
    return [day.toLocaleDateString([], { dateStyle: "medium" }), ...facts].join(" · ");
  };
  if (games.length === 0) {
    const facts = factsOf(1, position ? "a position" : "no moves");
    const mark = ending || (position?.unsure.length ? CONCERNS.doubt : "");
    return [{ id, game: null, title: titleOf(recording, 1), facts, mark }];
  }
  return games.map(({ number, moves, result, concern }, index) => ({
    id,
    game: number,
    title: titleOf(recording, number),
    facts: factsOf(number, result ?? "no result", `${moves}\u00a0move${moves === 1 ? "" : "s"}`),
    mark:
      (index === games.length - 1 && ending) ||
      (concern ? CONCERNS[concern] : problems.length > 0 ? CONCERNS.error : ""),
  }));
}

/** @param {Row} row */
function drawRow({ id, game, title, facts, mark }) {
  const link = make("a", make("bdi", title), styled("span", "facts", facts));
  link.setAttribute("href", addressOf(id, game));
  link.onclick = (event) => {
    event.preventDefault();
    return goToGame(id, game);
  };
  if (mark) link.append(make("mark", mark));
  const forget = async () => {
    if (!confirm(`Delete ${title} from this device?`)) return;
    await ask("forget", id, game);
    await showList();
  };
  return make("li", link, button("Delete", forget));
}

async function showList() {
  // To ask for it leaves the open recording.
  if (opened.id) return;
  const listed = (await ask("list")).sort((a, b) => a.recording.id - b.recording.id);
  const rows = listed.flatMap(rowsOf).reverse();
  fill(one(document, "#earlier ul"), rows, () => rows.map(drawRow));
  showIf("#earlier", rows.length > 0);
  showIf("#download-all", rows.filter(({ game }) => game !== null).length > 1);
  one(document, "#download-all").onclick = () => downloadAll(listed.map((each) => each.recording));
  if (rows.length > 0) askToKeep();
}

let hasAskedToKeep = false;

/** Asks the browser not to clear the games when it is short of room. */
function askToKeep() {
  if (hasAskedToKeep) return;
  hasAskedToKeep = true;
  navigator.storage?.persist?.().then((isKept) => showIf("#fleeting", !isKept), console.warn);
}
