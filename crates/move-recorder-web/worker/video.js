// The frames of a video file, which the browser decodes.

import { BlobSource, Input, MATROSKA, MP4, QTFF, VideoSampleSink, WEBM } from "mediabunny";
import { call } from "./library.js";

const WHAT_TO_DO =
  "Save it as MP4 with H.264, which an iPhone calls “Most Compatible”, or try another browser.";

/** @param {Input} input */
async function trackOf(input) {
  if (!("VideoDecoder" in self)) {
    throw new Error(
      "This browser cannot decode video. Use a recent Chrome, Safari or Firefox, and an address that begins with https.",
    );
  }
  const track = await input.getPrimaryVideoTrack().catch(() => null);
  if (!track)
    throw new Error(`This file is damaged, or of a kind that cannot be read. ${WHAT_TO_DO}`);
  if (!(await track.canDecode()))
    throw new Error(`This browser cannot decode this video. ${WHAT_TO_DO}`);
  return track;
}

/**
 * The frames that the library needs, upright and evenly spaced.
 * @param {File} file
 * @returns {AsyncGenerator<import("./eye.js").Picture & { seconds: number, progress: number }>}
 */
export async function* framesOf(file) {
  // Other formats, such as playlists, could name more files to fetch.
  const input = new Input({ source: new BlobSource(file), formats: [MP4, QTFF, MATROSKA, WEBM] });
  try {
    const track = await trackOf(input);
    const whole = [await track.getDisplayWidth(), await track.getDisplayHeight()];
    const { size, rate } = call({ do: "plan", size: whole });
    const first = Math.max(0, await track.getFirstTimestamp());
    // A file that is cut still states its whole length, and its last frame may not be found.
    const stated = (await input.getDurationFromMetadata()) ?? 0;
    const isCut = (await input.computeDuration()) < stated - 1;
    const end = (await track.computeDuration()) || stated;
    const count = Math.max(1, Math.round((end - first) * rate));
    // As the command does, take the last frame that is nearer to a moment than to the next.
    const moments = function* () {
      for (let index = 0; index < count; index++) yield first + (index + 0.499) / rate;
    };
    let index = 0;
    try {
      for await (const sample of new VideoSampleSink(track).samplesAtTimestamps(moments())) {
        if (!sample) throw new Error("a frame is missing");
        try {
          yield {
            size,
            draw: (context) => sample.draw(context, 0, 0, size[0], size[1]),
            seconds: index / rate,
            progress: index / count,
          };
        } finally {
          sample.close();
        }
        index++;
      }
      if (isCut) throw new Error("the end is missing");
    } catch (cause) {
      const read = `Only its first ${Math.floor(index / rate)} seconds were read.`;
      throw new Error(`The video is cut or damaged. ${read} Copy it again, if you can.`, { cause });
    }
  } finally {
    input.dispose();
  }
}
