// Sends the camera's frames to the host, one at a time, for as long as a screen has a live view.

import * as camera from "./camera.js";
import { newFrame, regionCanvas, sendFrame } from "./frames.js";
import { asJpeg, drawScaled, freeCanvas, smallCopy } from "./pictures.js";
import { screenToken } from "./screen.js";
import { say } from "./speech.js";
import { newPhotoName } from "./storage.js";

const MIN_GAP_MS = 200; // between frames, which spares the battery
const STILL_EXTRA_MS = 150; // It looks less often while nothing moves.
const RETRY_MS = 1500;
const STALLED_MS = 3000;

const screen = document.querySelector("#screen");
const view = () => screen.querySelector("[data-live]");
const pause = (ms) => new Promise((done) => setTimeout(done, ms));

// The referee starts from the table that the game has. A camera in the hand is told what to wait for.
const target = () => (view().matches("form") ? Object.fromEntries(new FormData(view())) : { table: view().dataset.table });

// Describes what is being watched. When that changes, the watcher starts again and late replies are dropped.
function watched() {
  if (document.hidden || !view()) return null;
  return view().matches("form") ? JSON.stringify([tab.name, screenToken(), target()]) : "the table";
}

let tab = null;
let watch = {}; // what is being watched, with the host's state for it and the overlay
let running = false;
let trouble = ""; // why the cards are not being followed

function showParts(html) {
  const reply = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  for (const part of reply.querySelectorAll("[data-part]")) {
    const shown = screen.querySelector(`[data-part="${part.dataset.part}"]`);
    if (shown && shown.innerHTML !== part.innerHTML) shown.innerHTML = part.innerHTML;
  }
}

// Resolves to whether nothing is moving.
async function follow(frame) {
  const mine = watch;
  const reply = await sendFrame(new URL("frame", tab.home).href, frame, { ...target(), watcher: mine.watcher ?? "" });
  if (mine !== watch) return false;
  mine.watcher = reply.watcher ?? mine.watcher;
  mine.overlay = reply.html ?? mine.overlay;
  showParts(mine.overlay ?? "");
  const fields = { ...reply.tap, screen_token: screenToken() };
  if (reply.tap && !view().matches("form")) tab.tap({ fields });
  else if (reply.tap && !tab.queue.taps.length) tab.tap({ fields: { ...fields, photo_id: newPhotoName() }, copy: smallCopy(regionCanvas) });
  return reply.still;
}

// Players who let the camera referee are not looking at the screen.
function setTrouble(words) {
  if (words !== trouble && screen.querySelector("[data-speak]")) say(words || "The camera is back.");
  trouble = words;
}

async function keepSendingFrames() {
  running = true;
  let lastFrameAt = performance.now();
  while (view() && !document.hidden) {
    const gap = pause(MIN_GAP_MS);
    let isStill = false;
    try {
      if (camera.isOn()) camera.video.play().catch(() => {}); // A browser pauses a video that leaves the screen.
      const frame = camera.isReady() && (await newFrame());
      if (frame && view() && !tab.queue.taps.length) {
        isStill = await follow(frame);
        setTrouble("");
      }
      if (frame || !(camera.isOn() || trouble)) lastFrameAt = performance.now();
      else if (performance.now() - lastFrameAt > STALLED_MS && view() && !document.hidden) {
        setTrouble("The camera has stopped. Wait while it starts again.");
        await camera.revive();
        lastFrameAt = performance.now();
      }
    } catch (error) {
      const hint = screen.querySelector("[data-part=hint]");
      if (hint) hint.textContent = error.message;
      setTrouble("The camera cannot follow the cards. Wait before you lay another.");
      await pause(RETRY_MS);
      lastFrameAt = performance.now();
    }
    await gap;
    if (isStill) await pause(STILL_EXTRA_MS);
  }
  running = false;
  trouble = "";
}

const showTorch = () => screen.querySelector("[data-torch]")?.setAttribute("aria-pressed", camera.torchIsOn());

// Call this whenever a screen has been drawn.
export function syncCamera(inView = tab) {
  tab = inView;
  if (watch.what !== watched()) watch = { what: watched() };
  if (document.hidden || !screen.querySelector("[data-camera]")) return camera.release();
  camera.start();
  if (view() && camera.video.parentElement !== view()) view().prepend(camera.video);
  showTorch();
  if (!running) keepSendingFrames();
}

export function snapshot() {
  const whole = drawScaled(camera.video, Infinity);
  return asJpeg(whole).finally(() => freeCanvas(whole));
}

document.addEventListener("visibilitychange", () => syncCamera());
document.addEventListener("click", async ({ target }) => {
  if (target.closest("[data-torch]")) await camera.switchTorch();
  else if (target.closest("[data-lens]")) await camera.switchLens();
  showTorch();
});
