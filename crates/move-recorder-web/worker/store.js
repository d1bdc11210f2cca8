// The recordings that the browser keeps. A board is written once, when it is seen.

import { openDB } from "idb";

const database = () =>
  (opening ??= openDB("move-recorder", 1, {
    upgrade(empty) {
      empty.createObjectStore("recordings", { keyPath: "id" });
      empty.createObjectStore("entries", { keyPath: ["id", "number"] });
    },
  }));

/** @type {ReturnType<typeof openDB<unknown>> | undefined} */
let opening;

/** @param {number} id */
const entriesOf = (id) => IDBKeyRange.bound([id, 0], [id, Infinity]);

/** @returns {Promise<Recording[]>} */
export async function recordings() {
  return (await database()).getAll("recordings");
}

/**
 * @param {number} id
 * @returns {Promise<Entry[]>}
 */
export async function entries(id) {
  return (await database()).getAll("entries", entriesOf(id));
}

/** @param {Recording} recording */
export async function putRecording(recording) {
  await (await database()).put("recordings", recording);
}

/** @param {Entry} entry */
export async function putEntry(entry) {
  await (await database()).put("entries", entry);
}

/** @param {number} id */
export async function forget(id) {
  await (await database()).delete("entries", entriesOf(id));
  await (await database()).delete("recordings", id);
}
