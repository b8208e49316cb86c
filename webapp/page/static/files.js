// @ts-check
// The files of taps that are waiting, kept so that they outlast a reload.
//
// Where the browser will not keep one, it lasts as long as the page.

import { Database, resultOf } from "./database.js";

const database = new Database("cribsnap", "files");
/** @type {Map<string, Blob>} */
const inMemory = new Map();

/**
 * @param {string} name
 * @param {Blob} file
 */
export function keepFile(name, file) {
  inMemory.set(name, file);
  database.transact("readwrite", (store) => resultOf(store.put(file, name)), file.size).catch(() => {});
}

/**
 * @param {string} name
 * @returns {Promise<Blob | undefined>}
 */
export async function fileNamed(name) {
  return inMemory.get(name) ?? database.transact("readonly", (store) => resultOf(store.get(name))).catch(() => {});
}

/** @param {string} name */
export function forgetFile(name) {
  inMemory.delete(name);
  database.transact("readwrite", (store) => resultOf(store.delete(name))).catch(() => {});
}
