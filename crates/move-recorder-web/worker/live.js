// Recording from the camera, whose frames the page sends.

import { Feed } from "./feed.js";
import { pictureOf } from "./lens.js";
import { plan } from "./library.js";

/** @type {Feed | null} */
let feed = null;
/** Whether the next frame does not follow on from the last. */
let isInterrupted = false;

/** @param {import("./open.js").OpenRecording} open */
export async function startFilming(open) {
  await open.start(async (signal) => {
    open.replayAtOnce();
    open.trouble = "no-board";
    const own = (feed = new Feed(open, null));
    isInterrupted = true;
    await new Promise((resolve) => (signal.onabort = resolve));
    feed = null;
    own.close();
    // The phone is often picked up before it is stopped.
    if (open.kept.entries.length > 0) open.trouble = null;
  });
  await open.publish();
}

/**
 * @param {ImageBitmap} bitmap
 * @param {number} time
 * @param {boolean} isAfterOutage
 */
export async function takeFrame(bitmap, time, isAfterOutage) {
  if (!feed) return bitmap.close();
  const { open } = feed;
  const { trouble } = open;
  const entries = open.kept.entries.length;
  const seconds = (time - open.recording.id) / 1000;
  if (isAfterOutage || isInterrupted) await feed.interrupt(lastSeconds(open));
  isInterrupted = false;
  const { size } = plan(bitmap.width, bitmap.height);
  await feed.take(feed.lens.look(pictureOf(bitmap, size), seconds), null);
  const hadStill = open.still !== null;
  feed.takeStill();
  feed.preview();
  const isNews = open.kept.entries.length > entries || open.trouble !== trouble || !hadStill;
  if (isNews) await open.publish();
}

/** @param {import("./open.js").OpenRecording} open */
function lastSeconds(open) {
  const last = open.kept.entries.at(-1);
  return last && "board" in last ? last.board.seconds : null;
}

/**
 * The filming goes on, with the board in another place.
 * @param {Outline | null} outline
 */
export function markLive(outline) {
  feed?.mark(outline);
  isInterrupted = true;
}
