// The worker. It does what the page asks for, one thing at a time, while long work runs beside that.

import { look, pictureOf, wholePicture } from "./eye.js";
import { READERS, kindOf } from "./files.js";
import { finish, startJob, stopJob } from "./job.js";
import { call, loadLibrary } from "./library.js";
import { OpenRecording } from "./open.js";
import * as store from "./store.js";

/** @type {OpenRecording | null} */
let current = null;

function opened() {
  if (!current) throw new Error("No recording is open.");
  return current;
}

async function stop() {
  await stopJob();
  if (!current?.isWorking) return;
  if (!current.hasEntries && current.recording.trouble) await current.takeStill();
  await finish(current);
}

/** @param {Recording} recording */
async function switchTo(recording) {
  await stop();
  current?.release();
  current = new OpenRecording(recording);
  return current;
}

/**
 * A new recording. Another try with new corners leaves the last one as it is, and takes its names.
 * @param {number} id
 * @param {Recording["kind"]} kind
 * @param {string} name
 * @param {Place[] | null} outline
 */
function begin(id, kind, name, outline) {
  const details = outline ? opened().recording.details : {};
  const nothingYet = { isWhole: false, still: null, trouble: null, problems: [], decisions: [] };
  return switchTo({ version: 1, id, name, kind, outline, details, ...nothingYet });
}

/**
 * Opens a recording with the boards that are stored. A log is returned, and not yet read.
 * @param {Recording} recording
 */
async function load(recording) {
  const entries = await store.entries(recording.id);
  const open = await switchTo(recording);
  open.hasEntries = entries.length > 0;
  for (const entry of entries) {
    if ("board" in entry) open.addBoard(entry.board, entry.photograph);
  }
  return { open, entries };
}

/** @type {Commands} */
const commands = {
  list: () => store.recordings().catch(() => []),
  forget: store.forget,
  stop,

  async open(id) {
    await stop();
    const recording = (await store.recordings()).find((each) => each.id === id);
    if (!recording) throw new Error("That recording is not kept on this device.");
    const { open, entries } = await load(recording);
    const [first] = entries;
    if (first && "log" in first) startJob(open, open.addLog(first.log));
    else await finish(open);
  },

  async read(id, files, outline) {
    const kind = kindOf(files);
    const name = files.length > 1 ? `${files.length} photographs` : files[0].name;
    const open = await begin(id, kind, name, outline);
    call({ do: "watch", outline, after: 0 });
    startJob(open, READERS[kind](open, files));
  },

  async film(id, outline) {
    const open = await begin(id, "camera", "Camera", outline);
    call({ do: "watch", outline, after: 0 });
    open.isWorking = true;
  },

  // The library learns a board from the game on it, so it is shown the stored frames again.
  async resume() {
    const { open, entries } = await load(opened().recording);
    call({ do: "watch", outline: open.recording.outline, after: open.lastBoard });
    open.isWorking = true;
    open.recording.trouble = "no-board";
    open.tell();
    for (const entry of entries) {
      const frame = "frame" in entry && entry.frame;
      if (frame) look(pictureOf(await createImageBitmap(frame)), "photograph");
    }
  },

  async frame(picture, time) {
    const open = opened();
    if (!open.isWorking || open.recording.kind !== "camera") return picture.close();
    const { size } = call({ do: "plan", size: [picture.width, picture.height] });
    const seconds = (time - open.recording.id) / 1000;
    const sight = look(pictureOf(picture, size), { frame: seconds });
    const isNews = sight.boards.length > 0 || sight.trouble !== open.recording.trouble;
    await open.see(sight);
    open.preview();
    if (isNews) open.tell();
  },

  async still() {
    const open = opened();
    if (!open.isWorking || open.recording.kind !== "camera") return open.still();
    return { picture: wholePicture().transferToImageBitmap(), grid: open.grid };
  },

  async show(game) {
    opened().game = game;
    opened().tell();
  },

  async correct(fix, words) {
    const decision = call({ do: "consider", fix });
    await opened().setDecisions([...opened().decisionsWithout(decision), { decision, words }]);
  },

  undo: (decision) => opened().setDecisions(opened().decisionsWithout(decision)),

  async describe(game, tags) {
    const open = opened();
    open.recording.details[game] = tags;
    await open.save();
    open.tell();
  },
};

const loading = loadLibrary();
let queue = Promise.resolve();

onmessage = ({ data: { name, values } }) => {
  const command = /** @type {(...values: unknown[]) => unknown} */ (
    commands[/** @type {keyof Commands} */ (name)]
  );
  queue = queue
    .then(() => loading)
    .then(() => command(...values))
    .then(
      (value) => postMessage({ value }),
      (error) => postMessage({ error: error.message }),
    );
};
