// A recording that is open: what is kept of it, its games, and the work that adds to it.

import { claim } from "./claim.js";
import { Recorder } from "./library.js";

/** The page hears of work after so many milliseconds, and is listened to after so many. */
const REPORT_INTERVAL = 400;
const PAUSE_INTERVAL = 60;
/** A log is read in pieces of so many bytes. */
const LOG_PIECE = 4096;

export class OpenRecording {
  /** @type {Recorder | null} */
  #recorder = null;
  /** What the recorder was made from. */
  #replayed = { entries: /** @type {Entry[]} */ ([]), start: /** @type {string | null} */ (null) };
  /** @type {{ stopper: AbortController, done: Promise<void> } | null} */
  #work = null;
  #isReplayed = false;
  #reported = -Infinity;
  #paused = 0;

  /** Whether the page shows it, and which of its games. With none it is the latest. */
  isShown = false;
  /** @type {number | null} */
  game = null;
  /** @type {number | null} */
  progress = null;
  /** @type {Blindness | null} */
  trouble = null;
  /** @type {string | null} What came of the last work, if that is no fault of the game. */
  notice = null;
  /** @type {File[] | null} */
  files = null;
  /** @type {{ picture: OffscreenCanvas, grid: Grid | null } | null} In this the board can be marked. */
  still = null;
  /** @type {[string, string] | null} Those of the last game of an earlier recording. */
  earlierPlayers = null;

  /** @param {import("./kept.js").Kept} kept */
  constructor(kept) {
    this.kept = kept;
  }

  get recording() {
    return this.kept.recording;
  }

  get recorder() {
    if (!this.#recorder) throw new Error("No recording is open.");
    return this.#recorder;
  }

  get isWorking() {
    return this.#work !== null;
  }

  release() {
    this.#recorder?.free();
    this.#recorder = null;
  }

  /** Records all the entries afresh, and yields the share of a log that is done. */
  *replay() {
    const { start, kind } = this.recording;
    const { entries } = this.kept;
    this.release();
    const recorder = (this.#recorder = new Recorder(start, kind === "camera"));
    this.#replayed = { entries, start };
    this.#isReplayed = false;
    this.#applyDecisions();
    for (const entry of entries) {
      if ("board" in entry) {
        this.#record(entry);
        continue;
      }
      const log = new Uint8Array(entry.log);
      for (let first = 0; first < log.length; first += LOG_PIECE) {
        recorder.read(log.subarray(first, first + LOG_PIECE));
        yield first / log.length;
        if (recorder !== this.#recorder) return;
      }
      recorder.read(new Uint8Array());
    }
    this.#isReplayed = true;
  }

  replayAtOnce() {
    Array.from(this.replay());
    if (!this.isWorking || this.recording.kind === "log") this.recorder.close();
  }

  #applyDecisions() {
    this.recorder.decide(this.recording.decisions.map(({ decision }) => decision));
  }

  /** @param {BoardEntry} entry */
  add(entry) {
    this.kept.add(entry);
    this.#record(entry);
  }

  /** @param {BoardEntry} entry */
  #record({ board, moment }) {
    const { files } = this.recording;
    this.recorder.add(board, moment && { name: files[moment.file].name, seconds: moment.seconds });
  }

  /** @returns {View} */
  view() {
    const { details, date, kind, files } = this.recording;
    // One photograph gives a position, even where a few moves from the start would explain it.
    if (kind === "photographs" && files.length === 1)
      return { games: [], shown: null, problems: [] };
    return this.recorder.view({ game: this.game, details, date });
  }

  /** Stores what has changed here, and takes in what another tab has changed. */
  async save() {
    await this.kept.sync();
    if (!this.#recorder) return null;
    const { entries, start } = this.#replayed;
    if (entries !== this.kept.entries || start !== this.recording.start) this.replayAtOnce();
    this.#applyDecisions();
    const view = this.view();
    // A log that is being read again has only some of its games yet.
    if (this.#isReplayed || !this.recording.isWhole) this.kept.set({ games: view.games });
    await this.kept.sync();
    return view;
  }

  /** The same, and tells the page. */
  async publish() {
    const view = await this.save();
    if (view) this.tell(view);
  }

  /** @param {View} view */
  tell(view) {
    const { recording, isWorking, progress, trouble, notice } = this;
    if (!this.isShown) return postMessage({ hasListChanged: true });
    /** @type {State} */
    const state = {
      ...{ recording, view, isWorking, progress, trouble, notice },
      hasFiles: this.files !== null,
      hasStill: this.still !== null,
      isUnsaved: this.kept.isFailing,
      lastPlayers: this.playersBefore(view.shown?.number ?? 1),
    };
    postMessage({ id: recording.id, state });
  }

  /**
   * @param {number} number
   * @returns {[string, string] | null}
   */
  playersBefore(number) {
    const { games, details } = this.recording;
    const last = games.findLast((game) => game.number < number);
    return last ? playersOf(details[last.number]) : this.earlierPlayers;
  }

  /**
   * @param {OffscreenCanvas} canvas It is used up.
   * @param {Grid | null} grid
   */
  preview(canvas, grid) {
    const picture = canvas.transferToImageBitmap();
    postMessage({ id: this.recording.id, preview: { picture, grid } }, [picture]);
  }

  /**
   * Starts long work, and returns once it has begun.
   * @param {(signal: AbortSignal) => Promise<void>} work It must begin by replaying the entries.
   */
  async start(work) {
    await this.stop();
    const release = this.recording.kind === "log" ? () => {} : await claim(this.recording.id);
    await this.kept.sync();
    const stopper = new AbortController();
    const running = { stopper, done: Promise.resolve() };
    this.#work = running;
    this.#reported = -Infinity;
    this.progress = null;
    this.notice = null;
    postMessage({ work: +1 });
    running.done = work(stopper.signal)
      .catch((error) => void (stopper.signal.aborted || this.complain(error.message)))
      .then(() => {
        this.#work = null;
        this.recorder.close();
        return this.publish();
      })
      .finally(() => {
        release();
        postMessage({ work: -1 });
      });
  }

  async stop() {
    this.#work?.stopper.abort();
    await this.#work?.done;
  }

  /** @param {string} problem */
  complain(problem) {
    this.kept.set({ problems: [...new Set([...this.recording.problems, problem])] });
  }

  /**
   * Long work calls this often. It says whether the page has been told of the work this time.
   * @param {number} progress
   * @param {AbortSignal} signal
   */
  async report(progress, signal) {
    this.progress = progress;
    const isDue = performance.now() - this.#reported > REPORT_INTERVAL;
    if (isDue) {
      await this.publish();
      this.#reported = performance.now();
    }
    if (performance.now() - this.#paused > PAUSE_INTERVAL) {
      // Nothing that the page has sent is heard until the worker pauses.
      await new Promise((resolve) => setTimeout(resolve));
      this.#paused = performance.now();
    }
    signal.throwIfAborted();
    return isDue;
  }
}

/**
 * @param {Record<string, string> | undefined} tags
 * @returns {[string, string] | null}
 */
export function playersOf({ White = "", Black = "" } = {}) {
  return White || Black ? [White, Black] : null;
}
