// These are the stopwatches and the fake camera of the benchmarks that open the site. They run in
// the page, before its own script. Times are in milliseconds.

const CAMERA_LONG_SIDE = 1280; // pixels
const CAMERA_FRAME_MS = 100;

// Resolves to the time of the first change to the document after which the condition holds.
function waitUntil(condition) {
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!condition()) return;
      observer.disconnect();
      resolve(performance.now());
    });
    observer.observe(document, { attributes: true, childList: true, subtree: true });
  });
}

const decodeBase64 = (text) => new Blob([Uint8Array.fromBase64(text)]);

// The page is usable once its first request to Python has been answered.
let wasBusy = false;
window.timeUntilUsable = waitUntil(() => {
  const isBusy = document.body?.hasAttribute("data-busy");
  wasBusy ||= isBusy;
  return wasBusy && !isBusy;
});

// Sends one request to the site's Python, as a tap would, and times it.
window.timeRequest = async (address, fields, base64Photo) => {
  const { ask } = await import(new URL("page/host.js", location));
  const file = base64Photo && { field: "photo", blob: decodeBase64(base64Photo) };
  const started = performance.now();
  const reply = await ask(new URL(address, location).href, fields, file);
  return { milliseconds: performance.now() - started, watcher: reply.watcher };
};

// Chooses a photo as a player would. Resolves to the time of that, and to when its answer is shown.
window.timeTotal = async (base64Photo) => {
  const files = new DataTransfer();
  files.items.add(new File([decodeBase64(base64Photo)], "photo.jpg"));
  const input = Object.assign(document.querySelector("input[name=photo]:not([capture])"), { files: files.files });
  const chosen = performance.now();
  input.dispatchEvent(new Event("change", { bubbles: true }));
  return [chosen, await waitUntil(() => !document.body.hasAttribute("data-busy"))];
};

// The camera shows a bare table until it is given a picture.
const canvas = Object.assign(document.createElement("canvas"), { width: CAMERA_LONG_SIDE, height: 960 });
let picture = null;

function drawFrame() {
  const context = canvas.getContext("2d");
  if (picture) {
    context.drawImage(picture, 0, 0);
  } else {
    context.fillStyle = "tan";
    context.fillRect(0, 0, canvas.width, canvas.height);
  }
}

navigator.mediaDevices.getUserMedia = async () => {
  setInterval(drawFrame, CAMERA_FRAME_MS);
  return canvas.captureStream();
};

// Holds a photo before the camera, and times how long it is until the condition holds.
async function timeAfterShowing(base64Photo, condition) {
  const original = await createImageBitmap(decodeBase64(base64Photo));
  const scale = CAMERA_LONG_SIDE / Math.max(original.width, original.height);
  picture = await createImageBitmap(original, { resizeWidth: original.width * scale, resizeQuality: "high" });
  Object.assign(canvas, { width: picture.width, height: picture.height });
  drawFrame();
  const started = performance.now();
  return (await waitUntil(condition)) - started;
}

// The live view gives way to a count.
window.timeLiveCount = (base64Photo) => timeAfterShowing(base64Photo, () => !document.querySelector("[data-live]"));

// The game gains an event.
window.timeCall = (base64Photo) => {
  const events = () => document.querySelector("[data-events]").dataset.events;
  const before = events();
  return timeAfterShowing(base64Photo, () => events() !== before);
};
