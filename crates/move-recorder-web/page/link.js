"use strict";
// The line to the worker, which does all the work.

const worker = new Worker("worker.js");

/**
 * The questions that wait for an answer. The worker answers in order.
 * @type {{ resolve(value: any): void, reject(error: Error): void }[]}
 */
const waiting = [];

/**
 * Asks the worker for something, and waits until it is done.
 * @template {keyof Commands} Name
 * @param {Name} name
 * @param {Parameters<Commands[Name]>} values
 * @returns {Promise<Awaited<ReturnType<Commands[Name]>>>}
 */
function ask(name, ...values) {
  const pictures = [...values].filter((value) => value instanceof ImageBitmap);
  worker.postMessage({ name, values }, pictures);
  return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
}

worker.addEventListener("message", ({ data }) => {
  if ("value" in data) waiting.shift()?.resolve(data.value);
  if ("error" in data) waiting.shift()?.reject(new Error(data.error));
});

/**
 * Says at the top of the page what has gone wrong, or nothing.
 * @param {string} text
 */
function complain(text) {
  const line = one(document, "#mistake");
  line.textContent = text;
  line.hidden = !text;
  if (text) line.scrollIntoView({ block: "nearest" });
}

worker.onerror = () =>
  complain("The recorder cannot start. Reload the page, or update your browser if it is old.");

/** @param {unknown} error */
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

addEventListener("unhandledrejection", ({ reason }) => complain(messageOf(reason)));

document.addEventListener("visibilitychange", () => ask("setHidden", document.hidden));
