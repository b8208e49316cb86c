// Sends taps one at a time and in order, each against the screen that the last one left.

import { show } from "./screen.js";
import { ask } from "./server.js";
import { shrink } from "./shrink.js";
import { keep, keepPhoto } from "./storage.js";

const UNSAVED = "This browser would not store the game. Save it to a file before you leave the page.";
const progress = document.querySelector("#progress");
const trouble = document.querySelector("#trouble");

let waiting = [];
let current = null; // the AbortController of the request under way

const isPhoto = (body) => ["photo", "sample"].includes(body.get("do"));

function showProgress(share) {
  const bar = progress.querySelector("progress");
  progress.querySelector("p").textContent = share < 1 ? "Sending the photo…" : "Reading the cards…";
  if (share < 1) bar.value = share;
  else bar.removeAttribute("value");
  progress.hidden = false;
}

function showTrouble(message) {
  trouble.hidden = false;
  trouble.querySelector("p").textContent = message;
  trouble.querySelector("#retry").hidden = waiting.length === 0;
  trouble.querySelector("button:not([hidden])").focus();
}

function apply(reply, body) {
  const refused = Object.entries(reply.keep).filter(([name, value]) => !keep(name, value));
  const url = new URL(reply.url, location.href);
  const tapped = body.has("do");
  if (tapped && reply.step && url.href !== location.href) history.pushState(null, "", url);
  else history.replaceState(null, "", url);
  if (reply.photo) keepPhoto(url.searchParams.get("ref"), reply.photo);
  // Taps made after a refused one assumed that it had worked.
  if (!show(reply.html, { tapped, sent: [...body.keys()] })) waiting = [];
  if (refused.some(([name]) => name === "game")) showTrouble(UNSAVED);
}

export async function resume() {
  if (current) return;
  const { signal } = (current = new AbortController());
  trouble.hidden = true;
  document.body.setAttribute("data-busy", "");
  try {
    while (waiting.length) {
      const body = waiting[0];
      if (isPhoto(body)) showProgress(0);
      if (body.has("photo")) body.set("photo", await shrink(body.get("photo")), "photo");
      if (signal.aborted) return;
      const reply = await ask(location.href, body, signal, isPhoto(body) ? showProgress : () => {});
      if (signal.aborted) return;
      waiting.shift();
      progress.hidden = true;
      apply(reply, body);
    }
  } catch (error) {
    if (signal.aborted) return;
    showTrouble(error.message);
  }
  rest();
}

function rest() {
  current = null;
  progress.hidden = true;
  document.body.removeAttribute("data-busy");
}

// Forget what is under way, so that its reply can never replace a newer screen.
export function abandon() {
  current?.abort();
  waiting = [];
  trouble.hidden = true;
  rest();
}

// A setting waits for a photo that is on its way, and applies to it. Anything else replaces it.
export function send(body, { setting = false } = {}) {
  const failed = !current;
  if (waiting.some(isPhoto) ? !setting : failed) abandon();
  waiting.push(body);
  resume();
}

export function refresh() {
  abandon();
  send(new FormData());
}
