// Reading what the player has chosen. Each reader yields the share of its work that is done.

import { look, pictureOf } from "./eye.js";
import { framesOf } from "./video.js";

/** @typedef {import("./open.js").OpenRecording} OpenRecording */

const MOST_LOG_BYTES = 16 << 20;
/** A phone's browser draws no picture with a longer side than this. */
const LONGEST_SIDE = 4096;

/**
 * @param {File} file
 * @returns {"video" | "photographs" | "log"}
 */
function kindOfFile({ name, type }) {
  if (type.startsWith("video/") || /\.(mp4|m4v|mov|avi|mkv|webm)$/i.test(name)) return "video";
  if (type.startsWith("image/") || /\.(jpe?g|png|hei[cf])$/i.test(name)) return "photographs";
  return "log";
}

/**
 * What some files are, if they can be one recording.
 * @param {File[]} files
 */
export function kindOf(files) {
  const kind = kindOfFile(files[0]);
  if (files.length > 1 && files.some((file) => kindOfFile(file) !== "photographs")) {
    throw new Error("Choose one video, or one log, or only photographs.");
  }
  if (kind === "log" && files[0].size > MOST_LOG_BYTES) {
    throw new Error("This is no video or photograph, and a log may have at most 16 MB.");
  }
  return kind;
}

/**
 * @param {OpenRecording} open
 * @param {File[]} files
 */
async function* readVideo(open, [file]) {
  for await (const frame of framesOf(file)) {
    await open.see(look(frame, { frame: frame.seconds }));
    yield frame.progress;
  }
  await open.see(look(null, "last-frame"));
}

/**
 * @param {OpenRecording} open
 * @param {File[]} files
 */
async function* readPhotographs(open, files) {
  const { compare } = new Intl.Collator("en", { numeric: true });
  const sorted = [...files].sort((a, b) => compare(a.name, b.name));
  for (const [index, file] of sorted.entries()) {
    const bitmap = await createImageBitmap(file).catch(() => null);
    if (!bitmap) {
      open.recording.problems.push(`${file.name} cannot be read. Save it as JPEG or PNG.`);
      continue;
    }
    const factor = Math.ceil(Math.max(bitmap.width, bitmap.height) / LONGEST_SIDE);
    const size = [bitmap.width, bitmap.height].map((side) => Math.ceil(side / factor));
    await open.see(look(pictureOf(bitmap, size), "photograph"));
    yield index / files.length;
  }
}

/**
 * @param {OpenRecording} open
 * @param {File[]} files
 */
async function* readLog(open, [file]) {
  const log = await file.arrayBuffer();
  await open.keep({ id: open.recording.id, number: 0, log });
  yield* open.addLog(log);
}

export const READERS = { video: readVideo, photographs: readPhotographs, log: readLog };
