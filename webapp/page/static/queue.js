// The taps of one tab that have not been answered yet, oldest first.
//
// Each is stored under a key of its own, so that two browser tabs never overwrite each other's.

import { forgetFile, keepFile } from "./files.js";

export class Queue {
  constructor(tab, storage) {
    this.prefix = `tap.${tab}.`;
    this.storage = storage;
  }

  get taps() {
    return this.storage.keysFrom(this.prefix).flatMap((key) => this.#parsed(key) ?? []);
  }

  // A damaged tap is passed over, so that it cannot stop the ones after it.
  #parsed(key) {
    try {
      const tap = JSON.parse(this.storage.get(key));
      return tap.fields.do ? { key, ...tap } : null;
    } catch {
      return null;
    }
  }

  has(tap) {
    return this.storage.get(tap.key) !== null;
  }

  add(tap, blob) {
    const last = this.taps.at(-1)?.key.slice(this.prefix.length) ?? "0";
    const time = Math.max(Date.now(), parseInt(last) + 1); // in order, even if the clock is put back
    const key = `${this.prefix}${String(time).padStart(15, "0")}-${Math.random().toString(36).slice(2)}`;
    if (blob) keepFile(key, blob);
    this.storage.set(key, JSON.stringify(tap));
  }

  remove(tap) {
    this.storage.remove(tap.key);
    if (tap.file) forgetFile(tap.key);
  }

  // Returns how many there were.
  clear() {
    const { taps } = this;
    for (const tap of taps) this.remove(tap);
    return taps.length;
  }
}
