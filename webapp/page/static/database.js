// The browser's database, which holds the matches as texts by name. docs/formats.md lists the names.
//
// Each write is one transaction, so it is stored whole or not at all, and browser tabs take turns.

import { sessionStore } from "./storage.js";

const DATABASE = "cribsnap-matches";
const TEXTS = "texts";
// This entry counts the writes, and names the latest taps that were used, so that none is used twice.
const WRITES = "writes";
const TAPS_REMEMBERED = 100;
export const NO_ANSWER = "This browser’s storage did not answer, so stored matches cannot be reached. Try reloading.";

let opening = null;
// What the database would not take lasts until the page is left, and is offered again with each write.
const unsaved = new Map();
let unsavedFollows; // the count of writes that the first of those was meant to follow
let lastSeen = { texts: {}, count: 0 }; // the board, which stands in while the database cannot be read

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function open() {
  const request = indexedDB.open(DATABASE);
  request.onupgradeneeded = () => request.result.createObjectStore(TEXTS);
  return settled(request).then((database) => Object.assign(database, { onversionchange: database.close }));
}

// Resolves to what `work` returns, once all that it wrote is stored.
async function transact(mode, work, options) {
  const begin = async () => (await (opening ??= open())).transaction(TEXTS, mode, options);
  // Safari closes the connection of a page that is left in the background.
  const transaction = await begin().catch(() => {
    opening = null;
    return begin();
  });
  const finished = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  try {
    return (await Promise.all([work(transaction.objectStore(TEXTS)), finished]))[0];
  } catch (error) {
    opening = null;
    if (!transaction.error) transaction.abort();
    throw error;
  }
}

async function writesIn(store) {
  const { count, taps } = (await settled(store.get(WRITES))) ?? {};
  return { count: Number(count) || 0, taps: Array.isArray(taps) ? taps.filter(Boolean) : [] };
}

const asText = (value = "") => (typeof value === "string" ? value : JSON.stringify(value));

// `wanted` is a name, a prefix that ends with a dot, or such a prefix and a star for the names alone.
async function entriesFor(store, wanted) {
  const prefix = wanted.replace(/\*$/, "");
  if (!prefix.endsWith(".")) return [[wanted, asText(await settled(store.get(wanted)))]];
  const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
  const names = await settled(store.getAllKeys(range));
  if (prefix !== wanted) return [[wanted, names.join(" ")]];
  const values = await settled(store.getAll(range));
  return [[wanted, ""], ...names.map((name, n) => [name, asText(values[n])])];
}

function withUnsaved(texts, wanted) {
  for (const [name, text] of unsaved) {
    for (const each of wanted) {
      if (each === name || (each.endsWith(".") && name.startsWith(each))) texts[name] = text;
      if (!each.endsWith("*") || !name.startsWith(each.slice(0, -1))) continue;
      const others = texts[each].split(" ").filter((other) => other !== name);
      texts[each] = [...others, text && name].join(" ");
    }
  }
  return texts;
}

// The match on the board can be played on from memory. A stored one must not be taken for absent.
function recall(wanted) {
  if (lastSeen.count && !wanted.every((name) => name in lastSeen.texts)) throw new Error(NO_ANSWER);
  return { texts: Object.fromEntries(wanted.map((name) => [name, lastSeen.texts[name] ?? ""])), count: lastSeen.count };
}

// Resolves to the `texts`, and the `count` of writes so far. `isRecalled` says that the database did not answer.
export async function readTexts(wanted) {
  const read = await transact("readonly", async (store) => {
    const [{ count }, ...entries] = await Promise.all([writesIn(store), ...wanted.map((each) => entriesFor(store, each))]);
    return { texts: Object.fromEntries(entries.flat()), count };
  }).catch(() => null);
  if (read && "game-screens" in read.texts) noteBoard(read.texts, read.count);
  const { texts, count } = read ?? recall(wanted);
  return { texts: withUnsaved(texts, wanted), count, isRecalled: !read };
}

function noteBoard(texts, count) {
  lastSeen = { texts: { game: texts.game, "game-screens": texts["game-screens"] }, count };
}

function askForLastingStorage() {
  if (sessionStore.get("asked-for-lasting-storage")) return;
  sessionStore.set("asked-for-lasting-storage", "1");
  navigator.storage?.persist?.().catch(() => {});
}

// Writes texts that were worked out from what `readTexts` gave. An empty text deletes its entry.
// `tap` names the tap that made them, if one did. It resolves to one of these:
//   "saved"
//   "used already"  this tap took effect before, in another browser tab or before a reload
//   "overtaken"     another browser tab has written since the read, so nothing is written
//   "unsaved"       the database refused them, and they are held in memory
//   "no room"       the same, but they are dropped because `dropsIfFull` is set
export async function writeTexts(texts, { count, isRecalled }, { tap, dropsIfFull, durability }) {
  const all = new Map([...unsaved, ...texts]);
  const isWrite = texts.length > 0 || Boolean(tap);
  async function write(store) {
    const writes = await writesIn(store);
    if (writes.taps.includes(tap)) return "used already";
    if (writes.count !== count && !isRecalled) return "overtaken";
    if (!isWrite) return "saved";
    if (writes.count !== (unsaved.size ? unsavedFollows : count)) throw new Error("This would overwrite what it has not seen.");
    for (const [name, text] of all) text ? store.put(text, name) : store.delete(name);
    store.put({ count: count + 1, taps: [...writes.taps, tap].filter(Boolean).slice(-TAPS_REMEMBERED) }, WRITES);
    return "saved";
  }
  try {
    const result = await transact(isWrite ? "readwrite" : "readonly", write, { durability });
    if (result !== "saved" || !isWrite) return result;
    unsaved.clear();
    noteBoard({ ...lastSeen.texts, ...Object.fromEntries(all) }, count + 1);
    if (all.get("game")) askForLastingStorage();
    return result;
  } catch (error) {
    if (!texts.length) return "saved";
    if (dropsIfFull && error?.name === "QuotaExceededError") return "no room";
    if (!unsaved.size) unsavedFollows = count;
    for (const [name, text] of texts) unsaved.set(name, text);
    return "unsaved";
  }
}
