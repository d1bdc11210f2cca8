"use strict";
// Draws what the worker says of a recording.

/** @type {Record<Trouble, string>} */
const WHILE_WORKING = {
  "no-board": "Looking for the board…",
  "no-initial-position": "Waiting for the pieces to stand in the initial position…",
  lost: "The board is out of view. Looking for it…",
};

/** @type {Record<Trouble, string>} */
const AT_THE_END = {
  "no-board":
    "No chess board was found. If there is one, press “Move the corners” and mark it. " +
    "All 64 squares must be in view.",
  "no-initial-position":
    "The pieces were never seen in the initial position. Start before the first move. " +
    "If the grid is not on the board, press “Move the corners”.",
  lost: "The board went out of view. Any moves after that are missing.",
};

/** @param {State} state */
function statusWords({ recording: { kind, trouble, isWhole, problems }, view, isWorking }) {
  if (isWorking && trouble) return WHILE_WORKING[trouble];
  if (isWorking) return kind === "camera" ? "Recording. Keep this page in front." : "Reading…";
  const hasMoves = view.games.some((game) => game.plies > 0);
  if (kind === "camera") return hasMoves ? "Stopped. The moves are kept." : "Stopped.";
  if (!isWhole && problems.length > 0) return "Stopped.";
  if (!isWhole) return "Stopped before the end. For the whole game, go back and choose it again.";
  if (hasMoves) return "Done.";
  return "No move was found. Go back, and choose a video, photographs or a log of a game.";
}

/** @param {State} state */
function problemWords({ recording: { trouble, problems }, view, isWorking }) {
  const sight = trouble && !isWorking ? [AT_THE_END[trouble]] : [];
  return [...problems, ...view.problems, ...sight];
}

/** @param {View} view */
function showChoiceOfGame({ games, shown }) {
  const select = /** @type {HTMLSelectElement} */ (one(document, "#which select"));
  const names = games.map(({ number, plies }) => ({ number, moves: Math.ceil(plies / 2) }));
  fill(select, names, () =>
    names.map(({ number, moves }) => new Option(`${number} (moves: ${moves})`, String(number))),
  );
  select.value = String(shown?.number);
  select.onchange = () => ask("show", Number(select.value));
  one(document, "#which").hidden = games.length < 2;
}

/** @param {Recording["decisions"]} decisions */
function showDecisions(decisions) {
  /** @param {object} decision */
  const undo = async (decision) => {
    await ask("undo", decision);
    one(document, "#games").focus({ preventScroll: true });
  };
  fill(one(document, "#decided ul"), decisions, () =>
    decisions.map(({ decision, words }) =>
      make(
        "li",
        make("span", words),
        button("Undo", () => undo(decision)),
      ),
    ),
  );
  one(document, "#decided").hidden = decisions.length === 0;
}

/**
 * Sets some text, unless it is there already. A screen reader would say it again.
 * @param {string} selector
 * @param {string} text
 */
function say(selector, text) {
  fill(one(document, selector), text, () => [text]);
}

/** Clears the screen for a recording of which nothing is known yet. */
function showWaiting() {
  say("#name", "");
  say("#status", "Getting ready…");
  say("#stop", "Cancel");
  say("#problems", "");
  showGames(one(document, "#games"), "", one(document, "#games"));
  const parts = "#resume, progress, #seen, #which, #decided, #finish";
  for (const part of all(document, parts)) part.hidden = true;
  one(document, "#stop").hidden = false;
}

/** @param {State} state */
function showState(state) {
  const { recording, view, isWorking, progress } = state;
  const isLive = recording.kind === "camera";
  const work = one(document, "#work");
  work.classList.toggle("is-working", isWorking);
  work.classList.toggle("is-filmed", recording.kind !== "log");
  say("#name", recording.name);
  say("#status", statusWords(state));
  if (isLive && isWorking) say("#said", view.shown?.last_move ?? "");
  say("#stop", isLive ? "Stop" : "Cancel");
  one(work, "#stop").hidden = !isWorking;
  one(work, "#resume").hidden = isWorking || !isLive;
  const bar = one(work, "progress");
  bar.hidden = progress === null || !isWorking;
  bar.setAttribute("value", String(progress ?? 0));
  fill(one(work, "#problems"), problemWords(state), (problems) =>
    problems.map((problem) => styled("p", "error", problem)),
  );
  showChoiceOfGame(view);
  showGames(one(work, "#games"), view.shown?.html ?? "", one(work, "#games"));
  showDecisions(recording.decisions);
  showExport(state);
}

/** @param {Recording[]} recordings */
function showEarlier(recordings) {
  const rows = recordings.map(({ id, name, details }) => {
    const { White, Black } = Object.values(details)[0] ?? {};
    const title = White || Black ? `${White || "?"} – ${Black || "?"}` : name;
    const when = new Date(id).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const link = Object.assign(make("a", make("bdi", title), `, ${when}`), { href: `#${id}` });
    const forget = async () => {
      if (!confirm(`Delete ${title} from this device?`)) return;
      await ask("forget", id);
      showEarlier(await ask("list"));
    };
    return make("li", link, button("Delete", forget));
  });
  one(document, "#earlier ul").replaceChildren(...rows.reverse());
  one(document, "#earlier").hidden = rows.length === 0;
}
