// Pictures going into a recording, from files or from the camera.

import { Lens } from "./lens.js";

export class Feed {
  /** @type {Grid | null} Where the board is in the last picture. */
  grid = null;

  /**
   * @param {import("./open.js").OpenRecording} open
   * @param {Outline | null} corners where the board was found in the first picture, if it has been read before
   */
  constructor(open, corners) {
    const { outline } = open.recording;
    const marked = outline && open.kept.entries.length === 0 ? { marked: outline } : "unknown";
    this.open = open;
    this.lens = new Lens(corners ? { found: corners } : marked, open.kept.entries);
  }

  /**
   * Goes on with the board in another place.
   * @param {Outline | null} outline
   */
  mark(outline) {
    this.close();
    this.lens = new Lens(outline ? { marked: outline } : "unknown", this.open.kept.entries);
  }

  close() {
    this.lens.eye.free();
  }

  /**
   * Records what a look has shown, and notes the last picture that is kept.
   * @param {import("./lens.js").Look} look
   * @param {{ file: number, earlier: number } | null} place where it is in the files, if it is from one
   */
  async take({ boards, trouble, grid }, place) {
    const { open } = this;
    const { id, kind } = open.recording;
    open.trouble = trouble;
    this.grid = grid;
    if (grid && !trouble && !open.still?.grid) this.takeStill();
    for (const board of boards) {
      const seconds = place && kind === "video" ? (board.seconds ?? 0) - place.earlier : null;
      // Only a video's earlier pictures are still there.
      const isThere = board.sighting && (seconds !== null || board === boards.at(-1));
      const cut = isThere ? await this.lens.photograph(seconds) : null;
      const moment = place && { file: place.file, seconds };
      open.add({ id, number: board.number, board, photograph: cut?.kept ?? null, moment });
      if (!place || !board.sighting) continue;
      open.kept.set({
        reached: { ...place, seconds: seconds ?? 0, corners: cut?.corners ?? null },
      });
    }
  }

  /**
   * Says that for a time there were no pictures, so that a gap is expected.
   * @param {number | null} seconds
   */
  async interrupt(seconds) {
    await this.take(this.lens.eye.interrupt(seconds), null);
  }

  takeStill() {
    this.open.still = { picture: this.lens.whole(), grid: this.open.trouble ? null : this.grid };
  }

  preview() {
    if (this.open.isShown)
      this.open.preview(this.lens.whole(), this.open.trouble ? null : this.grid);
  }
}
