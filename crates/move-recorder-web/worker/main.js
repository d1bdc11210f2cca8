// The worker. It does what the page asks for, one thing at a time, while long work runs beside that.

import { findSame, isReadFrom, recordingOf } from "./choice.js";
import { readAgain, startReading } from "./files.js";
import { dayOf, newRecording } from "./kept.js";
import { checkOutline, loading, mend, play } from "./library.js";
import { markLive, startFilming, takeFrame } from "./live.js";
import { setHidden } from "./presence.js";
import * as shelf from "./shelf.js";

/**
 * Makes a change to the open recording that the player has asked for.
 * @param {import("./kept.js").Change} change
 */
async function edit(change) {
  const open = shelf.shown();
  open.kept.change(change);
  await open.publish();
}

/**
 * @param {Recording} recording
 * @param {Decision} unwanted
 */
function withdraw(recording, unwanted) {
  const text = JSON.stringify(unwanted);
  recording.decisions = recording.decisions.filter(
    ({ decision }) => JSON.stringify(decision) !== text,
  );
}

/** @type {Commands} */
const commands = {
  async list() {
    await shelf.leave();
    return shelf.list();
  },

  async unfinished(chosen) {
    const isIt = (/** @type {Recording} */ recording) =>
      !recording.isWhole && isReadFrom(recording, chosen);
    return (await shelf.list()).map(({ recording }) => recording).findLast(isIt)?.id ?? null;
  },

  forget: shelf.forget,
  mend: async (diagram, mending) => mend(diagram, mending),
  play: async (fen, sans) => play(fen, sans),
  frame: takeFrame,
  stop: () => shelf.shown().stop(),

  async setHidden(isHidden) {
    setHidden(isHidden);
    // Another tab may have changed it, and what could not be stored gets another try.
    if (!isHidden) await shelf.refresh();
  },

  async open(id, game) {
    await shelf.leave();
    const { open, isNew } = await shelf.find(id);
    open.isShown = true;
    open.game = game ?? (open.recording.kind === "camera" ? null : 1);
    if (isNew && open.recording.kind === "log") return startReading(open);
    if (isNew) open.replayAtOnce();
    await open.publish();
  },

  async read(id, chosen) {
    const { recording, files } = await recordingOf(id, chosen);
    const open = await shelf.begin(recording);
    open.files = files;
    open.game = 1;
    if (open.recording.kind === "log") {
      open.kept.add({ id, number: 0, log: await files[0].arrayBuffer() });
    }
    await startReading(open);
  },

  async film(id) {
    const recording = newRecording({ id, name: "Camera", kind: "camera", date: dayOf(id) });
    await startFilming(await shelf.begin(recording));
  },

  async resume(chosen) {
    const open = shelf.shown();
    if (open.isWorking) return;
    if (open.recording.kind === "camera") {
      open.game = null;
      return startFilming(open);
    }
    if (chosen) open.files = findSame(open.recording, chosen);
    const isDone = open.recording.isWhole && open.recording.kind !== "log";
    await (isDone ? open.publish() : startReading(open));
  },

  async still() {
    const { still } = shelf.shown();
    return still && { picture: await createImageBitmap(still.picture), grid: still.grid };
  },

  async mark(outline) {
    if (outline) checkOutline(outline);
    const open = shelf.shown();
    if (open.recording.kind === "camera") markLive(outline);
    else await readAgain(open, outline);
  },

  async show(game) {
    const open = shelf.shown();
    open.game = game;
    open.tell(open.view());
  },

  async shot(game, number, squares) {
    const { kept, recorder, recording, files } = shelf.shown();
    const boards = kept.entries.filter((entry) => "board" in entry);
    const entry = boards.findLast((each) =>
      number === null ? each.photograph : each.number === number,
    );
    if (!entry?.photograph) return null;
    const { photograph, moment } = entry;
    const { corners } = photograph;
    return {
      jpeg: new Blob([photograph.jpeg], { type: "image/jpeg" }),
      squares: corners ? recorder.locate(game, entry.number, corners, squares) : [],
      moment: moment && {
        name: recording.files[moment.file].name,
        seconds: moment.seconds,
        video: files?.[moment.file] ?? null,
      },
    };
  },

  async correct(fix, words) {
    const open = shelf.shown();
    const decision = open.recorder.consider(fix);
    const game = parseInt(fix);
    await edit((recording) => {
      withdraw(recording, decision);
      recording.decisions.push({ decision, words, game });
    });
    return open.recorder.stepAfter(game, decision) ?? null;
  },

  undo: (decision) => edit((recording) => withdraw(recording, decision)),

  describe(game, tags) {
    // A box that is full may have cut a character in half.
    const texts = Object.entries(tags).map(([name, value]) => [name, value.toWellFormed()]);
    return edit(
      ({ details }) => (details[game] = { ...details[game], ...Object.fromEntries(texts) }),
    );
  },

  async setStart(fen) {
    if (fen) play(fen, []);
    await edit((recording) => (recording.start = fen));
  },

  async mendPosition(mending) {
    const open = shelf.shown();
    await open.kept.sync();
    const position = open.recording.position && mend(open.recording.position, mending);
    await edit((recording) => (recording.position = position));
  },
};

/** These need no library, so the first screen does not wait for that to load. */
const AT_ONCE = ["list", "unfinished", "setHidden"];
let queue = Promise.resolve();

onmessage = ({ data: { name, values } }) => {
  const command = /** @type {(...values: unknown[]) => unknown} */ (
    commands[/** @type {keyof Commands} */ (name)]
  );
  queue = queue
    .then(() => (AT_ONCE.includes(name) ? undefined : loading))
    .then(() => command(...values))
    .then(
      (value) => postMessage({ value }),
      (error) => postMessage({ error: error.message }),
    );
};
