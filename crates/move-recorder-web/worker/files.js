// Reading a recording's files, from where it has got to.

import { Feed } from "./feed.js";
import { unread } from "./kept.js";
import { pictureOf } from "./lens.js";
import { Interruption, Video, isGone } from "./video.js";

/** @typedef {import("./open.js").OpenRecording} OpenRecording */

/** A phone's browser draws no picture with a longer side than this. */
const LONGEST_SIDE = 4096;
/** A phone is often picked up before it is stopped. That takes fewer seconds than this. */
const PICKING_UP = 20;

class Reading {
  /**
   * @param {OpenRecording} open
   * @param {File[]} files
   * @param {AbortSignal} signal
   */
  constructor(open, files, signal) {
    this.open = open;
    this.files = files;
    this.signal = signal;
    this.feed = new Feed(open, open.recording.reached.corners);
  }

  /**
   * Records a look at a picture, and tells the page how far the reading has come.
   * @param {import("./lens.js").Look} look
   * @param {{ file: number, earlier: number }} place
   * @param {number} share how much of its file is done
   */
  async take(look, place, share) {
    const { open, feed } = this;
    const { file } = place;
    await feed.take(look, place);
    const progress = (file + share) / this.files.length;
    if (!(await open.report(progress, this.signal))) return;
    feed.preview();
    // The camera is likelier to stand in its place in the middle of a video than at either end.
    if (!open.still || (!open.still.grid && progress <= 0.5)) feed.takeStill();
  }

  async photographs() {
    const { open, files } = this;
    for (let file = open.recording.reached.file; file < files.length; file++) {
      const bitmap = await createImageBitmap(files[file]).catch(async () => {
        // This fails if it is the file that has gone.
        await files[file].slice(0, 1).arrayBuffer();
        open.complain(`${files[file].name} cannot be read. Save it as JPEG or PNG.`);
      });
      if (!bitmap) continue;
      const factor = Math.ceil(Math.max(bitmap.width, bitmap.height) / LONGEST_SIDE);
      const size = [bitmap.width, bitmap.height].map((side) => Math.ceil(side / factor));
      const look = this.feed.lens.look(pictureOf(bitmap, size), null);
      await this.take(look, { file, earlier: 0 }, 1);
    }
  }

  async videos() {
    const { open, files, feed } = this;
    let { file, seconds, earlier } = open.recording.reached;
    let unseen = 0;
    if (file > 0 && seconds === 0) await feed.interrupt(earlier);
    for (; file < files.length; file++) {
      const video = new Video(files[file], this.signal);
      try {
        for await (const { look, reached, share } of video.read(feed.lens, { seconds, earlier })) {
          unseen = look.trouble ? unseen + reached - seconds : 0;
          seconds = reached;
          await this.take(look, { file, earlier }, share);
        }
      } catch (error) {
        const canGoOn = !this.signal.aborted && !isGone(error) && !(error instanceof Interruption);
        if (!canGoOn || !(error instanceof Error)) throw error;
        open.complain(files.length > 1 ? `${files[file].name}: ${error.message}` : error.message);
      } finally {
        video.close();
      }
      earlier += seconds + 1;
      seconds = 0;
      open.kept.set({ reached: { file: file + 1, seconds, earlier, corners: null } });
    }
    if (open.trouble === "lost" && unseen < PICKING_UP) open.trouble = null;
  }
}

/**
 * @param {OpenRecording} open
 * @param {File[]} files
 * @param {AbortSignal} signal
 */
async function readPictures(open, files, signal) {
  open.replayAtOnce();
  open.progress = 0;
  open.tell(open.view());
  const reading = new Reading(open, files, signal);
  try {
    await (open.recording.kind === "video" ? reading.videos() : reading.photographs());
  } catch (error) {
    // Neither is the fault of the file, and the reading can go on later.
    if (isGone(error)) open.files = null;
    else if (!(error instanceof Interruption)) throw error;
    return;
  } finally {
    reading.feed.close();
  }
  if (open.trouble === "lost") {
    open.complain("The board went out of view before the end. Any moves after that are missing.");
  }
  open.recorder.close();
  const position = open.view().games.length === 0 ? open.recorder.position() : null;
  open.kept.set({ isWhole: true, position: position ?? null });
}

/**
 * Starts reading a recording's files, or its stored log.
 * @param {OpenRecording} open
 */
export function startReading(open) {
  return open.start(async (signal) => {
    if (open.recording.kind !== "log") return readPictures(open, open.files ?? [], signal);
    for (const progress of open.replay()) await open.report(progress, signal);
    open.kept.set({ isWhole: true });
  });
}

/**
 * Reads the files again with the board in another place. If that finds no game, an earlier one stays.
 * @param {OpenRecording} open
 * @param {Outline | null} outline
 */
export async function readAgain(open, outline) {
  await open.stop();
  const { kept, files } = open;
  if (!files) return;
  await open.start(async (signal) => {
    const { entries } = kept;
    const { reached, isWhole, games, problems, outline: earlier } = kept.recording;
    kept.replace([]);
    kept.set({ ...unread(), outline });
    open.still = open.still && { ...open.still, grid: null };
    await readPictures(open, files, signal).finally(() => {
      if (games.length === 0 || open.view().games.length > 0) return;
      kept.replace(entries);
      kept.set({ reached, isWhole, games, outline: earlier, position: null, problems });
      open.trouble = null;
      if (signal.aborted) return;
      open.notice = "No move was found with those corners, so the game is as it was before.";
    });
  });
}
