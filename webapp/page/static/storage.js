// What the browser keeps. Where it refuses, values last until the page is left.

const PREFIX = "cribsnap.";
const MAX_PHOTOS = 6;

function area(name) {
  const unsaved = new Map();
  const attempt = (work, otherwise) => {
    try {
      return work(window[name]);
    } catch {
      return otherwise;
    }
  };
  return {
    get: (key) => unsaved.get(key) ?? attempt((store) => store.getItem(PREFIX + key), null),
    // Returns whether the browser took it.
    set(key, value) {
      const stored = attempt((store) => {
        store.setItem(PREFIX + key, value);
        return true;
      }, false);
      if (stored) unsaved.delete(key);
      else unsaved.set(key, value);
      return stored;
    },
    // Holds a value until the page is left, and leaves what the browser has under that key.
    hold: (key, value) => unsaved.set(key, value),
    remove(key) {
      unsaved.delete(key);
      attempt((store) => store.removeItem(PREFIX + key));
    },
    keysFrom(start) {
      const stored = attempt(Object.keys, []).filter((key) => key.startsWith(PREFIX));
      const keys = new Set([...stored.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
      return [...keys].filter((key) => key.startsWith(start)).sort();
    },
  };
}

export const localStore = area("localStorage");
export const sessionStore = area("sessionStorage");

const unwritten = new Map();

// Writes texts in order, and then deletes the keys of the empty ones. Returns whether the browser took them all.
// Once it refuses one it is given no more, since a later write may replace what that one was saving.
// That holds for the texts of later taps too, so the refused ones are tried again before those.
export function storeInOrder(texts) {
  for (const [key, text] of texts) {
    unwritten.delete(key); // so that it takes its new place in the order
    unwritten.set(key, text);
    localStore.hold(key, text);
  }
  for (const [key, text] of unwritten) {
    if (!text) continue;
    if (!localStore.set(key, text)) return false;
    unwritten.delete(key);
  }
  for (const key of unwritten.keys()) localStore.remove(key);
  unwritten.clear();
  return true;
}

export const newPhotoName = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(16);

const photos = () => JSON.parse(sessionStore.get("photos") ?? "[]");
export const photoNamed = (name) => new Map(photos()).get(name);

export function keepPhoto(name, dataUrl) {
  sessionStore.set("photos", JSON.stringify([...photos(), [name, dataUrl]].slice(-MAX_PHOTOS)));
}
