// Sends the camera's frames to the host, one at a time, for as long as a screen has a live view.

import * as camera from "./camera.js";
import { ask } from "./host.js";
import { asJpeg, drawScaled, freeCanvas, smallCopy } from "./pictures.js";
import { screenToken } from "./screen.js";
import { newPhotoName } from "./storage.js";
import { resetWatcher, sendRefereeFrame, tableIsStill } from "./referee_frames.js";
import { currentFrame } from "./video_frames.js";

const FRAME_SIDE = 1280;
const MIN_GAP_MS = 200; // between frames, which spares the battery and makes each frame a new one
const STILL_TABLE_EXTRA_MS = 150; // The referee looks less often while nothing moves.
const RETRY_MS = 1500;

const screen = document.querySelector("#screen");
const canvas = document.createElement("canvas");
const view = () => screen.querySelector("[data-live]");
const isRefereeing = () => view().dataset.live === "referee";
const pause = (ms) => new Promise((done) => setTimeout(done, ms));

// Describes what the hand-held camera is waiting for, so that a reply for another screen is dropped.
function watched() {
  if (!view()?.matches("form")) return null;
  return JSON.stringify([tab.name, screenToken(), [...new FormData(view())]]);
}

let tab = null;
let carried = {}; // what the host wants back with the next frame
let overlay = ""; // the marks on the table, which are drawn again on each new screen
let running = false;

function showParts(html) {
  const reply = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  for (const part of reply.querySelectorAll("[data-part]")) {
    const shown = screen.querySelector(`[data-part="${part.dataset.part}"]`);
    if (shown && shown.innerHTML !== part.innerHTML) shown.innerHTML = part.innerHTML;
  }
}

async function sendFrame() {
  if (!isRefereeing()) return sendHandFrame();
  overlay = (await sendRefereeFrame(tab)) ?? overlay;
  showParts(overlay);
}

async function sendHandFrame() {
  const [asked, stream] = [watched(), camera.video.srcObject];
  const time = Math.round(performance.now());
  const fields = { ...Object.fromEntries(new FormData(view())), ...carried, do: "frame", time };
  const frame = { field: "photo", canvas: drawScaled(await currentFrame(camera.video), FRAME_SIDE, { canvas }) };
  const reply = await ask(new URL("frame", tab.home).href, fields, frame);
  if (stream !== camera.video.srcObject) return;
  carried = reply.carry;
  if (asked !== watched() || tab.queue.taps.length) return;
  showParts(reply.html);
  if (!reply.seen) return;
  const settled = { do: "camera-settled", seen: reply.seen, screen_token: screenToken(), photo_id: newPhotoName() };
  tab.tap({ fields: settled, copy: smallCopy(canvas) });
}

async function keepSendingFrames() {
  running = true;
  while (view() && !document.hidden) {
    const gap = pause(MIN_GAP_MS);
    try {
      const frameIsReady = isRefereeing() ? camera.hasFrame : camera.nextFrame;
      if (camera.isOn() && (await frameIsReady()) && view() && !tab.queue.taps.length) await sendFrame();
    } catch (error) {
      const hint = screen.querySelector("[data-part=hint]");
      if (hint) hint.textContent = error.message;
      await pause(RETRY_MS);
    }
    await gap;
    if (view() && isRefereeing() && tableIsStill()) await pause(STILL_TABLE_EXTRA_MS);
  }
  running = false;
}

const showTorch = () => screen.querySelector("[data-torch]")?.setAttribute("aria-pressed", camera.torchIsOn());

// Call this whenever a screen has been drawn.
export function syncCamera(inView = tab) {
  if (inView !== tab) carried = {};
  tab = inView;
  if (document.hidden || !screen.querySelector("[data-camera]")) {
    [carried, overlay] = [{}, ""];
    resetWatcher();
    return camera.release();
  }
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
