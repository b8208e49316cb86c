// @ts-check
// Where each tab's texts are kept. webapp/page/stored.py is the host's side of this.
//
// There is one rule: a tap leaves its queue only when its result is stored for good. Until then its
// result is a draft, from which play goes on. A draft can always be thrown away, because its taps
// are still in the queue, and the host then answers them again.

import { MatchStore } from "./match_store.js";
import { PracticeStore } from "./practice_store.js";
import { Queue } from "./queue.js";
import { sessionStore } from "./storage.js";

/**
 * @typedef {import("./match_database.js").Texts} Texts
 *
 * @typedef {object} Snapshot
 * @property {Texts} texts
 * @property {boolean} isWhole No text is missing for want of an answer from the database.
 * @property {(changes: Texts, tap?: import("./queue.js").Tap) => Promise<Outcome>} save
 *   Stores what the host made of these texts.
 *
 * @typedef {"kept" | "overtaken" | "no room"} Outcome
 *   If it was "overtaken" by another browser tab, or a file found "no room", nothing has changed.
 *
 * @typedef {object} Store
 * @property {Queue} queue
 * @property {(names: string[]) => Promise<Snapshot>} read
 * @property {boolean} isAtRisk Some play has been shown that the browser may never store.
 * @property {(isAsShown: boolean) => void} [onRetried] It is called after each new try at storage
 *   that had failed. What is on the screen may be out of date by then.
 */

export const matches = new MatchStore();

/**
 * Returns the store of a tab whose whole state is in its address, though it may look at the board.
 * @param {string} tab
 * @returns {Store}
 */
function addressStore(tab) {
  const queue = new Queue(tab, sessionStore);
  /** @type {Snapshot["save"]} */
  async function save(_changes, tap) {
    if (tap) queue.remove(tap.key);
    return "kept";
  }
  return { queue, isAtRisk: false, read: async (names) => ({ texts: names.length ? (await matches.read(names)).texts : {}, isWhole: true, save }) };
}

/**
 * @param {string} tab
 * @returns {Store}
 */
export function storeOf(tab) {
  if (tab === "game") return matches;
  return tab === "practice" ? new PracticeStore() : addressStore(tab);
}
