// Turns what the player does into taps for the host. The rules are all there, and none here.

import { guardAgainstDoubleTap, shieldLastTouch } from "./double_taps.js";
import { forgetTypedKeys } from "./keyboard.js";
import { toggleLight, toggleStepping } from "./lighting.js";
import { snapshot } from "./live.js";
import { keepTyping } from "./screen.js";
import { saveToFile, shareLink } from "./sharing.js";
import { toggleVoice } from "./speech.js";
import { newPhotoName } from "./storage.js";
import { isPhoto } from "./tab.js";
import { all, bringUp, inView, showTrouble, start, tabNamed } from "./tabs.js";

const screen = document.querySelector("#screen");
const photoInput = () => (screen.inert ? null : screen.querySelector("input[name=photo]:not([capture])"));

function tapOf(form, code) {
  const texts = [...new FormData(form)].filter(([, value]) => typeof value === "string");
  const tap = { fields: { ...Object.fromEntries(texts), do: code } };
  if (isPhoto(tap)) tap.fields.photo_id = newPhotoName();
  return tap;
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = event.submitter;
  if (!button) return;
  // A player who sees nothing happen taps again.
  const isWaitingAlready = inView.queue.lastOwnTap?.fields.do === button.value;
  if (isWaitingAlready && !("repeats" in button.dataset)) return;
  guardAgainstDoubleTap(button);
  showTrouble(null);
  const label = button.getAttribute("aria-label") ?? button.textContent.trim();
  inView.tap({ ...tapOf(event.target, button.value), label });
});

// Files.

const fileTapOf = (input) => ({ tab: inView, tap: { ...tapOf(document.forms.tap, input.dataset.do), file: input.name } });

function sendFile({ tab, tap }, file) {
  showTrouble(null);
  tab.tap({ ...tap, label: tap.file === "photo" ? "the photo" : "the file" }, file);
}

// The screen may be redrawn while the camera is open, so an input remembers what it was tapped for.
const tappedFor = new WeakMap();

function sendChosen({ target }) {
  if (target.type !== "file" || !target.files.length) return;
  sendFile(tappedFor.get(target) ?? fileTapOf(target), target.files[0]);
  tappedFor.delete(target);
  target.value = ""; // so that the same file can be chosen again
}

function sendPhoto(event, files) {
  if (!files.length) return;
  event.preventDefault();
  if (photoInput()) sendFile(fileTapOf(photoInput()), files[0]);
  else showTrouble("That photo was not used, because this screen takes none.");
}

async function sendSnapshot() {
  const fileTap = fileTapOf(photoInput());
  shieldLastTouch();
  sendFile(fileTap, await snapshot());
}

document.addEventListener("change", sendChosen);
document.addEventListener("paste", (event) => sendPhoto(event, event.clipboardData.files));
document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault(); // Otherwise the browser would leave the page to show the file.
  document.body.classList.toggle("dropping", Boolean(photoInput()));
});
document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
document.addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  sendPhoto(event, event.dataTransfer.files);
});

// Controls that need no host.

// A photo can be taken again, but a peg that is dropped by a slip of the finger is lost.
function dropWaitingTaps() {
  const onlyPhotos = inView.queue.taps.every(isPhoto);
  if (!onlyPhotos && !confirm("Throw away the taps that are waiting? They will not count.")) return;
  forgetTypedKeys();
  inView.stop();
}

document.addEventListener("input", ({ target }) => target.name && target.type !== "file" && keepTyping(target));
document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.type === "file") {
    tappedFor.set(target, fileTapOf(target));
    target.addEventListener("change", sendChosen);
  }
  // A card's tag on the photo stands for its button.
  const tag = target.closest(".photo .tag");
  if (tag) screen.querySelector(`button.card[data-face="${tag.dataset.face}"]`)?.click();
  const control = target.closest("button, a");
  if (!control) return;
  if (control.matches("[data-lights]")) toggleLight(control);
  else if (control.matches("[data-steps]")) toggleStepping(control);
  else if (control.matches("[data-voice]")) toggleVoice(control);
  else if (control.matches("[data-shutter]")) sendSnapshot();
  else if (control.matches("[data-choose-photo]")) photoInput()?.click();
  else if (control.matches("[data-save]")) saveToFile(control.dataset.save).catch((error) => showTrouble(error.message));
  else if (control.matches("#stop")) dropWaitingTaps();
  else if (control.matches("[data-dismisses]")) control.closest(".banner").hidden = true;
  else if (control.matches("[data-share], nav a")) {
    event.preventDefault();
    if (control.dataset.tab) bringUp(tabNamed(control.dataset.tab));
    else shareLink(control).catch((error) => showTrouble(error.message));
  }
});

addEventListener("pageshow", (event) => event.persisted && inView.open());
addEventListener("online", () => all.forEach((tab) => tab.resume()));
// Another browser tab saved the game. Taps of its own that still wait are for it to send.
addEventListener("storage", () => inView.uses.length && !inView.queue.taps.length && inView.open());
start();
// A photo may have been chosen before this script arrived.
for (const target of screen.querySelectorAll("input[type=file]")) sendChosen({ target });
