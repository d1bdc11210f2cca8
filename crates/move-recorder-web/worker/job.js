// Long work, which shows its progress and can be stopped.

import { call } from "./library.js";

/** The page hears of the work after so many milliseconds. */
const REPORT_INTERVAL = 300;

/** @type {{ isStopped: boolean, done: Promise<void> } | null} */
let running = null;

/**
 * Starts the work, and returns at once.
 * @param {import("./open.js").OpenRecording} open
 * @param {AsyncIterable<number> | Iterable<number>} steps Each is the share that is done.
 */
export function startJob(open, steps) {
  const job = { isStopped: false, done: Promise.resolve() };
  running = job;
  open.isWorking = true;
  open.progress = 0;
  open.tell();

  const work = async () => {
    let reported = -Infinity;
    for await (const progress of steps) {
      open.progress = progress;
      if (performance.now() - reported < REPORT_INTERVAL) continue;
      await report(open);
      // Nothing that the page has sent is heard until the worker pauses.
      await new Promise((resolve) => setTimeout(resolve));
      if (job.isStopped) return;
      reported = performance.now();
    }
    open.recording.isWhole = true;
  };
  job.done = work()
    .catch((error) => void open.recording.problems.push(error.message))
    .then(() => finish(open));
}

/** @param {import("./open.js").OpenRecording} open */
async function report(open) {
  open.tell();
  if (open.recording.kind === "log") return;
  open.preview();
  // The camera is likelier to stand in its place in the middle of a video than at either end.
  if (!open.hasEntries && (open.progress ?? 0) <= 0.5) await open.takeStill();
}

/**
 * Ends the games of a recording, and shows them.
 * @param {import("./open.js").OpenRecording} open
 */
export async function finish(open) {
  call({ do: "close" });
  open.isWorking = false;
  await open.save();
  await open.showStill();
  open.tell();
}

export async function stopJob() {
  if (!running) return;
  const job = running;
  running = null;
  job.isStopped = true;
  await job.done;
}
