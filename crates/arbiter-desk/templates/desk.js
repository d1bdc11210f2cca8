// Follows the desk, and shows the screen that the address names: the wall, one board, or the set-up.

/**
 * @typedef {{ name: string, games: number, missing_results: number, broadcast: string }} Section
 * @typedef {{ version: number, round: number | null, rounds: number[], next: number,
 *   is_next_paired: boolean, warnings: string[], start_id: number | null, problems: string[],
 *   sections: Section[], delay: number, unpaired: string[], is_whole: boolean, tiles: Tile[],
 *   elsewhere: Tile[] }} Wall
 */

/**
 * The round that the arbiter has chosen to see, instead of the latest.
 * @type {number | null}
 */
let chosenRound = null;
/** Ends the wait for news, when the page wants something else. */
let waiting = new AbortController();
let version = 0;
/** The round that is due next, and what speaks against starting any. */
let starting = { next: 1, warnings: /** @type {string[]} */ ([]) };

const roundList = /** @type {HTMLSelectElement} */ (one(document, "#rounds"));
const startDialog = /** @type {HTMLDialogElement} */ (one(document, "#starting"));
const startInput = /** @type {HTMLInputElement} */ (one(startDialog, "input"));

function startOver() {
  version = 0;
  waiting.abort();
}

function showWarnings() {
  const { next, warnings } = starting;
  const isOutOfTurn = startInput.valueAsNumber !== next;
  const texts = [...(isOutOfTurn ? [`The next round is round ${next}.`] : []), ...warnings];
  fill(one(startDialog, "#warnings"), texts, () => texts.map((text) => styled("p", "alert", text)));
}

/** @param {Wall} wall */
function drawStart({ rounds, next, warnings, start_id: id }) {
  const start = one(document, "#start");
  fill(start, next, () => [`Start round ${next}`]);
  start.hidden = false;
  if (!startDialog.open) startInput.value = String(next);
  starting = { next, warnings };
  showWarnings();
  const round = rounds.at(-1);
  const undo = async () => {
    if (!confirm(`Undo the start of round ${round}? Its games go back to the round before.`))
      return;
    await act({ action: "undo", id }, `Undone: the start of round ${round}`);
    chosenRound = null;
    startOver();
  };
  fill(one(document, "#unstart"), id, () =>
    id === null ? [] : [button(`Undo the start of round ${round}`, undo)],
  );
}

/** @param {Wall} wall */
function drawHeader({ round, rounds, next, is_next_paired, problems }) {
  fill(roundList, { round, rounds }, () =>
    rounds.map((each) => new Option(`Round ${each}`, String(each), false, each === round)),
  );
  roundList.hidden = round === null;
  one(document, "#ready").textContent = is_next_paired ? `Check round ${next}` : "Pairings";
  fill(one(document, "#problems"), problems, () =>
    problems.map((text) => styled("p", "error", text)),
  );
}

/** @param {Section} section */
function sectionLine({ name, games, missing_results: missing, broadcast }) {
  const results = missing > 0 ? `${missing} of ${games} results missing` : "All results are in";
  const label = name ? [make("b", name), ": "] : [];
  return make("p", ...label, results, " \u00b7 ", make("span", broadcast));
}

/** @param {Wall} wall */
function drawOverview({ round, sections, delay, unpaired }) {
  fill(one(document, "#standing"), [round, sections], () =>
    round === null
      ? [styled("p", "alert", "No round has started, so all that is played is kept aside.")]
      : sections.map(sectionLine),
  );
  one(document, "#delay").textContent =
    delay > 0 ? `The public is ${+(delay / 60).toFixed(2)} min behind.` : "";
  const names = sections.map(({ name }) => name);
  fill(one(document, "#downloads"), [round, names], () => [
    ...names.flatMap((section) => [
      downloadLink(address("pgn", { round, section }), `${section} PGN`),
      downloadLink(address("results", { round, section }), `${section} results.csv`),
    ]),
    downloadLink(address("pgn", { aside: true }), "Games kept aside"),
  ]);
  fill(one(document, "#unpaired"), unpaired, () =>
    unpaired.flatMap((source, index) => [
      index > 0 ? ", " : "Not paired in this round: ",
      boardLink(source, null, source),
    ]),
  );
  drawLateGames();
}

/**
 * The view of the board that the address names, if it has changed.
 * @param {Wall} wall
 * @param {URLSearchParams} place
 * @param {AbortSignal} signal
 * @returns {Promise<View | null>}
 */
