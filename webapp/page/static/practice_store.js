// @ts-check
// Practice is in localStorage, which answers at once. What that refuses is a draft in memory.

import { Queue } from "./queue.js";
import { localStore } from "./storage.js";

/**
 * @typedef {import("./match_database.js").Texts} Texts
 * @typedef {import("./store.js").Snapshot} Snapshot
 * @typedef {import("./store.js").Store} Store
 */

const RETRY_MS = 2500;

export class PracticeStore {
  /** @type {{ after: string | null, taps: string[], texts: Texts } | null} */
  #draft = null;
  queue = new Queue("practice", localStore, () => this.#draft?.taps ?? []);
  /** @type {Store["onRetried"]} */
  onRetried;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;

  get isAtRisk() {
    return this.#draft !== null;
  }

  // Returns the stored text. A draft that another browser tab has overtaken is thrown away.
  #look() {
    const text = localStore.get("practice");
    if (this.#draft?.after !== text) this.#draft = null;
    return text;
  }

  /** @returns {Promise<Snapshot>} */
  async read() {
    const text = this.#look();
    /** @type {Snapshot["save"]} */
    const save = async (changes, tap) => {
      if (this.#look() !== text) return "overtaken";
      this.#draft ??= { after: text, taps: [], texts: {} };
      Object.assign(this.#draft.texts, changes);
      if (tap) this.#draft.taps.push(tap.key);
      this.#write();
      return "kept";
    };
    return { texts: { practice: text ?? "", ...this.#draft?.texts }, isWhole: true, save };
  }

  #write() {
    clearTimeout(this.#retry);
    // They are written in order, since a later one may replace what an earlier one sets aside.
    if (Object.entries(this.#draft?.texts ?? {}).every(([name, text]) => localStore.offer(name, text))) {
      for (const key of this.#draft?.taps ?? []) this.queue.remove(key);
      this.#draft = null;
      return;
    }
    this.#retry = setTimeout(() => {
      this.#look();
      this.#write();
      this.onRetried?.(!this.queue.taps.length);
    }, RETRY_MS);
  }
}
