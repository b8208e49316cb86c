// The camera's one stream, with its torch and its lenses. `data-camera-is` on the body says how it is.

import { canvasIsReadable } from "./pictures.js";
import { localStore } from "./storage.js";

const PICTURE = { width: { ideal: 1280 }, height: { ideal: 960 } };
const CAUSES = { NotAllowedError: "refused", SecurityError: "refused", NotFoundError: "missing" };

export const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true, autoplay: true });
video.ariaHidden = true;

const { body } = document;
let opening = null; // from when the camera is wanted until it is released, even if it failed
let lenses = []; // the ids of the cameras that may face the table
const frontLenses = new Set(); // those that were found to face the player only by opening them

const track = () => video.srcObject?.getVideoTracks()[0];
const lensInUse = () => track()?.getSettings().deviceId;
const end = (stream) => stream?.getTracks().forEach((one) => one.stop());
export const isOn = () => body.dataset.cameraIs === "on";
body.classList.toggle("has-camera", Boolean(navigator.mediaDevices));

// Labels can be translated, and not every browser says which way a camera faces before it is open.
function facesPlayer(camera) {
  const facing = camera.getCapabilities?.().facingMode ?? [];
  return facing.includes("user") || /\bfront\b/i.test(camera.label) || frontLenses.has(camera.deviceId);
}

async function listLenses() {
  const cameras = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
  return cameras.filter((camera) => camera.deviceId && !facesPlayer(camera)).map(({ deviceId }) => deviceId);
}

const lensAfter = (id) => lenses[(lenses.indexOf(id) + 1) % lenses.length];
const openCamera = (which) => navigator.mediaDevices.getUserMedia({ video: { ...PICTURE, ...which } });

// Opens the lens with this id, or the next if it faces the player. With no such lens, the browser chooses.
async function openLens(id) {
  lenses = await listLenses();
  if (!lenses.includes(id)) return openCamera({ facingMode: "environment" });
  const stream = await openCamera({ deviceId: { exact: id } });
  if (stream.getVideoTracks()[0].getSettings().facingMode !== "user") {
    localStore.set("lens", id);
    return stream;
  }
  end(stream);
  frontLenses.add(id);
  localStore.remove("lens");
  return openLens(lensAfter(id));
}

async function open(attempt, lens) {
  if (!navigator.mediaDevices) return "insecure";
  if (!canvasIsReadable()) return "scrambled";
  const stream = await openLens(lens);
  if (opening !== attempt) return end(stream); // it was released while the player was being asked
  video.srcObject = stream;
  lenses = await listLenses(); // A browser lists them only once the camera is allowed.
  body.classList.toggle("has-lenses", lenses.some((id) => id !== lensInUse()));
  body.classList.toggle("has-torch", Boolean(track()?.getCapabilities?.().torch));
  return "on";
}

export async function start(lens = localStore.get("lens"), meanwhile = "starting") {
  if (opening) return;
  const attempt = (opening = {});
  body.dataset.cameraIs = meanwhile;
  const state = await open(attempt, lens).catch((error) => CAUSES[error.name] ?? "busy");
  if (opening === attempt) body.dataset.cameraIs = state;
}

export function release() {
  end(video.srcObject);
  video.srcObject = opening = null;
  delete body.dataset.cameraIs;
}

function restart(lens) {
  release();
  return start(lens);
}

export const isReady = () => isOn() && !track().muted && video.readyState >= video.HAVE_CURRENT_DATA && video.videoWidth > 0;
export const framesSoFar = () => video.getVideoPlaybackQuality?.().totalVideoFrames || video.currentTime;

// Opens a stream that has frozen, died or been muted again. It counts as stopped until that is done.
export function revive() {
  release();
  return start(undefined, "stopped");
}

export const torchIsOn = () => Boolean(track()?.getSettings().torch);
export const switchTorch = () => track()?.applyConstraints({ advanced: [{ torch: !torchIsOn() }] }).catch(() => {});

export const switchLens = () => restart(lensAfter(lensInUse()));