async function fetchView(wall, place, signal) {
  const source = place.get("source") ?? "";
  if (!wall.is_whole && tiles.has(source) && wall.tiles.every((tile) => tile.source !== source))
    return null;
  try {
    const url = address("game", { round: wall.round, source, game: place.get("game") });
    return await (await request(url, { signal })).json();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    answer(error.message, true);
    location.replace("#wall");
    return null;
  }
}

/** Waits for news, and shows it. */
async function refresh() {
  const signal = AbortSignal.any([waiting.signal, AbortSignal.timeout(15_000)]);
  /** @type {Wall} */
  const wall = await (
    await request(address("wall", { round: chosenRound, since: version }), { signal })
  ).json();
  const place = new URLSearchParams(location.hash.slice(1));
  const source = place.get("source");
  // An event with no round yet begins with the steps that lead to one.
  const isSettingUp =
    place.has("setup") || (wall.round === null && source === null && !place.has("wall"));
  const view = source === null ? null : await fetchView(wall, place, signal);
  const setupUrl = address("setup", { round: place.get("setup") || null });
  /** @type {Setup | null} */
  const coming = isSettingUp ? await (await request(setupUrl, { signal })).json() : null;
  await calm();
  signal.throwIfAborted();

  // A board stays in the round in which it was opened, even if another arbiter starts the next.
  if (source !== null) chosenRound ??= wall.round;
  const screen = source !== null ? "seat" : isSettingUp ? "setup" : "overview";
  const isOpening = one(document, `#${screen}`).hidden;
  const held = { seat: "#parts .tools", setup: "#seats", overview: "#wall" }[screen];
  const isAtTop = scrollY === 0 && screen !== "seat";
  version = wall.version;
  keepingStill(isOpening || isAtTop ? undefined : all(document, held).at(-1), () => {
    drawHeader(wall);
    drawStart(wall);
    drawWall(wall.tiles, wall.is_whole);
    drawOverview(wall);
    drawAlarms(wall.elsewhere, wall.problems);
    showScreen(screen);
    seat.source = source ?? "";
    seat.round = wall.round;
    if (view) drawSeat(view);
    if (coming) drawSetup(coming);
  });
  if (isOpening && source !== null) one(document, "#seat h2").focus({ preventScroll: true });
}

/** How far the wall was scrolled when it was left. */
let wallScroll = 0;

/** @param {string} wanted */
function showScreen(wanted) {
  if (!one(document, `#${wanted}`).hidden) return;
  if (!one(document, "#overview").hidden) wallScroll = scrollY;
  for (const screen of all(document, "main > div")) screen.hidden = screen.id !== wanted;
  scrollTo(0, wanted === "overview" ? wallScroll : 0);
  sought = null;
}

async function follow() {
  for (;;) {
    let pause = 40;
    waiting = new AbortController();
    try {
      await refresh();
      showLost("");
    } catch (error) {
      if (waiting.signal.aborted) continue;
      console.warn(error);
      const reason = error instanceof Refusal ? error.message : "Trying again\u2026";
      showLost(`The page has lost the desk, and is out of date. ${reason}`);
      version = 0;
      pause = 1000;
    }
    await new Promise((resume) => setTimeout(resume, pause));
  }
}

/** Follows the latest round again, unless the list shows an earlier one. */
function takeRoundFromList() {
  const isLatest = roundList.selectedIndex === roundList.length - 1;
  chosenRound = isLatest ? null : Number(roundList.value);
  drawParts("");
  startOver();
}

/** An alarm may name a board of another round. */
function takeRoundFromAddress() {
  takeRoundFromList();
  chosenRound = Number(new URLSearchParams(location.hash.slice(1)).get("round")) || chosenRound;
}

roundList.onchange = takeRoundFromList;
addEventListener("hashchange", takeRoundFromAddress);
addEventListener("keydown", ({ key, target }) => {
  if (key !== "Escape" || document.querySelector("dialog[open]")) return;
  // What has been typed stays.
  if (target instanceof HTMLInputElement && target.value) target.blur();
  else location.hash = "wall";
});
one(document, "#spectators").setAttribute(
  "href",
  document.body.dataset.public ? "watch" : address("watch", {}),
);
one(document, "#start").onclick = () => {
  startDialog.returnValue = "";
  startDialog.showModal();
};
startInput.oninput = showWarnings;
startDialog.onclose = async () => {
  const round = startInput.valueAsNumber;
  if (startDialog.returnValue !== "start") return;
  if (await act({ action: "start", round }, `Round ${round} has started.`)) return;
  history.pushState(null, "", "#wall");
  chosenRound = null;
  startOver();
};
takeRoundFromAddress();
follow();
