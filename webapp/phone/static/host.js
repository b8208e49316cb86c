// Asks the host for a screen. On the site, the host is Python in a worker, and the browser decodes.

import { refusal } from "./errors.js";
import { afterReply, downloaded, ROOT } from "./offline.js";
import { attempt, countDeath, forgetDeaths, isDeadly } from "./photo_attempts.js";
import { openPhoto, TooManyPixels } from "./photos.js";
import { canvasIsReadable, context2d, freeCanvas, smallCopy } from "./pictures.js";
import { call, Died, prepareReader, started } from "./python.js";

const WORKING_SIDE = 1500; // as on a computer, a photo is shrunk by whole factors while above this
const MOST_BYTES = 100_000_000;

const TOO_LARGE = "That file is too large. Choose a smaller one.";
const UNDECODED =
  "This browser cannot open that file as a picture. Choose a JPEG or PNG photo (only Safari opens HEIC), take a new one, or tap the cards.";
const SCRAMBLED =
  "This browser scrambles pictures, against fingerprinting, so no photo can be read. Allow canvas data for this site, or tap the cards.";
const TOO_MUCH = "Reading that photo stopped cribsnap twice: memory may be short. Close other apps, or tap the cards.";

// The screen that came with the document is only right for an address with nothing after it.
if (location.search) document.querySelector("#screen").innerHTML = document.querySelector("#opening").innerHTML;

// The address will change, and these are fetched later, so they cannot stay relative to it.
for (const link of document.querySelectorAll("link[rel$=icon], link[rel=manifest], nav a")) link.setAttribute("href", link.href);

// The reader takes much memory, so it is loaded only for a player who uses it: while a photo is being taken.
for (const event of ["click", "change"]) {
  document.addEventListener(event, ({ target }) => target.matches("input[name=photo]") && prepareReader());
}

function routeOf(address) {
  const { pathname, search } = new URL(address);
  const path = pathname.slice(ROOT.pathname.length);
  // A static host may serve the route "game" as game/, game/index.html or game.html.
  const route = path.replace(/\/?(index\.html)?$|\.html$/, "");
  return route + search;
}

async function onCanvas(blob) {
  if (!canvasIsReadable()) throw new Error(SCRAMBLED);
  try {
    return await openPhoto(blob, (side) => side / Math.max(1, Math.floor(side / WORKING_SIDE)));
  } catch (error) {
    throw error instanceof TooManyPixels ? error : new Error(UNDECODED);
  }
}

function pictureOf({ canvas, width = canvas.width, height = canvas.height }) {
  const pixels = new Uint8Array(context2d(canvas).getImageData(0, 0, canvas.width, canvas.height).data.buffer);
  return { pixels, columns: canvas.width, rows: canvas.height, width, height };
}

async function readPhoto(request, blob) {
  const photo = await onCanvas(blob);
  try {
    // The copy is made while the worker reads.
    const copy = new Promise((done) => setTimeout(done)).then(() => smallCopy(photo.canvas));
    const [reply, address] = await Promise.all([call({ ...request, picture: pictureOf(photo) }), copy]);
    return { ...reply, photo: address };
  } finally {
    freeCanvas(photo.canvas);
  }
}

async function withPhoto(request, blob, photoName) {
  if (isDeadly(photoName)) throw new Error(TOO_MUCH);
  await started(); // A worker that dies before this is no fault of the photo's.
  try {
    return await attempt(photoName, () => readPhoto(request, blob));
  } catch (error) {
    if (error instanceof Died) countDeath(photoName);
    throw error;
  }
}

const sample = async () => (await fetch(new URL("sample.jpg", ROOT))).blob();

async function answer(request, fields, file) {
  if (fields.do === "sample" && !fields.photo_error) return withPhoto(request, await sample(), fields.photo_id);
  if (!file) return call(request);
  if (file.canvas) return call({ ...request, picture: pictureOf(file) });
  if (file.blob.size > MOST_BYTES) throw new Error(TOO_LARGE);
  if (file.field === "photo") return withPhoto(request, file.blob, fields.photo_id);
  return call({ ...request, saved: new Uint8Array(await file.blob.arrayBuffer()) });
}

export async function ask(address, fields, file, { signal, onProgress } = {}) {
  onProgress?.(1);
  await downloaded;
  const reply = await answer({ address: routeOf(address), fields: JSON.stringify(fields) }, fields, file);
  forgetDeaths(fields.photo_id);
  signal?.throwIfAborted();
  if (reply.error) throw refusal(reply);
  afterReply(Object.fromEntries(reply.store ?? []));
  return reply;
}
