// @ts-check
// The browser's local and session storage. What it refuses lasts until the page is left.

const PREFIX = "cribsnap.";
const MAX_PHOTOS = 6;

export class Area {
  /** @type {Map<string, string>} */
  #refused = new Map();

  /** @param {"localStorage" | "sessionStorage"} name */
  constructor(name) {
    this.name = name;
  }

  /**
   * @template T
   * @param {(storage: Storage) => T} work
   * @param {T} otherwise
   */
  #attempt(work, otherwise) {
    try {
      return work(window[this.name]);
    } catch {
      return otherwise;
    }
  }

  /** @param {string} key */
  get(key) {
    return this.#refused.get(key) ?? this.#attempt((storage) => storage.getItem(PREFIX + key), null);
  }

  /**
   * Returns whether the browser took it. If not, nothing has changed.
   * @param {string} key
   * @param {string} value
   */
  offer(key, value) {
    return this.#attempt((storage) => {
      storage.setItem(PREFIX + key, value);
      this.#refused.delete(key);
      return true;
    }, false);
  }

  /**
   * Returns whether the browser took it. If not, it is held in memory.
   * @param {string} key
   * @param {string} value
   */
  set(key, value) {
    if (!this.offer(key, value)) this.#refused.set(key, value);
    return !this.isInMemory(key);
  }

  /** @param {string} key */
  isInMemory(key) {
    return this.#refused.has(key);
  }

  offerAgain() {
    for (const [key, value] of this.#refused) this.offer(key, value);
  }

  /** @param {string} key */
  remove(key) {
    this.#refused.delete(key);
    this.#attempt((storage) => storage.removeItem(PREFIX + key), undefined);
  }

  /** @param {string} start */
  keysFrom(start) {
    const stored = this.#attempt(Object.keys, []).filter((key) => key.startsWith(PREFIX));
    const keys = new Set([...stored.map((key) => key.slice(PREFIX.length)), ...this.#refused.keys()]);
    return [...keys].filter((key) => key.startsWith(start)).sort();
  }
}

export const localStore = new Area("localStorage");
export const sessionStore = new Area("sessionStorage");

export const newPhotoName = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(16);

/** @param {string} name */
export const photoNamed = (name) => sessionStore.get(`photo.${name}`);

/**
 * @param {string} name
 * @param {string} dataUrl
 */
export function keepPhoto(name, dataUrl) {
  const names = [...new Set([...JSON.parse(sessionStore.get("photo-names") ?? "[]"), name])];
  for (const oldest of names.slice(0, -MAX_PHOTOS)) sessionStore.remove(`photo.${oldest}`);
  sessionStore.set("photo-names", JSON.stringify(names.slice(-MAX_PHOTOS)));
  sessionStore.set(`photo.${name}`, dataUrl);
}
