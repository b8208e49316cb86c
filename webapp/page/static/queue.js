// The taps of one tab that have not been answered yet, oldest first.
//
// Each is stored under a key of its own, so that two browser tabs never overwrite each other's.

import { forgetFile, keepFile } from "./files.js";

export class Queue {
  #ownKey = null;

  constructor(tab, storage) {
    this.prefix = `tap.${tab}.`;
    this.storage = storage;
  }

  get taps() {
    return this.storage.keysFrom(this.prefix).flatMap((key) => this.#parsed(key) ?? []);
  }

  // This is the last tap that was made in this browser tab, if it still waits.
  get lastOwnTap() {
    return this.#ownKey && this.#parsed(this.#ownKey);
  }

  // A damaged tap keeps its place, so that the player hears of it in its turn.
  #parsed(key) {
    const text = this.storage.get(key);
    if (text === null) return null; // Another browser tab has just used it.
    try {
      const tap = JSON.parse(text);
      if (typeof tap.fields.do === "string") return { ...tap, key };
    } catch {
      // It is returned as damaged, below.
    }
    return { key, fields: {}, label: "a tap that was damaged in storage", damagedText: text };
  }

  has(tap) {
    return this.storage.get(tap.key) !== null;
  }

  add(tap, blob) {
    const last = this.taps.at(-1)?.key.slice(this.prefix.length) ?? "0";
    const time = Math.max(Date.now(), (parseInt(last) || 0) + 1); // in order, even if the clock is put back
    const key = `${this.prefix}${String(time).padStart(15, "0")}-${Math.random().toString(36).slice(2)}`;
    if (blob) keepFile(key, blob);
    this.storage.set(key, JSON.stringify(tap));
    this.#ownKey = key;
  }

  remove(tap) {
    this.storage.remove(tap.key);
    if (tap.damagedText) this.storage.set(`damaged-${tap.key}`, tap.damagedText);
    if (tap.file) forgetFile(tap.key);
  }

  // Returns how many there were.
  clear() {
    const { taps } = this;
    for (const tap of taps) this.remove(tap);
    return taps.length;
  }
}
