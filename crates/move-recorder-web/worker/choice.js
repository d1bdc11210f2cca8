// What the files are that the player has chosen.

import { dayOf, newRecording } from "./kept.js";
import { arrange, contentOf, timeOfPhotograph } from "./library.js";
import { Video } from "./video.js";

const MOST_LOG_BYTES = 16 << 20;
/** Cameras write a photograph's EXIF within so many bytes. */
const HEAD_BYTES = 256 << 10;

/**
 * What the library needs to know to put a file in its place.
 * @param {File} file
 * @returns {Promise<import("../generated/recorder").Chosen>}
 */
async function describe(file) {
  const { name, type, lastModified: saved } = file;
  if (type.startsWith("audio/")) throw new Error(`${name} is sound, and has no pictures.`);
  const content = contentOf(name, type);
  let taken = null;
  let duration = null;
  if (content === "photographs") {
    const time = timeOfPhotograph(new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer()));
    if (time) taken = Date.parse(time);
  } else if (content === "video") {
    const video = new Video(file, new AbortController().signal);
    taken = (await video.made())?.getTime() ?? null;
    duration = await video.statedLength();
    video.close();
  }
  return { name, content, taken, saved, duration };
}

/**
 * The recording that some files make, if they can be one, and those that it is read from, in order.
 * @param {number} id
 * @param {File[]} chosen
 */
export async function recordingOf(id, chosen) {
  const known = [];
  for (const file of chosen) known.push(await describe(file));
  const { order, isDated, remarks } = arrange(known);
  const isLog = order.length === 0 && chosen.length === 1;
  const kind = isLog ? "log" : known[order[0]]?.content;
  const isMixed = known.some(({ content }, at) => {
    return content !== kind && (content === "log" || order.includes(at));
  });
  if (!kind || kind === "companion" || (isMixed && !isLog)) {
    throw new Error("Choose only videos, or only photographs, or one log.");
  }
  if (isLog && chosen[0].size > MOST_LOG_BYTES) {
    throw new Error("This is no video or photograph, and a log may have at most 16 MB.");
  }
  const files = isLog ? chosen : order.map((at) => chosen[at]);
  const { taken, saved } = known[order[0] ?? 0];
  const several = `${files.length} ${kind === "video" ? "videos" : kind}`;
  const recording = newRecording({
    id,
    kind,
    name: files.length > 1 ? several : files[0].name,
    date: dayOf(isDated && taken ? taken : saved),
    files: files.map(({ name, size }) => ({ name, size })),
    remarks: isLog ? [] : remarks,
  });
  return { recording, files };
}

/**
 * Whether some files are surely those of a recording, and no more.
 * @param {Recording} recording
 * @param {File[]} chosen
 */
export function isReadFrom({ files }, chosen) {
  const isChosen = (/** @type {Recording["files"][0]} */ own) =>
    chosen.some(({ name, size }) => name === own.name && size === own.size);
  return files.length === chosen.length && files.every(isChosen);
}

/**
 * The files of a recording among some that are chosen again. A phone that hands a video over again may
 * convert it anew or rename it, so either the name or the size will do.
 * @param {Recording} recording
 * @param {File[]} chosen
 */
export function findSame({ files: own, name }, chosen) {
  const left = new Set(chosen);
  return own.map((wanted) => {
    const named = [...left].filter((file) => file.name === wanted.name);
    const hasSize = (/** @type {File} */ file) => file.size === wanted.size;
    const same = named.find(hasSize) ?? named[0] ?? [...left].find(hasSize);
    if (left.delete(same)) return same;
    const range = own.length > 1 ? `, from ${own[0].name} to ${own.at(-1)?.name}` : "";
    throw new Error(`That is not what this game was being read from. Choose ${name}${range}.`);
  });
}
