// The recordings of this device, and which of them are open: the one on the page, and any being read.

import { Kept } from "./kept.js";
import { migrate } from "./migration.js";
import { isClaimed } from "./claim.js";
import { OpenRecording, playersOf } from "./open.js";
import * as store from "./store.js";

/** @type {Map<number, OpenRecording>} */
const opened = new Map();
/** @type {Map<number, Pick<OpenRecording, "files" | "still">>} What is at hand until the page is left. */
const atHand = new Map();

export function shown() {
  const open = [...opened.values()].find(({ isShown }) => isShown);
  if (!open) throw new Error("No recording is open.");
  return open;
}

/** All that are kept, the earliest first. */
async function stored() {
  const recordings = [];
  for (const found of await store.recordings().catch(() => [])) {
    recordings.push(found.version === 2 ? found : (await migrate(found)).recording);
  }
  return recordings;
}

export async function list() {
  const all = new Map((await stored()).map((recording) => [recording.id, recording]));
  for (const [id, { recording }] of opened) all.set(id, recording);
  return [...all].map(([id, recording]) => ({
    recording,
    isWorking: opened.get(id)?.isWorking ?? false,
  }));
}

/**
 * Whether a recording has a game or a position, or may yet have.
 * @param {Recording} recording
 */
function isWorthKeeping({ games, position, isWhole, kind, decisions }) {
  const isUnfinished = !isWhole && kind !== "camera";
  const isDiscarded = decisions.some(({ decision }) => decision.verdict === "discard");
  return (
    games.length > 0 || position !== null || isUnfinished || (decisions.length > 0 && !isDiscarded)
  );
}

/** Takes the open recording off the page. Its files are read on, but its camera is not. */
export async function leave() {
  for (const [id, open] of opened) {
    if (open.recording.kind === "camera" || open.recording.kind === "log") await open.stop();
    open.isShown = false;
    if (open.isWorking) continue;
    await open.save();
    if (!isWorthKeeping(open.recording) && !(await isClaimed(id))) await open.kept.forget();
    // What could not be stored stays in memory, where it can still be downloaded.
    else if (open.kept.isFailing) continue;
    atHand.set(id, { files: open.files, still: open.still });
    open.release();
    opened.delete(id);
  }
}

export async function refresh() {
  for (const open of opened.values()) await open.publish();
}

/** @param {Kept} kept */
async function add(kept) {
  const { id } = kept.recording;
  const open = Object.assign(new OpenRecording(kept), atHand.get(id));
  const last = (await stored()).findLast((other) => other.id < id && other.games.length > 0);
  open.earlierPlayers = playersOf(last?.details[last.games[last.games.length - 1].number]);
  opened.set(id, open);
  return open;
}

/**
 * Opens a recording, unless it is open. Its games have then yet to be replayed.
 * @param {number} id
 */
export async function find(id) {
  const open = opened.get(id);
  if (open) return { open, isNew: false };
  const found = await store.recording(id);
  if (!found) throw new Error("That game is not kept on this device.");
  const kept =
    found.version === 2 ? new Kept(found, await store.entries(id)) : await migrate(found);
  return { open: await add(kept), isNew: true };
}

/**
 * Puts a new recording on the page.
 * @param {Recording} recording
 */
export async function begin(recording) {
  await leave();
  return Object.assign(await add(new Kept(recording, [])), { isShown: true });
}

/**
 * Deletes one game with its names and photographs, or a whole recording.
 * @param {number} id
 * @param {number | null} number
 */
export async function forget(id, number) {
  const { open, isNew } = await find(id);
  const { kept } = open;
  const { games } = kept.recording;
  // The list may be older than what has been recorded or deleted since.
  const game = games.find((each) => each.number === number);
  if (games.every((each) => each === game)) {
    await open.stop();
    await kept.forget();
    open.release();
    opened.delete(id);
    atHand.delete(id);
    return;
  }
  if (isNew) open.replayAtOnce();
  if (!game) return;
  const decision = open.recorder.consider(`${game.number}:drop`);
  const words = `Game ${game.number} was deleted`;
  kept.change((recording) => {
    recording.decisions = recording.decisions.filter((other) => other.words !== words);
    recording.decisions.push({ decision, words, game: game.number });
    delete recording.details[game.number];
  });
  const [first, last] = game.boards;
  for (const entry of kept.entries) {
    if ("board" in entry && first <= entry.number && entry.number <= last)
      kept.dropPhotograph(entry);
  }
  await open.publish();
}
