// What the browser keeps. Where it refuses, values last until the page is left.

const KEPT = ["deal", "game", "muggins"];
const MOST_PHOTOS = 6;
const unsaved = new Map();

function read(area, name) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return window[area].getItem(`cribsnap.${name}`);
  } catch {
    return null;
  }
}

function write(area, name, value) {
  try {
    window[area].setItem(`cribsnap.${name}`, value);
    unsaved.delete(name);
    return true;
  } catch {
    unsaved.set(name, value);
    return false;
  }
}

export const kept = (name) => read("localStorage", name);
export const keep = (name, value) => write("localStorage", name, value);
export const inTab = (name) => read("sessionStorage", name);
export const keepInTab = (name, value) => write("sessionStorage", name, value);

export function addKept(body) {
  for (const name of KEPT) body.set(`kept-${name}`, kept(name) ?? "");
  body.set("now", Math.floor(Date.now() / 1000));
}

const photos = () => JSON.parse(inTab("photos") ?? "[]");
export const photoOf = (ref) => new Map(photos()).get(ref);

export function keepPhoto(ref, dataUrl) {
  keepInTab("photos", JSON.stringify([...photos(), [ref, dataUrl]].slice(-MOST_PHOTOS)));
}
