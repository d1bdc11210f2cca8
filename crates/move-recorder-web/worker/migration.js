// Brings what version 1 of the page has stored into today's form.
//
// Its whole frames, which show the room, are dropped. So is any photograph that WebKit has lost. The
// games do not depend on either.

import { Kept, dayOf, newRecording } from "./kept.js";
import { loading } from "./library.js";
import { OpenRecording } from "./open.js";
import * as store from "./store.js";

/**
 * @param {FirstEntry} entry
 * @returns {Promise<Entry>}
 */
async function entryOf(entry) {
  // Another tab may have been quicker.
  if ("log" in entry || !(entry.photograph instanceof Blob)) return /** @type {Entry} */ (entry);
  const { id, number, board } = entry;
  const jpeg = await entry.photograph.arrayBuffer().catch(() => null);
  return { id, number, board, photograph: jpeg && { jpeg, corners: null }, moment: null };
}

/**
 * Each stretch of a game with gaps had a number, and now the game has one. The first name given counts.
 * @param {Recording["details"]} details
 * @param {Summary[]} games
 */
function renumbered(details, games) {
  /** @type {Recording["details"]} */
  const joined = {};
  for (const [old, tags] of Object.entries(details)) {
    let number = Number(old);
    for (const game of games) {
      if (number > game.number) number = Math.max(game.number, number - (game.parts - 1));
    }
    const given = Object.entries(tags).filter(([, value]) => value);
    const texts = given.map(([name, value]) => [name, value.toWellFormed()]);
    joined[number] = { ...Object.fromEntries(texts), ...joined[number] };
  }
  return joined;
}

/**
 * A result that was given while a file was being read cut its game short at that board.
 * @param {Recording["decisions"][0]} entered
 */
function forWholeGame(entered) {
  const { verdict } = /** @type {{ verdict: { result?: { until: number | null } } }} */ (
    entered.decision
  );
  if (verdict.result) verdict.result.until = null;
  return entered;
}

/**
 * A recording in today's form, which takes the place of the old one as soon as it can be stored.
 * @param {FirstRecording} first
 */
export async function migrate({ id, name, kind, isWhole, outline, problems, decisions, details }) {
  const old = /** @type {FirstEntry[]} */ (await store.entries(id));
  const entries = await Promise.all(old.map(entryOf));
  const recording = newRecording({
    ...{ id, name, kind, isWhole, outline, problems },
    date: kind === "camera" ? dayOf(id) : null,
    lastEntry: entries.at(-1)?.number ?? 0,
    decisions: kind === "camera" ? decisions : decisions.map(forWholeGame),
  });
  await loading;
  const open = new OpenRecording(new Kept(recording, entries));
  open.replayAtOnce();
  recording.details = renumbered(details, open.view().games);
  // This is a change even if it has no game.
  open.kept.change((kept) => (kept.version = 2));
  await open.save();
  open.release();
  return open.kept;
}
