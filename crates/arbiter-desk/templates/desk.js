// Follows the desk, and shows the screen that the address names: the wall, one board, the set-up, the code
// for phones, or the cameras.

/**
 * @typedef {{ name: string, games: number, missing: number[], broadcast: string }} Section
 * @typedef {{ version: number, round: number | null, rounds: number[], next: number,
 *   is_next_paired: boolean, warnings: string[], start_id: number | null, problems: string[],
 *   sections: Section[], delay: number, unpaired: string[], is_whole: boolean, tiles: Tile[],
 *   requests: PhoneRequest[], unseated: Tile[], elsewhere: Tile[], unfinished: [number, string][] }} Wall
 */

/** So many boards that lack a result are named. */
const MOST_NAMED = 8;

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
    if (!(await act({ action: "undo", id }))) location.hash = "wall";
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
function sectionLine(section) {
  const { name, games, missing, broadcast } = section;
  let results = `${missing.length} of ${games} results missing`;
  if (missing.length === 0) results = "All results are in";
  else if (isEnding(section) && missing.length <= MOST_NAMED)
    results = `No result yet on board ${missing.join(", ")}`;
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
    downloadLink(address("pgn", { all: true }), "PGN of all rounds"),
    downloadLink(address("pgn", { aside: true }), "Games kept aside"),
  ]);
  fill(one(document, "#unpaired"), unpaired, () =>
    unpaired.flatMap((source, index) => [
      index > 0 ? ", " : "Not paired in this round: ",
      boardLink({ round, seat: null, source }, null, source),
    ]),
  );
  drawLateGames(round);
}

/**
 * The view of the board that the address names, if it has changed.
 * @param {Wall} wall
 * @param {URLSearchParams} place
 * @param {AbortSignal} signal
 * @returns {Promise<View | null>}
 */
async function fetchView(wall, place, signal) {
  const seat = place.get("seat");
  const isOwn = seat !== null && !place.has("game");
  if (isOwn && !wall.is_whole && wall.tiles.every((tile) => tile.seat !== seat)) return null;
  try {
    const url = address("game", { ...Object.fromEntries(place), round: wall.round });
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
  // A board's address names its round, so it stays open even if another arbiter starts the next.
  const place = new URLSearchParams(location.hash.slice(1));
  const wallUrl = address("wall", { round: place.get("round"), since: version });
  /** @type {Wall} */
  const wall = await (await request(wallUrl, { signal })).json();
  const isSeat = place.has("seat") || place.has("source");
  // An event with no round yet begins with the steps that lead to one.
  const named = ["phones", "cameras"].find((screen) => place.has(screen));
  const isFirst = wall.round === null && !isSeat && !named && !place.has("wall");
  const isSettingUp = place.has("setup") || isFirst;
  const view = isSeat ? await fetchView(wall, place, signal) : null;
  const setupUrl = address("setup", { round: place.get("setup") || null });
  /** @type {Setup | null} */
  const coming = isSettingUp ? await (await request(setupUrl, { signal })).json() : null;
  await calm();
  signal.throwIfAborted();

  const screen = named ?? (isSeat ? "seat" : isSettingUp ? "setup" : "overview");
  const isOpening = one(document, `#${screen}`).hidden;
  const held =
    { seat: "#parts .tools", setup: "#seats", overview: "#wall" }[screen] ?? `#${screen}`;
  const isAtTop = scrollY === 0 && screen !== "seat";
  version = wall.version;
  keepingStill(isOpening || isAtTop ? undefined : all(document, held).at(-1), () => {
    drawHeader(wall);
    drawStart(wall);
    drawWall(wall);
    drawOverview(wall);
    drawRequests(wall.requests);
    drawAlarms(wall);
    showScreen(screen);
    if (view) drawSeat(view, wall.round, place.get("source") ?? "");
    if (coming) drawSetup(coming);
  });
  if (isOpening && isSeat) one(document, "#seat h2").focus({ preventScroll: true });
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

roundList.onchange = () => {
  const isLatest = roundList.selectedIndex === roundList.length - 1;
  location.hash = isLatest ? "wall" : `wall&round=${roundList.value}`;
};
addEventListener("hashchange", startOver);
addEventListener("keydown", ({ key, target }) => {
  if (key !== "Escape" || document.querySelector("dialog[open]")) return;
  // What has been typed stays.
  const isBox = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  if (isBox && target.value) target.blur();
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
  if (!(await act({ action: "start", round }))) location.hash = "wall";
};
follow();
