"use strict";
// Draws what the worker says of a recording.

/** @type {Record<Blindness, string>} */
const WHILE_WORKING = {
  "no-board": "Looking for the board…",
  lost: "The board is out of view. Looking for it…",
};

const NO_BOARD =
  "No chess board was found. If there is one, press “Move the corners” and mark it. " +
  "All 64 squares must be in view.";

const SAMPLE = "A simulated sample";

const NOT_KEPT =
  "This browser cannot keep the game just now. Download it before you close the page.";

/** @param {State} state */
function statusWords({ recording, view, isWorking, trouble, progress }) {
  const { kind, isWhole, position, files } = recording;
  if (isWorking && trouble) return WHILE_WORKING[trouble];
  if (isWorking && kind === "camera") return "Recording. Keep this page in front.";
  if (isWorking) return `Reading… ${Math.floor(100 * (progress ?? 0))}%`;
  const hasGames = view.games.length > 0;
  if (kind === "camera") return hasGames ? "Stopped. The moves are kept." : "Stopped.";
  if (!isWhole && files.length === 0 && kind !== "log") {
    return "Stopped before the end. For the whole game, go back and choose it again.";
  }
  if (!isWhole) return "Stopped before the end. The moves so far are kept.";
  if (hasGames) return "Done.";
  if (recording.decisions.length > 0) return "No game is left.";
  if (position)
    return files.length === 1 && kind !== "video"
      ? "Done."
      : "No move was found, but this position.";
  return "No move was found. Go back, and choose a video, photographs or a log of a game.";
}

/** @param {State} state */
function problemWords({ recording, view, isWorking, trouble, notice, isUnsaved }) {
  const hasNoBoard = trouble === "no-board" && !isWorking && recording.isWhole;
  const own = [isUnsaved && NOT_KEPT, hasNoBoard && NO_BOARD, notice];
  // A correction may be about a part that is yet to be read.
  const ofGames =
    isWorking || (!recording.isWhole && recording.kind !== "camera") ? [] : view.problems;
  return [...own.filter((words) => typeof words === "string"), ...recording.problems, ...ofGames];
}

/**
 * Each of many photographs may have a clip that is passed over, so all but the first remark are folded away.
 * @param {string[]} remarks
 */
function showRemarks(remarks) {
  fill(one(document, "#remarks"), remarks, () => {
    const lines = remarks.map((remark) => make("p", remark));
    if (lines.length <= 2) return lines;
    const summary = make("summary", `${lines.length - 1} more files are passed over`);
    return [lines[0], make("details", summary, ...lines.slice(1))];
  });
}

/** @param {State} state */
function showChoiceOfGame({ recording, view: { games, shown } }) {
  const tabs = games.map(({ number, concern }) => ({
    number,
    concern,
    is: number === shown?.number,
  }));
  fill(one(document, "#which"), [recording.id, tabs], () =>
    tabs.map(({ number, concern, is }) => {
      const tab = button(`Game ${number}`, () => switchGame(number));
      if (is) tab.ariaPressed = "true";
      return Object.assign(tab, { className: concern ? "urgent" : "" });
    }),
  );
  showIf("#which", games.length > 1);
}

/**
 * The corrections of the game that is shown, and of those that have been dropped.
 * @param {State} state
 */
function showDecisions({ recording: { id, decisions, start }, view: { games, shown } }) {
  const own = decisions.filter(
    ({ game }) => game === shown?.number || games.every(({ number }) => number !== game),
  );
  const hasStart = start !== null && (games[0]?.number ?? 1) === (shown?.number ?? 1);
  /** @type {(words: string, undo: () => Promise<void>) => HTMLElement} */
  const row = (words, undo) => {
    const refocus = () => one(document, "#games").focus({ preventScroll: true });
    return make(
      "li",
      make("span", words),
      button("Undo", () => undo().then(refocus)),
    );
  };
  fill(one(document, "#decided ul"), [id, own, hasStart], () => [
    ...(hasStart ? [row("The first position is confirmed", () => ask("setStart", null))] : []),
    ...own.map(({ decision, words }) => row(words, () => ask("undo", decision))),
  ]);
  showIf("#decided", own.length > 0 || hasStart);
}

/** Clears the screen for a recording of which nothing is known yet. */
function showWaiting() {
  opened.state = null;
  Object.assign(mending, { start: null, chosen: null });
  say("#name", "");
  say("#status", "Getting ready…");
  say("#problems", "");
  showRemarks([]);
  showGames(one(document, "#games"), "", one(document, "#games"));
  showIf("#stop, #resume, #again, progress, #seen .picture, #mark, #record, #mending", false);
  for (const figure of [stepShot, one(document, "#mending .shot")]) {
    figure.replaceChildren();
    figure.hidden = false;
    wantedShots.delete(figure);
  }
}

/** @param {State} state */
function showControls({ recording, isWorking, progress, hasFiles, hasStill }) {
  const { kind, isWhole, files, name } = recording;
  const isLive = kind === "camera";
  const isStopped = !isWorking && !isWhole;
  const hasSource = isLive || kind === "log" || hasFiles;
  showIf("#stop", isWorking);
  showIf("#resume", isStopped && hasSource);
  say("#resume", isLive ? "Go on filming" : "Go on reading");
  showIf("#again", isStopped && !hasSource && files.length > 0);
  say("#again span", name === SAMPLE ? "Go on reading" : `To go on, choose ${name} again`);
  showIf("progress", isWorking && progress !== null);
  one(document, "progress").setAttribute("value", String(progress ?? 0));
  showIf("#mark", hasStill && (isLive ? isWorking : hasFiles));
}

/** @param {State} state */
function showState(state) {
  const { recording, view, isWorking } = state;
  const isFirst = opened.state?.view.shown?.number !== view.shown?.number;
  opened.state = state;
  const work = one(document, "#work");
  work.classList.toggle("is-working", isWorking && recording.kind !== "log");
  const isWhole = recording.kind === "camera" || recording.isWhole;
  work.classList.toggle("is-partial", isWorking || !isWhole || problemWords(state).length > 0);
  work.classList.toggle("is-filmed", recording.kind !== "log");
  work.classList.toggle("has-result", view.games.length > 0 || recording.position !== null);
  say("#name", titleOf(recording, view.shown?.number ?? 1));
  say("#status", statusWords(state));
  if (recording.kind === "camera" && isWorking) say("#said", view.shown?.lastMove ?? "");
  showControls(state);
  fill(one(work, "#problems"), problemWords(state), (problems) =>
    problems.map((problem) => styled("p", "error", problem)),
  );
  showRemarks(recording.remarks);
  showMending();
  showChoiceOfGame(state);
  const games = one(work, "#games");
  if (isFirst) showGames(games, "", games);
  showGames(games, view.shown?.html ?? "", games);
  offerTouch();
  offerStart();
  showStepShot();
  if (!isWorking) showCardShots();
  showIf("#naming", isWorking || view.games.length > 0);
  showDetails(state);
  showDecisions(state);
  showExport(state);
  if (view.games.length > 0 || recording.position) askToKeep();
}
