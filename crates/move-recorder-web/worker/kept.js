// A recording in memory, and its way into storage.
//
// A recording is never written whole over a stored one. Its changes are made again to whatever is stored
// by then, so two tabs lose nothing. What cannot be written waits for the next try.

import * as store from "./store.js";

/** @typedef {(recording: Recording) => void} Change Making it twice must be making it once. */

/** What a recording is before any of its files is read. */
export function unread() {
  const reached = { file: 0, seconds: 0, earlier: 0, corners: null };
  return { lastEntry: 0, reached, isWhole: false, problems: [], position: null, games: [] };
}

/**
 * @param {Pick<Recording, "id" | "name" | "kind" | "date"> & Partial<Recording>} known
 * @returns {Recording}
 */
export function newRecording(known) {
  const entered = { outline: null, decisions: [], details: {}, start: null };
  return { version: 2, files: [], remarks: [], attempt: 0, ...entered, ...unread(), ...known };
}

/**
 * A day in this device's time zone, as `YYYY-MM-DD`.
 * @param {Date | number} time
 */
export function dayOf(time) {
  const date = new Date(time);
  return new Date(+date - 60_000 * date.getTimezoneOffset()).toISOString().slice(0, 10);
}

export class Kept {
  /** @type {Change[]} */
  #changes = [];
  /** @type {Entry[]} */
  #unsaved = [];
  #saving = Promise.resolve();
  /** Whether the last try to write has failed. */
  isFailing = false;

  /**
   * @param {Recording} recording
   * @param {Entry[]} entries
   */
  constructor(recording, entries) {
    this.recording = recording;
    this.entries = entries;
  }

  /** @param {Change} change */
  change(change) {
    change(this.recording);
    this.#changes.push(change);
  }

  /** @param {Partial<Recording>} fields */
  set(fields) {
    const names = /** @type {(keyof Recording)[]} */ (Object.keys(fields));
    const isNew = (/** @type {keyof Recording} */ name) =>
      JSON.stringify(fields[name]) !== JSON.stringify(this.recording[name]);
    if (names.some(isNew)) this.change((kept) => Object.assign(kept, structuredClone(fields)));
  }

  /** @param {Entry} entry */
  add(entry) {
    this.entries.push(entry);
    this.#unsaved.push(entry);
    this.change((recording) => (recording.lastEntry = entry.number));
  }

  /** @param {BoardEntry} entry */
  dropPhotograph(entry) {
    entry.photograph = null;
    this.#unsaved.push(entry);
  }

  /**
   * Puts other entries in the place of all.
   * @param {Entry[]} entries
   */
  replace(entries) {
    this.entries = entries;
    this.#unsaved = [];
    this.set({ attempt: this.recording.attempt + 1, lastEntry: entries.at(-1)?.number ?? 0 });
  }

  /** Writes what has changed here, and takes in what has changed elsewhere. It never fails. */
  sync() {
    return (this.#saving = this.#saving.then(() => this.#exchange()));
  }

  async #exchange() {
    // A recording is stored only once it has had something to lose.
    if (this.entries.length === 0 && this.recording.attempt === 0) return;
    const changes = this.#changes.splice(0);
    const unsaved = this.#unsaved.splice(0);
    const own = structuredClone(this.recording);
    const all = [...this.entries];
    try {
      const merged = await (changes.length === 0
        ? store.recording(own.id)
        : store.update(own.id, (stored) => {
            if (stored?.version !== 2) return { recording: own, entries: all, areAll: true };
            const { attempt } = stored;
            changes.forEach((change) => change(stored));
            const areAll = stored.attempt !== attempt;
            return { recording: stored, entries: areAll ? all : unsaved, areAll };
          }));
      if (merged?.version !== 2) return;
      if (merged.attempt !== own.attempt || merged.lastEntry !== own.lastEntry) {
        this.entries = await store.entries(own.id);
      }
      this.#changes.forEach((change) => change(merged));
      this.recording = merged;
      this.isFailing = false;
    } catch {
      this.#changes.unshift(...changes);
      this.#unsaved.unshift(...unsaved);
      this.isFailing = true;
    }
  }

  async forget() {
    this.#changes = [];
    await this.#saving;
    await store.forget(this.recording.id);
  }
}
