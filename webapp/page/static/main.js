// Turns what the player does into taps for the host. The rules are all there, and none here.

import { snapshot } from "./live.js";
import { keepTyping, light, momentShown } from "./screen.js";
import { saveGame, shareLink } from "./sharing.js";
import { all, bringUp, inView, showTrouble, start, tabNamed } from "./tabs.js";

const DOUBLE_TAP_MS = 500;
const SLIP_MS = 300; // two taps on one key that are this close may be one slip of the finger
const NOTICE_MS = 6000;
const FINGERTIP = 28; // pixels by which the second tap of a double tap may miss the first

const screen = document.querySelector("#screen");
const shield = document.querySelector("#shield");
const twice = document.querySelector("#twice");
let shieldTimer;
let twiceTimer;
let lastTouch = null;
let lastKey = {};

// The second half of a double tap must not land on whatever the next screen puts in that place.
function shieldLastTouch() {
  if (!lastTouch) return;
  const side = `${2 * FINGERTIP}px`;
  const place = { left: `${lastTouch.x - FINGERTIP}px`, top: `${lastTouch.y - FINGERTIP}px` };
  Object.assign(shield.style, { ...place, width: side, height: side });
  shield.hidden = false;
  clearTimeout(shieldTimer);
  shieldTimer = setTimeout(() => (shield.hidden = true), DOUBLE_TAP_MS);
}

// A pair is keyed by two taps, so both count. The player is told, in case only one was meant.
function pointOutDoubleTap(button, time) {
  const again = button.value === lastKey.value && time - lastKey.time < SLIP_MS;
  lastKey = { value: button.value, time };
  twice.hidden = !(again && lastTouch && button.closest("[data-pegs]"));
  clearTimeout(twiceTimer);
  twiceTimer = setTimeout(() => (twice.hidden = true), NOTICE_MS);
}

function fieldsOf(form, moment = momentShown()) {
  const fields = [...new FormData(form)].filter(([, value]) => typeof value === "string");
  return { ...Object.fromEntries(fields), ...(moment && { moment }) };
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = event.submitter ?? event.target.querySelector("button");
  const has = (mark) => mark in button.dataset;
  const held = screen.matches(".held") && !has("anyTime");
  const last = inView.queue.taps.at(-1);
  const follows = held && has("follows") && last.follows;
  if (held && !follows) return;
  if (!has("repeats") || has("shielded")) shieldLastTouch();
  pointOutDoubleTap(button, event.timeStamp);
  showTrouble(null);
  const fields = { ...fieldsOf(event.target, follows ? null : undefined), do: button.value };
  const label = button.dataset.label ?? button.ariaLabel ?? button.textContent.trim();
  inView.tap({ fields, label, once: !has("repeats"), follows: has("follows"), sends: button.dataset.sends });
});

function sendFile(tab, fields, field, file) {
  showTrouble(null);
  tab.tap({ fields, file: field, once: true }, file);
}

// The screen may be redrawn while the camera is open, so an input remembers what it was tapped for.
const tappedFor = new WeakMap();

function sendChosen({ target }) {
  if (target.type !== "file" || !target.files.length) return;
  const { tab, fields } = tappedFor.get(target) ?? { tab: inView, fields: fieldsOf(target.form) };
  sendFile(tab, fields, target.name, target.files[0]);
  target.value = ""; // so that the same file can be chosen again
}

function sendPhoto(event, files) {
  const input = screen.querySelector("input[name=photo]");
  if (!files.length || !input) return;
  event.preventDefault();
  sendFile(inView, fieldsOf(input.form), "photo", files[0]);
}

async function sendSnapshot() {
  const [tab, fields] = [inView, fieldsOf(screen.querySelector("input[name=photo]").form)];
  shieldLastTouch();
  sendFile(tab, fields, "photo", await snapshot());
}

// A photo can be taken again, but a peg that is dropped by a slip of the finger is lost.
function dropWaitingTaps() {
  const onlyPhotos = all.flatMap((tab) => tab.queue.taps).every((tap) => tap.file);
  if (!onlyPhotos && !confirm("Throw away the taps that are waiting? They will not count.")) return;
  for (const tab of all) if (tab.queue.taps.length) tab.stop();
}

document.addEventListener("change", sendChosen);
document.addEventListener("input", ({ target }) => target.name && target.type !== "file" && keepTyping(target));

document.addEventListener("click", (event) => {
  const { target } = event;
  lastTouch = event.detail ? { x: event.clientX, y: event.clientY } : null;
  if (target.type === "file") {
    tappedFor.set(target, { tab: inView, fields: fieldsOf(target.form) });
    target.addEventListener("change", sendChosen);
  }
  const control = target.closest("button, a");
  if (!control) return;
  if (control.matches("[data-lights]")) light(control.ariaPressed === "true" ? null : control);
  else if (control.matches("[data-shutter]")) sendSnapshot();
  else if (control.matches("[data-save]")) saveGame();
  else if (control.matches("#stop")) dropWaitingTaps();
  else if (control.matches("#dismiss")) showTrouble(null);
  else if (control.matches("[data-share], nav a")) {
    event.preventDefault();
    if (control.dataset.tab) bringUp(tabNamed(control.dataset.tab));
    else shareLink(control);
  }
});

// On a desktop, the keyboard works the keypad. 0 and T are both the ten.
document.addEventListener("keydown", (event) => {
  const usedByFocus = event.target.matches(event.key === "Enter" ? "input, button, a, summary" : "input");
  if (usedByFocus || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const keyFor = (name) => screen.querySelector(`[data-key="${CSS.escape(name)}"]`);
  const key = keyFor(event.key.toUpperCase()) ?? (event.key === "0" ? keyFor("T") : null);
  if (!key) return;
  event.preventDefault();
  key.click();
});

document.addEventListener("paste", (event) => sendPhoto(event, event.clipboardData.files));
document.addEventListener("dragover", (event) => {
  if (!screen.querySelector("input[name=photo]") || !event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
document.addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  sendPhoto(event, event.dataTransfer.files);
});

addEventListener("popstate", ({ state }) => bringUp(tabNamed(state?.tab) ?? inView, location.href));
addEventListener("pageshow", (event) => event.persisted && inView.open());
addEventListener("online", () => all.forEach((tab) => tab.resume()));
// Another browser tab saved the game. Taps of its own that still wait are for it to send.
addEventListener("storage", () => inView.uses.length && !inView.queue.taps.length && inView.open());
start();
// A photo may have been chosen before this script arrived.
for (const target of screen.querySelectorAll("input[type=file]")) sendChosen({ target });
