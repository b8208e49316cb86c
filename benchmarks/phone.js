// Runs in the page before its own script, for benchmarks/phone.py. Times are in milliseconds.

const until = (holds) =>
  new Promise((done) => {
    const watcher = new MutationObserver(() => holds() && (watcher.disconnect(), done(performance.now())));
    watcher.observe(document, { attributes: true, childList: true, subtree: true });
  });
const blobOf = (base64) => new Blob([Uint8Array.fromBase64(base64)]);

let wasBusy = false;
window.usable = until(() => {
  const busy = document.body?.hasAttribute("data-busy");
  wasBusy ||= busy;
  return wasBusy && !busy;
});

window.timed = async (address, fields, photo) => {
  const { ask } = await import(new URL("page/host.js", location));
  const file = photo && { field: "photo", blob: blobOf(photo) };
  const began = performance.now();
  const reply = await ask(new URL(address, location).href, fields, file);
  return { time: performance.now() - began, ...reply.carry };
};

// A camera that shows a bare table until it is given a photo.
const canvas = Object.assign(document.createElement("canvas"), { width: 1280, height: 960 });
let picture = null;
navigator.mediaDevices.getUserMedia = async () => {
  const pen = canvas.getContext("2d");
  pen.fillStyle = "tan";
  setInterval(() => (picture ? pen.drawImage(picture, 0, 0) : pen.fillRect(0, 0, 1280, 1280)), 100);
  return canvas.captureStream();
};

window.steadyToCount = async (photo) => {
  const whole = await createImageBitmap(blobOf(photo));
  const scale = 1280 / Math.max(whole.width, whole.height);
  picture = await createImageBitmap(whole, { resizeWidth: whole.width * scale, resizeQuality: "high" });
  Object.assign(canvas, { width: picture.width, height: picture.height });
  canvas.getContext("2d").drawImage(picture, 0, 0);
  const began = performance.now();
  return (await until(() => !document.querySelector("[data-live]"))) - began;
};
