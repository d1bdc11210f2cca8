// Only one tab at a time may add to a recording. A page that is not served securely has no locks.

/** A page that has just been reloaded gets so many milliseconds to let go. */
const PATIENCE = 1500;

/** @param {number} id */
const nameOf = (id) => `recording ${id}`;

/**
 * @param {number} id
 * @returns {Promise<() => void>} what lets go of it
 */
export function claim(id) {
  return new Promise((resolve, reject) => {
    if (!navigator.locks) return resolve(() => {});
    const hold = () => new Promise((release) => resolve(() => release(null)));
    navigator.locks
      .request(nameOf(id), { signal: AbortSignal.timeout(PATIENCE) }, hold)
      .catch(() => reject(new Error("Another tab is recording this game. Go on there.")));
  });
}

/** @param {number} id */
export async function isClaimed(id) {
  const locks = await navigator.locks?.query();
  return locks?.held?.some(({ name }) => name === nameOf(id)) ?? false;
}
