// @ts-check
// The taps of one tab whose results are not stored yet, oldest first.
//
// Each is kept under a key of its own, so that two browser tabs never overwrite each other's.

import { forgetFile, keepFile } from "./files.js";

/**
 * @typedef {object} NewTap
 * @property {Record<string, string | number>} fields What the host is sent.
 * @property {string} [label] What the player is told it was.
 * @property {string} [file] The field in which its file is sent.
 * @property {string} [copy] A small picture of the camera's frame.
 *
 * @typedef {NewTap & { key: string, damagedText?: string }} Tap
 */

export class Queue {
  /** @type {string | null} */
  #ownKey = null;

  /**
   * @param {string} tab
   * @param {import("./storage.js").Area} storage
   * @param {() => string[]} answered Gives the keys of the taps that only wait to be stored.
   */
  constructor(tab, storage, answered = () => []) {
    this.prefix = `tap.${tab}.`;
    this.storage = storage;
    this.answered = answered;
  }

  // These are the taps that the host has still to answer.
  get taps() {
    const keys = this.storage.keysFrom(this.prefix);
    const answered = new Set(keys.length ? this.answered() : []);
    return keys.filter((key) => !answered.has(key)).flatMap((key) => this.#parsed(key) ?? []);
  }

  // This is the last tap that was made in this browser tab, if it has not been answered.
  get lastOwnTap() {
    return this.taps.find(({ key }) => key === this.#ownKey);
  }

  /**
   * A damaged tap keeps its place, so that the player hears of it in its turn.
   * @param {string} key
   * @returns {Tap | null}
   */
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

  /**
   * @param {NewTap} tap
   * @param {Blob} [blob]
   */
  add(tap, blob) {
    const last = this.storage.keysFrom(this.prefix).at(-1)?.slice(this.prefix.length) ?? "0";
    const time = Math.max(Date.now(), (parseInt(last) || 0) + 1); // in order, even if the clock is put back
    const key = `${this.prefix}${String(time).padStart(15, "0")}-${Math.random().toString(36).slice(2)}`;
    if (blob) keepFile(key, blob);
    this.storage.set(key, JSON.stringify(tap));
    this.#ownKey = key;
  }

  /** @param {string} key */
  remove(key) {
    const tap = this.#parsed(key);
    if (!tap) return;
    this.storage.remove(key);
    if (tap.damagedText) this.storage.set(`damaged-${key}`, tap.damagedText);
    if (tap.file) forgetFile(key);
  }

  // Drops the taps that have not been answered, and returns them.
  clear() {
    const { taps } = this;
    for (const { key } of taps) this.remove(key);
    return taps;
  }
}
