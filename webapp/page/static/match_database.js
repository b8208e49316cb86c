// @ts-check
// The matches, as texts by name in the browser's database. docs/formats.md lists the names.

import { Database, resultOf } from "./database.js";

/**
 * @typedef {Record<string, string>} Texts An empty text is an entry that is absent, or to be deleted.
 *
 * @typedef {object} History
 * @property {number} count How many taps have been stored.
 * @property {string[]} taps The keys of the latest of them.
 *
 * @typedef {object} Draft What some taps have changed.
 * @property {number | null} after The count of the texts that they changed, or null if any was unread.
 * @property {string[]} taps
 * @property {Texts} texts
 */

const database = new Database("cribsnap-matches", "texts");
const HISTORY = "writes";
const TAPS_REMEMBERED = 100;
const MOST_CHARACTERS_READ = 20_000_000;

/** @param {string} name */
export const isInDatabase = (name) => /^(game$|game-screens$|match\.|summary\.|damaged\.)/.test(name);

/**
 * @param {IDBObjectStore} store
 * @returns {Promise<History>}
 */
async function historyIn(store) {
  const { count, taps } = (await resultOf(store.get(HISTORY))) ?? {};
  return { count: Number(count) || 0, taps: Array.isArray(taps) ? taps.filter(Boolean) : [] };
}

/** @param {unknown} value */
const asText = (value = "") => (typeof value === "string" ? value : JSON.stringify(value));

/**
 * @param {IDBObjectStore} store
 * @param {string} wanted A name, a prefix that ends with a dot, or such a prefix and a star for the names alone.
 * @returns {Promise<string[][]>}
 */
async function entriesFor(store, wanted) {
  const prefix = wanted.replace(/\*$/, "");
  if (!prefix.endsWith(".")) return [[wanted, asText(await resultOf(store.get(wanted)))]];
  const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
  const names = await resultOf(store.getAllKeys(range));
  if (prefix !== wanted) return [[wanted, names.join(" ")]];
  const values = await resultOf(store.getAll(range));
  return [[wanted, ""], ...names.map((name, n) => [String(name), asText(values[n])])];
}

/**
 * @param {string[]} wanted
 * @returns {Promise<{ texts: Texts, history: History }>}
 */
export function readTexts(wanted) {
  /** @param {IDBObjectStore} store */
  async function read(store) {
    const [history, ...entries] = await Promise.all([historyIn(store), ...wanted.map((each) => entriesFor(store, each))]);
    return { texts: Object.fromEntries(entries.flat()), history };
  }
  return database.transact("readonly", read, wanted.includes("match.") ? MOST_CHARACTERS_READ : 0);
}

/**
 * Says how a draft stands to the database. It is "overtaken" if a tap that it lacks has been
 * stored since it was begun, and "blind" if it was not worked out from this database's texts.
 * @param {Draft} draft
 * @param {History} history
 */
export function standingOf(draft, history) {
  if (history.taps.includes(draft.taps.at(-1) ?? "")) return "stored";
  if (draft.after === null || draft.after > history.count) return "blind";
  const since = history.count - draft.after;
  const isOwn = history.taps.slice(Math.max(0, history.taps.length - since)).every((tap) => draft.taps.includes(tap));
  return since <= draft.taps.length && isOwn ? "next" : "overtaken";
}

/**
 * Keeps each match that a blind draft would replace. matches/shelf.py gives it a proper place.
 * @param {IDBObjectStore} store
 * @param {Draft} draft
 */
async function keepDisplacedMatches(store, draft) {
  for (const name of Object.keys(draft.texts).filter((each) => /^(game$|match\.)/.test(each))) {
    const text = await resultOf(store.get(name));
    if (text && text !== draft.texts[name]) store.put(text, `match.displaced.${crypto.getRandomValues(new Uint32Array(1))}`);
  }
}

/**
 * Stores a draft whole, and notes its taps so that none is used twice. Resolves to the new count,
 * or to null if the draft was overtaken and nothing is written.
 * @param {Draft} draft
 */
export function writeDraft(draft) {
  const entries = Object.entries(draft.texts).filter(([name]) => isInDatabase(name));
  /** @param {IDBObjectStore} store */
  async function write(store) {
    const history = await historyIn(store);
    const standing = standingOf(draft, history);
    if (standing === "stored" || standing === "overtaken") return null;
    if (standing === "blind") await keepDisplacedMatches(store, draft);
    for (const [name, text] of entries) {
      if (text) store.put(text, name);
      else store.delete(name);
    }
    const newTaps = draft.taps.filter((tap) => !history.taps.includes(tap));
    const count = standing === "blind" ? history.count + newTaps.length : (draft.after ?? 0) + draft.taps.length;
    store.put({ count, taps: [...history.taps, ...newTaps].slice(-TAPS_REMEMBERED) }, HISTORY);
    return count;
  }
  const size = entries.reduce((sum, [, text]) => sum + text.length, 0);
  return database.transact("readwrite", write, size);
}
