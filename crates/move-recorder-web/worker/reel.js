// The frames of a video's track, of which only those are decoded that are asked for. Times count from its start.

import { EncodedPacketSink, VideoSampleSink } from "mediabunny";

/**
 * @typedef {import("mediabunny").VideoSample} Sample
 * @typedef {import("mediabunny").InputVideoTrack} Track
 */

/** Key frames that are more seconds apart than this are too few, and a frame is given for each second. */
const LONGEST_STRIDE = 2.2;
/** The seconds from one frame to the next at each pace, less a little. */
const STEPS = { "key-frames": 0.95, tenths: 0.095, "every-frame": 0.002 };
/** Times that are closer than this are those of one frame. */
const INSTANT = 0.001;

/** One decoder's way through the video. It only goes forward. */
class Run {
  /** The time of the last frame that it has passed. */
  position = -Infinity;

  /** @param {AsyncGenerator<Sample | null, void>} samples */
  constructor(samples) {
    this.samples = samples;
  }

  /** @param {number} timestamp */
  async from(timestamp) {
    for (;;) {
      const { value: sample } = await this.samples.next();
      if (!sample) throw new Error("a frame is missing");
      this.position = sample.timestamp;
      if (sample.timestamp > timestamp - INSTANT) return sample;
      sample.close();
    }
  }
}

export class Reel {
  /**
   * Key frames have a run, and so has each kind of look between them. So a close look that goes back
   * does not make the one that strides ahead begin again.
   * @type {Map<"keys" | "strides" | "close", Run>}
   */
  #runs = new Map();

  /**
   * @param {Track} track
   * @param {number} first the timestamp of its start
   * @param {number} last that of its last frame
   * @param {number[]} keys those of its key frames
   */
  constructor(track, first, last, keys) {
    this.sink = new VideoSampleSink(track);
    this.first = first;
    this.last = last;
    this.keys = keys;
    /** @type {number[]} Those that come soon enough after the one before, but no sooner than is of use. */
    this.strides = [];
    for (const [at, key] of keys.entries()) {
      const isNear = key - (keys[at - 1] ?? key) <= LONGEST_STRIDE;
      const isDue = key - (this.strides.at(-1) ?? first) >= STEPS["key-frames"];
      if (isNear && isDue) this.strides.push(key);
    }
  }

  /**
   * @param {Track} track
   * @param {number} first
   * @param {number} end the timestamp at which it stops playing
   */
  static async of(track, first, end) {
    const packets = new EncodedPacketSink(track);
    const options = { metadataOnly: true };
    const last = (await packets.getPacket(end - INSTANT, options))?.timestamp ?? end;
    const keys = [];
    let key = await packets.getFirstPacket(options);
    for (; key && key.timestamp <= last; key = await packets.getNextKeyPacket(key, options)) {
      keys.push(key.timestamp);
    }
    return new Reel(track, first, last, keys);
  }

  /** Lets go of the decoders. New ones are made as they are needed. */
  rest() {
    for (const run of this.#runs.values()) run.samples.return();
    this.#runs.clear();
  }

  /**
   * The frame that comes after a time at some pace, unless the video has ended. The caller closes it.
   * @param {number} seconds
   * @param {import("../generated/recorder").Pace} pace
   */
  async frameAfter(seconds, pace) {
    const after = this.first + seconds;
    if (after > this.last - INSTANT) return null;
    const next = Math.min(this.last, after + STEPS[pace]);
    if (pace !== "key-frames") return this.#forward("close", next);
    const key = this.strides.find((each) => each > after + INSTANT);
    return key !== undefined && key - after <= LONGEST_STRIDE
      ? this.#keyFrame(key)
      : this.#forward("strides", next);
  }

  /** @param {number} seconds */
  frameAt(seconds) {
    return this.#forward("close", Math.min(this.last, this.first + seconds));
  }

  /** @param {number} key */
  #keyFrame(key) {
    const run = this.#runs.get("keys");
    if (run && run.position < key - INSTANT) return run.from(key);
    const rest = this.strides.filter((each) => each >= key);
    return this.#begin("keys", this.sink.samplesAtTimestamps(rest)).from(key);
  }

  /**
   * @param {"strides" | "close"} name
   * @param {number} timestamp
   */
  #forward(name, timestamp) {
    const run = this.#runs.get(name);
    const key = this.keys.findLast((each) => each <= timestamp) ?? this.first;
    const canGoOn =
      run && run.position < timestamp - INSTANT && run.position > key - STEPS["key-frames"];
    return (canGoOn ? run : this.#begin(name, this.sink.samples(timestamp))).from(timestamp);
  }

  /**
   * @param {"keys" | "strides" | "close"} name
   * @param {AsyncGenerator<Sample | null, void>} samples
   */
  #begin(name, samples) {
    this.#runs.get(name)?.samples.return();
    const run = new Run(samples);
    this.#runs.set(name, run);
    return run;
  }
}
