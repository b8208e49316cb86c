// Asks the host for a screen. On the site, the host is Python in a worker, and the browser decodes.

import { refusal } from "./errors.js";
import { afterReply, downloaded, ROOT } from "./offline.js";
import { canvasIsReadable, decoded, drawScaled, context2d, smallCopy } from "./pictures.js";
import { call, Died, started } from "./python.js";

const WORKING_SIDE = 1500; // as on a computer, a photo is shrunk by whole factors while above this
const MOST_BYTES = 100_000_000;

const TOO_LARGE = "That file is too large. Choose a smaller one.";
const UNDECODED =
  "This browser cannot open that file as a picture. Choose a JPEG or PNG photo (only Safari opens HEIC), take a new one, or tap the cards.";
const SCRAMBLED =
  "This browser scrambles pictures, against fingerprinting, so no photo can be read. Allow canvas data for this site, or tap the cards.";
const TOO_MUCH = "Reading that photo stopped cribsnap twice: memory may be short. Close other apps, or tap the cards.";

const fatal = new WeakSet(); // photos during which the worker has died once

// The screen that came with the document is only right for an address with nothing after it.
if (location.search) document.querySelector("#screen").innerHTML = document.querySelector("#opening").innerHTML;

// The address will change, and these are fetched later, so they cannot stay relative to it.
for (const link of document.querySelectorAll("link[rel$=icon], link[rel=manifest], nav a")) link.setAttribute("href", link.href);

function routeOf(address) {
  const { pathname, search } = new URL(address);
  const path = pathname.slice(ROOT.pathname.length);
  // A static host may serve the route "game" as game/, game/index.html or game.html.
  const route = path.replace(/\/?(index\.html)?$|\.html$/, "");
  return route + search;
}

async function onCanvas(blob) {
  if (!canvasIsReadable()) throw new Error(SCRAMBLED);
  const bitmap = await decoded(blob).catch(() => Promise.reject(new Error(UNDECODED)));
  const { width, height } = bitmap;
  const side = Math.max(width, height);
  const canvas = drawScaled(bitmap, side / Math.max(1, Math.floor(side / WORKING_SIDE)));
  bitmap.close();
  return { canvas, width, height };
}

function pictureOf({ canvas, width = canvas.width, height = canvas.height }) {
  const pixels = new Uint8Array(context2d(canvas).getImageData(0, 0, canvas.width, canvas.height).data.buffer);
  return { pixels, columns: canvas.width, rows: canvas.height, width, height };
}

async function withPhoto(request, blob) {
  const photo = await onCanvas(blob);
  await started();
  try {
    // The copy is made while the worker reads.
    const copy = new Promise((done) => setTimeout(() => done(smallCopy(photo.canvas))));
    return { ...(await call({ ...request, picture: pictureOf(photo) })), photo: await copy };
  } catch (error) {
    if (error instanceof Died && fatal.has(blob)) throw new Error(TOO_MUCH);
    fatal.add(blob);
    throw error;
  }
}

const sample = async () => (await fetch(new URL("sample.jpg", ROOT))).blob();

async function answer(request, fields, file) {
  if (fields.do === "sample" && !fields.photo_error) return withPhoto(request, await sample());
  if (!file) return call(request);
  if (file.canvas) return call({ ...request, picture: pictureOf(file) });
  if (file.blob.size > MOST_BYTES) throw new Error(TOO_LARGE);
  if (file.field === "photo") return withPhoto(request, file.blob);
  return call({ ...request, saved: new Uint8Array(await file.blob.arrayBuffer()) });
}

export async function ask(address, fields, file, { signal, onProgress } = {}) {
  onProgress?.(1);
  await downloaded;
  const reply = await answer({ address: routeOf(address), fields: JSON.stringify(fields) }, fields, file);
  signal?.throwIfAborted();
  if (reply.error) throw refusal(reply);
  afterReply(Object.fromEntries(reply.store ?? []));
  return reply;
}
