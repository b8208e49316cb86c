// Stops a photo that kills the page from being tried at every opening.
//
// A photo waits in storage until it is answered. So each attempt is counted there before it begins,
// and the count is taken back when it ends. One that is left over means that the page died.

import { localStore } from "./storage.js";

const MAX_DEATHS = 2; // One may be chance, as when a phone closes a page that is out of sight.

const underWay = new Set();

function addToCount(key, change) {
  const count = Number(localStore.get(key)) + change;
  if (count > 0) localStore.set(key, String(count));
  else localStore.remove(key);
}

const keyOf = (photoName) => `photo-attempts.${photoName}`;

export const countDeath = (photoName) => addToCount(keyOf(photoName), 1);
export const forgetDeaths = (photoName) => localStore.remove(keyOf(photoName));
export const isDeadly = (photoName) => Number(localStore.get(keyOf(photoName))) >= MAX_DEATHS;

export async function attempt(photoName, work) {
  const key = keyOf(photoName);
  addToCount(key, 1);
  underWay.add(key);
  try {
    return await work();
  } finally {
    if (underWay.delete(key)) addToCount(key, -1);
  }
}

// A page that is reloaded or closed has not died.
addEventListener("pagehide", () => {
  for (const key of underWay) addToCount(key, -1);
  underWay.clear();
});
