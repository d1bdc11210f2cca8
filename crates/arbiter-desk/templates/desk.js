// Follows the desk, and shows the wall or the board that the address names.

/**
 * @typedef {{ version: number, round: number | null, rounds: number[], next: number,
 *   warnings: string[], start_id: number | null, problems: string[], unpaired: string[], is_whole: boolean, tiles: Tile[] }} Wall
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
    if (!confirm(`Undo the start of round ${round}? Its games go back to the round before.`)) return;
    await act({ action: "undo", id }, `Undone: the start of round ${round}`);
    chosenRound = null;
    startOver();
  };
  fill(one(document, "#unstart"), id, () =>
    id === null ? [] : [button(`Undo the start of round ${round}`, undo)],
  );
}

/** @param {Wall} wall */
function drawHeader({ round, rounds, problems, unpaired, tiles: changed, is_whole }) {
  fill(roundList, { round, rounds }, () =>
    rounds.map((each) => new Option(`Round ${each}`, String(each), false, each === round)),
  );
  roundList.hidden = round === null;
  one(document, "#download").hidden = round === null;
  one(document, "#download").setAttribute("href", address("pgn", { round }));
  one(document, "#aside").setAttribute("href", address("pgn", { aside: true }));

  const lines = problems.map((text) => ["error", text]);
  if (round === null)
    lines.push(["alert", "No round has started, so all that is played is kept aside."]);
  if (is_whole ? changed.length === 0 : tiles.size === 0)
    lines.push(["alert", "No board has been found yet."]);
  fill(one(document, "#problems"), lines, () =>
    lines.map(([kind, text]) => styled("p", kind, text)),
  );
  fill(one(document, "#unpaired"), unpaired, () =>
    unpaired.flatMap((source, index) => [
      index > 0 ? ", " : "Not paired in this round: ",
      boardLink(source, null, source),
    ]),
  );
}

/** Waits for news, and shows it. */
async function refresh() {
  const signal = AbortSignal.any([waiting.signal, AbortSignal.timeout(10_000)]);
  /** @type {Wall} */
  const wall = await (
    await request(address("wall", { round: chosenRound, since: version }), { signal })
  ).json();
  const place = new URLSearchParams(location.hash.slice(1));
  const source = place.get("source");
  const isNews =
    wall.is_whole || !tiles.has(source ?? "") || wall.tiles.some((tile) => tile.source === source);
  /** @type {View | null} */
  let view = null;
  if (source !== null && isNews) {
    const url = address("game", { round: wall.round, source, game: place.get("game") });
    view = await (await request(url, { signal })).json();
  }
  signal.throwIfAborted();

  // A board stays in the round in which it was opened, even if another arbiter starts the next.
  if (source !== null) chosenRound ??= wall.round;
  const isOpening = source !== null && one(document, "#seat").hidden;
  version = wall.version;
  drawHeader(wall);
  drawStart(wall);
  drawWall(wall.tiles, wall.is_whole);
  one(document, "#overview").hidden = source !== null;
  one(document, "#seat").hidden = source === null;
  seat.source = source ?? "";
  seat.round = wall.round;
  if (view) drawSeat(view);
  if (isOpening) one(document, "#seat h2").focus();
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
  seat.html = "";
  startOver();
}

roundList.onchange = takeRoundFromList;
addEventListener("hashchange", takeRoundFromList);
addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && !startDialog.open) location.hash = "";
});
one(document, "#start").onclick = () => {
  startDialog.returnValue = "";
  startDialog.showModal();
};
startInput.oninput = showWarnings;
startDialog.onclose = async () => {
  const round = startInput.valueAsNumber;
  if (startDialog.returnValue !== "start") return;
  if (!(await act({ action: "start", round }, `Round ${round} has started.`))) chosenRound = null;
  startOver();
};
follow();
