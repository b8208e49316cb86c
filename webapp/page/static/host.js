// Asks the host for a screen. This is the page's only way to the Python behind it.

import { shrink } from "./shrink.js";

const TAP_SECONDS = 8;
const PHOTO_SECONDS = 90;
const LOST = "No connection.";

// A failure that asking again may mend. Any other Error's message says why the tap was refused.
export class Unreachable extends Error {}

export async function ask(address, fields, file, { signal, onProgress }) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  if (file) body.set(file.field, file.field === "photo" ? await shrink(file.blob) : file.blob, file.field);
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest(); // fetch cannot report an upload's progress
    request.open("POST", address);
    request.setRequestHeader("X-Fragment", "1");
    request.responseType = "json";
    request.timeout = 1000 * (file ? PHOTO_SECONDS : TAP_SECONDS);
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onerror = request.ontimeout = request.onabort = () => reject(new Unreachable(LOST));
    request.onload = () => {
      const reply = request.response;
      if (reply?.html) resolve(reply);
      else if (request.status === 413) reject(new Error(reply?.error ?? "That file is too large. Choose a smaller one."));
      else if (reply?.error && request.status !== 503) reject(new Error(reply.error));
      else reject(new Unreachable(reply?.error ?? LOST));
    };
    signal.addEventListener("abort", () => request.abort());
    request.send(body);
  });
}
