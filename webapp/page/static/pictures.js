// Photos and camera frames, on a canvas.

const CANVAS_NOISE = 8; // Brave changes a canvas by a shade, which does no harm
const COPY_SIDE = 1000;

const newCanvas = () => document.createElement("canvas");
export const context2d = (canvas) => canvas.getContext("2d", { willReadFrequently: true });

// Against fingerprinting, some browsers give back noise instead of what was drawn.
export function canvasIsReadable() {
  const colour = [30, 140, 220, 255];
  const context = context2d(newCanvas());
  context.fillStyle = `rgb(${colour.slice(0, 3)})`;
  context.fillRect(0, 0, 8, 8);
  return context.getImageData(0, 0, 8, 8).data.every((value, n) => Math.abs(value - colour[n % 4]) <= CANVAS_NOISE);
}

// Draws a picture or a video on a white canvas, shrunk if need be so that no side is over `longSide`.
export function drawScaled(source, longSide, canvas = newCanvas()) {
  const [width, height] = [source.videoWidth ?? source.width, source.videoHeight ?? source.height];
  const scale = Math.min(1, longSide / Math.max(width, height));
  canvas.width = Math.max(1, Math.round(width * scale));
  canvas.height = Math.max(1, Math.round(height * scale));
  const context = context2d(canvas);
  context.fillStyle = "#fff";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = scale < 0.5 ? "high" : "low";
  context.drawImage(source, 0, 0, canvas.width, canvas.height);
  return canvas;
}

export const decoded = (file) => createImageBitmap(file, { imageOrientation: "from-image" });
export const asJpeg = (canvas) => new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.9));
export const smallCopy = (canvas) => drawScaled(canvas, COPY_SIDE).toDataURL("image/jpeg", 0.75);
