// Shows pictures to the library, and cuts out what people need to see of them.

import { call } from "./library.js";

/**
 * @typedef {{ size: number[], draw(context: OffscreenCanvasRenderingContext2D): void }} Picture
 * @typedef {"photograph" | "last-frame" | { frame: number }} Moment
 * @typedef {{ boards: { number: number }[], trouble: Trouble | null, grid: Grid | null }} Seen
 */

/** The longest sides, in pixels, of a picture that is shown and of the board on a card. */
const SHOWN_SIDE = 1280;
const CARD_SIDE = 560;

/** It holds the picture that was last looked at. */
const canvas = new OffscreenCanvas(1, 1);

/**
 * @param {ImageBitmap} bitmap
 * @param {number[]} size
 * @returns {Picture}
 */
export function pictureOf(bitmap, size = [bitmap.width, bitmap.height]) {
  const draw = (/** @type {OffscreenCanvasRenderingContext2D} */ context) => {
    context.drawImage(bitmap, 0, 0, size[0], size[1]);
    bitmap.close();
  };
  return { size, draw };
}

/**
 * @param {Picture | null} picture With none, the last is looked at again.
 * @param {Moment} moment
 * @returns {Seen}
 */
export function look(picture, moment) {
  const context = canvas.getContext("2d", { willReadFrequently: true, alpha: false });
  if (!context) throw new Error("This browser cannot draw pictures. Update it.");
  if (picture) {
    const [width, height] = picture.size;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    picture.draw(context);
  }
  const { width, height } = canvas;
  const { data } = context.getImageData(0, 0, width, height);
  return call({ do: "look", size: [width, height], moment }, data);
}

/**
 * A part of the last picture, shrunk if need be.
 * @param {number[]} part its left, top, width and height
 * @param {number} longestSide
 */
function copy([left, top, width, height], longestSide) {
  const scale = Math.min(1, longestSide / Math.max(width, height));
  const small = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  const context = small.getContext("2d", { willReadFrequently: true });
  context?.drawImage(canvas, left, top, width, height, 0, 0, small.width, small.height);
  return small;
}

/** The last picture, at a size to show. */
export function wholePicture() {
  return copy([0, 0, canvas.width, canvas.height], SHOWN_SIDE);
}

/**
 * The board in the last picture.
 * @param {Grid} grid
 */
export function boardPicture(grid) {
  return copy(grid.surroundings, CARD_SIDE);
}

/** @param {OffscreenCanvas} picture */
export function jpeg(picture) {
  return picture.convertToBlob({ type: "image/jpeg", quality: 0.85 });
}
