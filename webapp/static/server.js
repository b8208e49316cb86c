// One request to the server. A failure is an Error whose message is fit to show.

import { addKept } from "./storage.js";

const TAP_SECONDS = 20;
const PHOTO_SECONDS = 180;
const LOST = "cribsnap cannot be reached. Check the Wi-Fi and try again: your entries are kept.";
const TOO_LARGE = "That file is too large. Choose a smaller one.";

export function ask(url, body, signal, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest(); // fetch cannot report an upload's progress
    request.open("POST", url);
    request.setRequestHeader("X-Fragment", "1");
    request.responseType = "json";
    request.timeout = 1000 * (body.has("photo") ? PHOTO_SECONDS : TAP_SECONDS);
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onerror = request.ontimeout = request.onabort = () => reject(new Error(LOST));
    request.onload = () => {
      const reply = request.response;
      if (reply?.html) resolve(reply);
      else reject(new Error(reply?.error ?? (request.status === 413 ? TOO_LARGE : LOST)));
    };
    signal.addEventListener("abort", () => request.abort());
    addKept(body);
    request.send(body);
  });
}
