// What the files are that the player has chosen.

import { dayOf, newRecording } from "./kept.js";

const MOST_LOG_BYTES = 16 << 20;

/**
 * @param {File} file
 * @returns {"video" | "photographs" | "log"}
 */
function kindOf({ name, type }) {
  if (type.startsWith("video/") || /\.(mp4|m4v|mov|avi|mkv|webm)$/i.test(name)) return "video";
  if (type.startsWith("image/") || /\.(jpe?g|png|hei[cf])$/i.test(name)) return "photographs";
  if (type.startsWith("audio/")) throw new Error(`${name} is sound, and has no pictures.`);
  return "log";
}

/**
 * Files in the order in which they are read. An iPhone's notes on its edits are left out.
 * @param {File[]} files
 */
export function inOrder(files) {
  const { compare } = new Intl.Collator("en", { numeric: true });
  const wanted = files.filter(({ name }) => files.length === 1 || !/\.aae$/i.test(name));
  return wanted.sort((a, b) => compare(a.name, b.name));
}

/**
 * The recording that some files make, if they can be one.
 * @param {number} id
 * @param {File[]} files in order
 */
export function recordingOf(id, files) {
  const kind = files.length > 0 ? kindOf(files[0]) : "log";
  if (files.some((file) => kindOf(file) !== kind) || (kind === "log" && files.length !== 1)) {
    throw new Error("Choose only videos, or only photographs, or one log.");
  }
  if (kind === "log" && files[0].size > MOST_LOG_BYTES) {
    throw new Error("This is no video or photograph, and a log may have at most 16 MB.");
  }
  const several = `${files.length} ${kind === "video" ? "videos" : kind}`;
  return newRecording({
    id,
    kind,
    name: files.length > 1 ? several : files[0].name,
    date: dayOf(files[0].lastModified),
    files: files.map(({ name, size }) => ({ name, size })),
  });
}

/**
 * Refuses files that are not those of a recording. A phone that hands a video over again may convert
 * it anew or rename it, so either the name or the size will do.
 * @param {Recording} recording
 * @param {File[]} files in order
 */
export function checkSame({ files: own, name }, files) {
  const isSame = (/** @type {File} */ file, /** @type {number} */ at) =>
    file.name === own[at].name || file.size === own[at].size;
  if (files.length === own.length && files.every(isSame)) return;
  const range = own.length > 1 ? `, from ${own[0].name} to ${own.at(-1)?.name}` : "";
  throw new Error(`That is not what this game was being read from. Choose ${name}${range}.`);
}
