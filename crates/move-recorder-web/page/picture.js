"use strict";
// A picture with lines drawn over it.

/**
 * @param {HTMLElement} frame
 * @param {ImageBitmap} picture It is used up.
 */
function drawPicture(frame, picture) {
  const canvas = /** @type {HTMLCanvasElement} */ (one(frame, "canvas"));
  canvas.width = picture.width;
  canvas.height = picture.height;
  canvas.getContext("2d")?.drawImage(picture, 0, 0);
  picture.close();
}

/**
 * @param {HTMLElement} frame
 * @param {Outline[]} lines
 */
function drawLines(frame, lines) {
  const path = lines.map((places) => `M${places.join(" ")}`).join("");
  frame.querySelector("path")?.setAttribute("d", path);
}

/** @param {Preview} preview */
function showPreview({ picture, grid }) {
  const frame = one(document, "#seen .picture");
  drawPicture(frame, picture);
  drawLines(frame, grid?.lines ?? []);
  frame.hidden = false;
}
