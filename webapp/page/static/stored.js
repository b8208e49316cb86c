// The texts that the host reads and writes, wherever the browser keeps each. See webapp/page/stored.py.

import { readTexts, writeTexts } from "./database.js";
import { localStore, storeInOrder } from "./storage.js";

const OLD = "old."; // before the name of a text that an earlier release kept in localStorage
const MID_DEAL = "mid-deal"; // which is only a hint, so nobody is told if it cannot be stored

const isInDatabase = (name) => /^(game$|game-screens$|match\.|summary\.|damaged\.)/.test(name);
const localName = (name) => (name.startsWith(OLD) ? name.slice(OLD.length) : name);
const readLocal = (names) => Object.fromEntries(names.map((name) => [name, localStore.get(localName(name)) ?? ""]));

// Resolves to a snapshot, which holds the `texts` by name.
export async function readStored(names) {
  const local = readLocal(names.filter((name) => !isInDatabase(name)));
  const database = names.some(isInDatabase) ? await readTexts(names.filter(isInDatabase)) : null;
  return { texts: { ...local, ...database?.texts }, local, database };
}

const movedTexts = new Set();

// An old text is hidden at once, but is deleted only when the database holds what it became.
function forgetOldTexts(names, areSaved) {
  for (const name of names) movedTexts.add(localName(name));
  for (const name of movedTexts) areSaved ? localStore.remove(name) : localStore.hold(name, "");
  if (areSaved) movedTexts.clear();
}

// Stores the reply to a snapshot, unless that is out of date. It resolves as `writeTexts` does.
export async function storeReply({ local, database }, texts, { tap, dropsIfFull }) {
  if (JSON.stringify(readLocal(Object.keys(local))) !== JSON.stringify(local)) return "overtaken";
  const old = texts.map(([name]) => name).filter((name) => name.startsWith(OLD));
  const forDatabase = texts.filter(([name]) => isInDatabase(name));
  const durability = old.length ? "strict" : "default";
  const result = database ? await writeTexts(forDatabase, database, { tap, dropsIfFull, durability }) : "saved";
  if (result !== "saved" && result !== "unsaved") return result;
  if (forDatabase.length) forgetOldTexts(old, result === "saved");
  const forLocal = new Map(texts.filter(([name]) => !isInDatabase(name) && !old.includes(name)));
  if (forLocal.has(MID_DEAL)) localStore.set(MID_DEAL, forLocal.get(MID_DEAL));
  forLocal.delete(MID_DEAL);
  return !forLocal.size || storeInOrder(forLocal) ? result : "unsaved";
}
