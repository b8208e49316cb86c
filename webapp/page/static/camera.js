// The camera's one stream, with its torch and its lenses. `data-camera-is` on the body says how it is.

import { canvasIsReadable } from "./pictures.js";
import { localStore } from "./storage.js";

const PICTURE = { width: { ideal: 1280 }, height: { ideal: 960 } };
const STALLED_MS = 3000;
const CAUSES = { NotAllowedError: "refused", SecurityError: "refused", NotFoundError: "missing" };

export const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true, autoplay: true });
video.ariaHidden = true;

const { body } = document;
let opening = null; // from when the camera is wanted until it is released, even if it failed
let lenses = [];

const track = () => video.srcObject?.getVideoTracks()[0];
const end = (stream) => stream?.getTracks().forEach((one) => one.stop());
export const isOn = () => body.dataset.cameraIs === "on";
body.classList.toggle("has-camera", Boolean(navigator.mediaDevices));

async function open(attempt) {
  if (!navigator.mediaDevices) return "insecure";
  if (!canvasIsReadable()) return "scrambled";
  const listed = async () => (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
  const chosen = (await listed()).find(({ deviceId }) => deviceId && deviceId === localStore.get("lens"));
  const lens = chosen ? { deviceId: { exact: chosen.deviceId } } : { facingMode: "environment" };
  const stream = await navigator.mediaDevices.getUserMedia({ video: { ...PICTURE, ...lens } });
  if (opening !== attempt) return end(stream); // it was released while the player was being asked
  video.srcObject = stream;
  lenses = (await listed()).map(({ deviceId }) => deviceId);
  body.classList.toggle("has-lenses", lenses.length > 1);
  body.classList.toggle("has-torch", Boolean(track()?.getCapabilities?.().torch));
  return "on";
}

export async function start() {
  if (opening) return;
  const attempt = (opening = {});
  body.dataset.cameraIs = "starting";
  const state = await open(attempt).catch((error) => CAUSES[error.name] ?? "busy");
  if (opening === attempt) body.dataset.cameraIs = state;
}

export function release() {
  end(video.srcObject);
  video.srcObject = opening = null;
  delete body.dataset.cameraIs;
}

function restart() {
  release();
  return start();
}

// Resolves to whether a new frame came. A stream that has died is opened again.
export async function nextFrame() {
  const stream = video.srcObject;
  video.play().catch(() => {});
  const outcome = await new Promise((resolve) => {
    if (track().readyState === "ended") return resolve("dead");
    if (video.requestVideoFrameCallback) video.requestVideoFrameCallback(() => resolve("frame"));
    else requestAnimationFrame(() => resolve(track()?.muted ? "dead" : "frame"));
    video.onpause = () => resolve("paused"); // as a browser does when the video leaves the screen
    setTimeout(resolve, STALLED_MS, "dead");
  });
  if (outcome === "dead" && stream === video.srcObject && video.isConnected) await restart();
  return outcome === "frame" && video.videoWidth > 0;
}

// Resolves to whether there is a frame, new or not. A video that is out of sight may announce none.
export async function hasFrame() {
  if (track().readyState === "ended") await restart();
  video.play().catch(() => {});
  return isOn() && video.readyState >= video.HAVE_CURRENT_DATA && !track().muted;
}

export const torchIsOn = () => Boolean(track()?.getSettings().torch);
export const switchTorch = () => track()?.applyConstraints({ advanced: [{ torch: !torchIsOn() }] }).catch(() => {});

export function switchLens() {
  localStore.set("lens", lenses[(lenses.indexOf(track()?.getSettings().deviceId) + 1) % lenses.length]);
  return restart();
}
