// A video file, which the browser decodes. The library says which of its frames it needs.

import { BlobSource, Input, MATROSKA, MP4, QTFF, WEBM } from "mediabunny";
import { plan } from "./library.js";
import { backInSight } from "./presence.js";
import { Reel } from "./reel.js";
import { playingTime } from "./trim.js";

const WHAT_TO_DO =
  "Save it as MP4 with H.264, which an iPhone calls “Most Compatible”, or try another browser.";

/** A decoder that fails is replaced so often at one place, after so many milliseconds. */
const TRIES = 3;
const RETRY_PAUSE = 300;

/** The browser will not decode just now, through no fault of the file. */
export class Interruption extends Error {}

/**
 * Whether an error says that the browser no longer lets the page read a file.
 * @param {unknown} error
 */
export function isGone(error) {
  return error instanceof Error && ["NotReadableError", "NotFoundError"].includes(error.name);
}

export class Video {
  /** Whether some of it is missing, or cannot be decoded. */
  #isDamaged = false;
  /** @type {Reel | null} */
  #open = null;

  /**
   * @param {File} file
   * @param {AbortSignal} signal
   */
  constructor(file, signal) {
    this.file = file;
    this.signal = signal;
    // Other formats, such as playlists, could name more files to fetch.
    const formats = [MP4, QTFF, MATROSKA, WEBM];
    this.input = new Input({ source: new BlobSource(file), formats });
    // This also ends a wait for a decoder that no longer answers.
    signal.addEventListener("abort", () => this.close());
  }

  close() {
    this.#open?.rest();
    this.input.dispose();
  }

  /** When it was filmed, if it says. */
  async made() {
    const tags = await this.input.getMetadataTags().catch(() => null);
    return tags?.date ?? tags?.creationTime ?? null;
  }

  /** Its seconds, if it says. */
  statedLength() {
    return this.input.getDurationFromMetadata().catch(() => null);
  }

  async #track() {
    if (!("VideoDecoder" in self)) {
      throw new Error(
        "This browser cannot decode video. Use a recent Chrome, Safari or Firefox, and an address that begins with https.",
      );
    }
    const track = await this.input.getPrimaryVideoTrack().catch(async () => {
      await this.#checkFile();
      throw new Error(
        "This file is damaged, or is not MP4, MOV, WebM or MKV. Save it as MP4, or give it to the command move-recorder, which reads AVI and most other kinds.",
      );
    });
    if (!track) throw new Error("This file has no pictures.");
    if (await track.canDecode()) return track;
    throw new Error(`This browser cannot decode this video. ${WHAT_TO_DO}`);
  }

  /** Fails if the file has gone. */
  async #checkFile() {
    await this.file.slice(0, 1).arrayBuffer();
  }

  async #reel() {
    const { input } = this;
    const track = await this.#track();
    const { size } = plan(await track.getDisplayWidth(), await track.getDisplayHeight());
    const first = Math.max(0, await track.getFirstTimestamp());
    // A file that is cut still states its whole length, and its last frame may not be found.
    const stated = (await this.statedLength()) ?? 0;
    this.#isDamaged = (await input.computeDuration()) < stated - 1;
    const mayBeTrimmed = [MP4, QTFF].includes(/** @type {typeof MP4} */ (await input.getFormat()));
    const trimmed = mayBeTrimmed ? await playingTime(this.file) : Infinity;
    const end = Math.min(trimmed, (await track.computeDuration()) || stated);
    this.#open = await Reel.of(track, first, end);
    return { reel: this.#open, size };
  }

  /**
   * Decodes a frame, on a new decoder if need be. There is none where the video is damaged.
   * @param {Reel} reel
   * @param {() => Promise<import("mediabunny").VideoSample | null>} decode
   */
  async #patiently(reel, decode) {
    for (let tries = 1; ; tries++) {
      try {
        return await decode();
      } catch (error) {
        reel.rest();
        await new Promise((resolve) => setTimeout(resolve, RETRY_PAUSE));
        await backInSight(this.signal);
        await this.#checkFile();
        if (tries < TRIES) continue;
        if (error instanceof Error && error.name === "QuotaExceededError") throw new Interruption();
        this.#isDamaged = true;
        return null;
      }
    }
  }

  /**
   * Shows a lens the frames that it wants, and yields what each showed.
   * @param {import("./lens.js").Lens} lens
   * @param {{ seconds: number, earlier: number }} from where to begin, and the length of earlier videos
   */
  async *read(lens, from) {
    const { reel, size } = await this.#reel();
    const { eye } = lens;
    let reached = from.seconds;
    const step = (/** @type {import("./lens.js").Look} */ look) => {
      return { look, reached, share: Math.min(1, reached / (reel.last - reel.first) || 0) };
    };
    yield step(eye.beginVideo(size[0], size[1], from.earlier));
    for (let wanted; (wanted = eye.wanted());) {
      const { after, pace } = wanted;
      const sample = await this.#patiently(reel, () =>
        after === null ? reel.frameAt(from.seconds) : reel.frameAfter(after, pace),
      );
      if (!sample) {
        yield step(eye.findNoFrame());
        continue;
      }
      const seconds = sample.timestamp - reel.first;
      reached = Math.max(reached, seconds);
      const draw = (/** @type {OffscreenCanvasRenderingContext2D} */ context) => {
        sample.draw(context, 0, 0, size[0], size[1]);
        sample.close();
      };
      yield step(lens.look({ size, draw }, seconds));
    }
    if (!this.#isDamaged) return;
    const read = `Only its first ${Math.floor(reached)} seconds were read.`;
    throw new Error(`The video is cut or damaged. ${read} Copy it again, if you can.`);
  }
}
