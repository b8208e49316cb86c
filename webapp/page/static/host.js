// Asks the host for a screen. This is the page's only way to the Python behind it.
//
// This one asks a server. The site for phones has its own, in webapp/phone/static.

import { refusal, Unreachable } from "./errors.js";
import { attempt, forgetDeaths, isDeadly } from "./photo_attempts.js";
import { openPhoto } from "./photos.js";
import { asJpeg, canvasIsReadable, freeCanvas } from "./pictures.js";

const TAP_SECONDS = 8;
const PHOTO_SECONDS = 90;
const LOST = "No connection.";
const SMALL_ENOUGH_BYTES = 400_000;
const LONG_SIDE = 2000;

async function smallJpeg(file) {
  const { canvas } = await openPhoto(file, () => LONG_SIDE);
  return asJpeg(canvas).finally(() => freeCanvas(canvas));
}

// The original is sent wherever the browser cannot do better.
async function shrunk(file, photoName) {
  if (file.size < SMALL_ENOUGH_BYTES || !canvasIsReadable() || isDeadly(photoName)) return file;
  const small = await attempt(photoName, () => smallJpeg(file)).catch(() => null);
  return small && small.size < file.size ? small : file;
}

// `file` has the name of its field, and a blob or a camera's frame on a canvas.
export async function ask(address, fields, file, { signal, onProgress } = {}) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  if (file?.canvas) body.set(file.field, await asJpeg(file.canvas), file.field);
  else if (file) body.set(file.field, file.field === "photo" ? await shrunk(file.blob, fields.photo_id) : file.blob, file.field);
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest(); // fetch cannot report an upload's progress
    request.open("POST", address);
    request.setRequestHeader("X-Fragment", "1");
    request.responseType = "json";
    request.timeout = 1000 * (file?.blob ? PHOTO_SECONDS : TAP_SECONDS);
    request.upload.onprogress = (event) => onProgress?.(event.loaded / event.total);
    request.onerror = request.ontimeout = request.onabort = () => reject(new Unreachable(LOST));
    request.onload = () => {
      forgetDeaths(fields.photo_id);
      const reply = request.response;
      if (reply && request.status === 200) resolve(reply);
      else if (request.status === 413) reject(new Error(reply?.error ?? "That file is too large. Choose a smaller one."));
      else if (reply?.error && request.status !== 503) reject(refusal(reply));
      else reject(new Unreachable(reply?.error ?? LOST));
    };
    signal?.addEventListener("abort", () => request.abort());
    request.send(body);
  });
}
