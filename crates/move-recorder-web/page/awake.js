"use strict";
// Keeps the screen awake while the page reads or films, since a phone that locks stops both.

const awake = {
  /** How many things need it. */
  reasons: 0,
  lock: /** @type {Promise<WakeLockSentinel | null> | null} */ (null),
};

async function renewWakeLock() {
  const held = await awake.lock;
  if (awake.reasons === 0) return held?.release();
  if (held?.released === false || document.hidden) return;
  awake.lock = requestWakeLock();
}

async function requestWakeLock() {
  const lock = (await navigator.wakeLock?.request("screen").catch(() => null)) ?? null;
  one(document, "#sleepy").hidden = lock !== null;
  return lock;
}

let renewing = Promise.resolve();

/**
 * Adds a reason to stay awake, or takes one away. WebKit agrees only within a few seconds of a tap,
 * so give the reason before anything that makes the player wait.
 * @param {number} change
 */
function needAwake(change) {
  awake.reasons += change;
  if (awake.reasons === 0) one(document, "#sleepy").hidden = true;
  renewing = renewing.then(renewWakeLock);
}

/**
 * Stays awake until something is done.
 * @param {() => Promise<void>} work
 */
async function whileAwake(work) {
  needAwake(+1);
  try {
    await work();
  } finally {
    needAwake(-1);
  }
}

// A page that is out of sight loses its lock, and one that was refused may get it after a tap.
document.addEventListener("visibilitychange", () => needAwake(0));
addEventListener("click", () => needAwake(0));

worker.addEventListener("message", ({ data }) => data.work && needAwake(data.work));
