// The recording that is open. What goes into the library is stored first, and the page is told after.

import { boardPicture, jpeg, wholePicture } from "./eye.js";
import { call } from "./library.js";
import * as store from "./store.js";

const NOT_KEPT =
  "This browser cannot keep the game, perhaps for lack of space. Download it before you leave the page.";

/** A log is read in pieces of so many bytes, with time between them for the page to be heard. */
const LOG_PIECE = 4096;

export class OpenRecording {
  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.isWorking = false;
    /** @type {number | null} */
    this.progress = null;
    /** @type {number | null} The game that the player has picked. */
    this.game = null;
    /** The number of the last board. */
    this.lastBoard = 0;
    /** A recording is stored only once it has something to lose. */
    this.hasEntries = false;
    this.isLosing = false;
    /** @type {string[]} */
    this.photographs = [];
    /** @type {Grid | null} Where the board is in the last picture. */
    this.grid = null;
    call({ do: "begin" });
    this.applyDecisions();
  }

  release() {
    this.photographs.forEach((address) => URL.revokeObjectURL(address));
  }

  /** @returns {View} */
  view() {
    return call({ do: "view", game: this.game, details: this.recording.details });
  }

  tell() {
    const { recording, isWorking, progress } = this;
    const view = this.view();
    if (this.isLosing) view.problems.unshift(NOT_KEPT);
    postMessage({ id: recording.id, state: { recording, view, isWorking, progress } });
  }

  /** Shows the last picture. */
  preview() {
    const picture = wholePicture().transferToImageBitmap();
    postMessage({ id: this.recording.id, preview: { picture, grid: this.grid } }, [picture]);
  }

  /** @returns {Promise<Preview | null>} */
  async still() {
    const { still } = this.recording;
    return still && { picture: await createImageBitmap(still.picture), grid: still.grid };
  }

  async showStill() {
    const preview = await this.still();
    if (preview) postMessage({ id: this.recording.id, preview }, [preview.picture]);
  }

  async takeStill() {
    this.recording.still = { grid: this.grid, picture: await jpeg(wholePicture()) };
  }

  /**
   * Without storage the work still goes on.
   * @param {Promise<void>} writing
   */
  async stored(writing) {
    await writing.catch(() => (this.isLosing = true));
  }

  async save() {
    if (this.hasEntries) await this.stored(store.putRecording(this.recording));
  }

  /** @param {Entry} entry */
  async keep(entry) {
    if (!this.hasEntries) {
      this.hasEntries = true;
      await this.save();
    }
    await this.stored(store.putEntry(entry));
  }

  /**
   * Records what a look at the last picture has shown.
   * @param {import("./eye.js").Seen} sight
   */
  async see({ boards, trouble, grid }) {
    this.recording.trouble = trouble;
    this.grid = grid;
    if (boards.length === 0 || !grid) return;
    if (!this.hasEntries) await this.takeStill();
    const { id, kind } = this.recording;
    const photograph = await jpeg(boardPicture(grid));
    const frame = kind === "camera" ? await jpeg(wholePicture()) : null;
    for (const board of boards) {
      await this.keep({ id, number: board.number, board, photograph, frame });
      this.addBoard(board, photograph);
    }
  }

  /**
   * @param {{ number: number }} board
   * @param {Blob} photograph
   */
  addBoard(board, photograph) {
    const address = URL.createObjectURL(photograph);
    this.photographs.push(address);
    call({ do: "add", board, photograph: address });
    this.lastBoard = board.number;
  }

  /**
   * Records a log, and yields the share of it that is done.
   * @param {ArrayBuffer} log
   */
  *addLog(log) {
    for (let start = 0; start < log.byteLength; start += LOG_PIECE) {
      call({ do: "read" }, new Uint8Array(log).subarray(start, start + LOG_PIECE));
      yield start / log.byteLength;
    }
    call({ do: "read" });
  }

  applyDecisions() {
    call({ do: "decide", decisions: this.recording.decisions.map(({ decision }) => decision) });
  }

  /** @param {Recording["decisions"]} decisions */
  async setDecisions(decisions) {
    this.recording.decisions = decisions;
    await this.save();
    this.applyDecisions();
    this.tell();
  }

  /**
   * The decisions, less one.
   * @param {object} unwanted
   */
  decisionsWithout(unwanted) {
    const text = JSON.stringify(unwanted);
    return this.recording.decisions.filter(({ decision }) => JSON.stringify(decision) !== text);
  }
}
