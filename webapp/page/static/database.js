// @ts-check
// One store of an IndexedDB database, whose every transaction ends: stored whole, or rejected.
//
// Safari closes connections, aborts transactions when the app is suspended, and can hang one for good.

import { TimedOut, within } from "./waiting.js";

const PATIENCE_MS = 2500;
const CHARACTERS_PER_MS = 1000; // A slow phone reads or writes at least this fast.

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Database {
  /** @type {Promise<IDBDatabase> | null} */
  #connection = null;
  #isHung = false;

  /**
   * @param {string} name
   * @param {string} storeName
   */
  constructor(name, storeName) {
    this.name = name;
    this.storeName = storeName;
  }

  /**
   * Resolves to what `work` gives, once all that it wrote is stored. After a time-out it is not
   * known whether that was stored.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => Promise<T>} work
   * @param {number} [size] About how many characters or bytes it may move.
   * @returns {Promise<T>}
   */
  async transact(mode, work, size = 0) {
    if (this.#isHung) throw new TimedOut(); // Otherwise every tap would wait out its own time.
    try {
      return await this.#attempt(mode, work, size).catch((error) => {
        // The fault may be that connection's alone, and the next attempt opens another.
        if (error instanceof TimedOut) throw error;
        return this.#attempt(mode, work, size);
      });
    } catch (error) {
      if (error instanceof TimedOut) this.#waitForRecovery();
      throw error;
    }
  }

  async #waitForRecovery() {
    if (this.#isHung) return;
    this.#isHung = true;
    const probe = () => this.#attempt("readwrite", (store) => resultOf(store.get("")), 0);
    while ((await probe().catch((error) => error)) instanceof TimedOut);
    this.#isHung = false;
  }

  async #open() {
    const request = indexedDB.open(this.name);
    request.onupgradeneeded = () => request.result.createObjectStore(this.storeName);
    const connection = await resultOf(request);
    connection.onversionchange = () => connection.close();
    return connection;
  }

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => Promise<T>} work
   * @param {number} size
   * @returns {Promise<T>}
   */
  async #attempt(mode, work, size) {
    const opening = (this.#connection ??= this.#open());
    /** @type {IDBTransaction | undefined} */
    let transaction;
    try {
      const connection = await within(PATIENCE_MS, opening);
      const begun = (transaction = connection.transaction(this.storeName, mode, { durability: "strict" }));
      const finished = new Promise((resolve, reject) => {
        begun.oncomplete = resolve;
        begun.onabort = () => reject(begun.error);
      });
      const both = Promise.all([work(begun.objectStore(this.storeName)), finished]);
      return (await within(PATIENCE_MS + size / CHARACTERS_PER_MS, both))[0];
    } catch (error) {
      if (this.#connection === opening) this.#connection = null;
      opening.then((connection) => connection.close()).catch(() => {});
      try {
        transaction?.abort();
      } catch {
        // It has ended already.
      }
      throw error;
    }
  }
}
