// Turns what the player does into taps for the server. The rules are all there, none here.

import { keepDraft, light } from "./screen.js";
import { kept } from "./storage.js";
import { abandon, refresh, resume, send } from "./taps.js";

function sendFile(tap, field, file) {
  const body = new FormData();
  body.set("do", tap);
  body.set(field, file);
  send(body);
}

const takesPhotos = () => ["count", "discard"].includes(document.querySelector("nav [aria-current]").dataset.tab);

function sendPhoto(event, files) {
  if (!files.length || !takesPhotos()) return;
  event.preventDefault();
  sendFile("photo", "photo", files[0]);
}

function saveGame() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([kept("game")], { type: "application/json" }));
  link.download = `cribsnap-game-${new Date().toLocaleDateString("sv")}.json`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// The link is shown as well as copied, since a phone on plain HTTP has no clipboard to write to.
function share(link) {
  const label = document.querySelector(".share");
  const input = label.querySelector("input");
  label.hidden = false;
  input.value = link.href;
  input.focus();
  input.select();
  navigator.clipboard?.writeText(link.href).catch(() => {});
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const body = new FormData(event.target);
  const button = event.submitter ?? event.target.querySelector("button:not([form])");
  body.set("do", button.value);
  send(body, { setting: "setting" in button.dataset });
});

function sendChosen({ target }) {
  if (target.type !== "file" || !target.files.length) return;
  sendFile(target.closest("form").querySelector("[name=do]").value, target.name, target.files[0]);
  target.value = ""; // so that the same file can be chosen again
}

document.addEventListener("change", sendChosen);
// A late reply can redraw the screen while the camera is open, and take its input off the page.
document.addEventListener("click", ({ target }) => {
  if (target.type === "file") target.addEventListener("change", sendChosen);
});

document.addEventListener("input", ({ target }) => {
  if (target.name && target.type !== "file") keepDraft(target);
});

document.addEventListener("click", (event) => {
  const control = event.target.closest("button, a");
  if (!control) return;
  if (control.matches("[data-lights]")) light(control.matches("[aria-pressed=true]") ? null : control);
  else if (control.matches("[data-save]")) saveGame();
  else if (control.matches("#retry")) resume();
  else if (control.matches("#stop, #dismiss")) abandon();
  else if (control.matches("[data-share]")) {
    event.preventDefault();
    share(control);
  }
});

document.addEventListener("paste", (event) => sendPhoto(event, event.clipboardData.files));
document.addEventListener("dragover", (event) => {
  if (!takesPhotos() || !event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
document.addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  sendPhoto(event, event.dataTransfer.files);
});

// The first screen comes without what the browser keeps, and so does one that Back returns to.
addEventListener("popstate", refresh);
addEventListener("pageshow", (event) => event.persisted && refresh());
addEventListener("storage", () => document.body.hasAttribute("data-busy") || refresh());
refresh();
