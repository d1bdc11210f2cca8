// The browser's database. A board is written once, when it is seen.

import { openDB } from "idb";

/** @typedef {import("idb").IDBPDatabase} Database */

/** @type {Promise<Database> | null} */
let connection = null;

function connect() {
  return (connection ??= openDB("move-recorder", 1, {
    upgrade(empty) {
      empty.createObjectStore("recordings", { keyPath: "id" });
      empty.createObjectStore("entries", { keyPath: ["id", "number"] });
    },
  }));
}

/**
 * Safari cuts the connection of a tab that is out of sight, so what fails is tried on a new one.
 * @template T
 * @param {(database: Database) => Promise<T>} use
 */
async function withDatabase(use) {
  try {
    return await use(await connect());
  } catch {
    connection?.then((database) => database.close()).catch(() => {});
    connection = null;
    return use(await connect());
  }
}

/** @param {number} id */
const entriesOf = (id) => IDBKeyRange.bound([id, 0], [id, Infinity]);

/** @returns {Promise<(Recording | FirstRecording)[]>} */
export function recordings() {
  return withDatabase((database) => database.getAll("recordings"));
}

/**
 * @param {number} id
 * @returns {Promise<Recording | FirstRecording | undefined>}
 */
export function recording(id) {
  return withDatabase((database) => database.get("recordings", id));
}

/**
 * @template {Entry | FirstEntry} [Form=Entry]
 * @param {number} id
 * @returns {Promise<Form[]>}
 */
export function entries(id) {
  return withDatabase((database) => database.getAll("entries", entriesOf(id)));
}

/**
 * Changes a recording as it is stored now, which another tab may have changed. All is written or nothing.
 * @param {number} id
 * @param {(stored: Recording | FirstRecording | undefined) =>
 *   { recording: Recording, entries: Entry[], areAll: boolean }} change
 *   If the entries `areAll`, no other stays.
 */
export function update(id, change) {
  return withDatabase(async (database) => {
    const transaction = database.transaction(["recordings", "entries"], "readwrite");
    const write = async () => {
      const recordings = transaction.objectStore("recordings");
      const store = transaction.objectStore("entries");
      const { recording, entries, areAll } = change(await recordings.get(id));
      if (areAll) await store.delete(entriesOf(id));
      await Promise.all([...entries.map((entry) => store.put(entry)), recordings.put(recording)]);
      return recording;
    };
    return (await Promise.all([write(), transaction.done]))[0];
  });
}

/** @param {number} id */
export function forget(id) {
  return withDatabase(async (database) => {
    const transaction = database.transaction(["recordings", "entries"], "readwrite");
    await Promise.all([
      transaction.objectStore("entries").delete(entriesOf(id)),
      transaction.objectStore("recordings").delete(id),
      transaction.done,
    ]);
  });
}
