// Whether the page is out of sight. A browser then takes its video decoders away.

let isHidden = false;
const changes = new EventTarget();

/** @param {boolean} value */
export function setHidden(value) {
  isHidden = value;
  changes.dispatchEvent(new Event("change"));
}

/**
 * Waits until the page is in sight, or the work is stopped.
 * @param {AbortSignal} signal
 */
export async function backInSight(signal) {
  while (isHidden && !signal.aborted) {
    await new Promise((resolve) => {
      changes.addEventListener("change", resolve, { once: true });
      signal.addEventListener("abort", resolve, { once: true });
    });
  }
  signal.throwIfAborted();
}
