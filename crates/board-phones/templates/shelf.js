// The stills that the desk has not taken yet. The browser stores a copy, so that they outlast a reload.

/**
 * A still has bytes, since WebKit may lose a stored Blob. `taken` is by `Date.now`, and `missed` says that
 * something may have happened unseen before it.
 * @typedef {{ number: number, key: string, taken: number, missed: boolean, bytes: ArrayBuffer }} Still
 */

const MOST_STILLS = 300;
const MOST_BYTES = 50e6;

/** @type {Still[]} */
let shelf = [];

/** The work on the stored copy is done in the order in which it was asked for. */
let storing = Promise.resolve();

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Works on the stored copy, if the browser allows one. Safari cuts a connection that is left open.
 * @param {(store: IDBObjectStore) => Promise<unknown>} work
 */
function inStore(work) {
  const attempt = async () => {
    const opening = indexedDB.open("board-phones");
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore("stills", { keyPath: "number" });
    const database = await outcome(opening);
    try {
      await work(database.transaction("stills", "readwrite").objectStore("stills"));
    } finally {
      database.close();
    }
  };
  storing = storing.then(attempt).catch(console.warn);
  return storing;
}

/** @param {string | undefined} key Stills that were taken under another are of no use. */
function loadShelf(key) {
  return inStore(async (store) => {
    /** @type {Still[]} */
    const stored = await outcome(store.getAll());
    shelf = stored.filter((still) => still.key === key);
  });
}

function clearShelf() {
  shelf = [];
  inStore((store) => outcome(store.clear()));
}

/** @param {Still} still */
function unshelve(still) {
  shelf = shelf.filter((other) => other !== still);
  inStore((store) => outcome(store.delete(still.number)));
}

function isShelfFull() {
  const bytes = shelf.reduce((sum, still) => sum + still.bytes.byteLength, 0);
  return shelf.length >= MOST_STILLS || bytes >= MOST_BYTES;
}

/**
 * Adds a still. On a full shelf it takes the place of the latest, so that the game has one gap and not many.
 * @param {Still} still
 */
function shelve(still) {
  if (isShelfFull()) {
    unshelve(shelf[shelf.length - 1]);
    still.missed = true;
  }
  shelf.push(still);
  inStore((store) => outcome(store.put(still)));
}
