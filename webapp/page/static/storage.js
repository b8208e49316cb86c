// What the browser keeps. Where it refuses, values last until the page is left.

const PREFIX = "cribsnap.";
const MOST_PHOTOS = 6;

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
      const stored = attempt((store) => (store.setItem(PREFIX + key, value), true), false);
      if (stored) unsaved.delete(key);
      else unsaved.set(key, value);
      return stored;
    },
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

export const lasting = area("localStorage");
export const thisTab = area("sessionStorage");

const photos = () => JSON.parse(thisTab.get("photos") ?? "[]");
export const photoNamed = (name) => new Map(photos()).get(name);

export function keepPhoto(name, dataUrl) {
  thisTab.set("photos", JSON.stringify([...photos(), [name, dataUrl]].slice(-MOST_PHOTOS)));
}
