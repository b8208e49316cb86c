// Photos and camera frames, on a canvas.

const CANVAS_NOISE = 8; // Brave changes a canvas by a shade, which does no harm
const COPY_SIDE = 1000;

const newCanvas = () => document.createElement("canvas");
export const context2d = (canvas) => canvas.getContext("2d", { willReadFrequently: true });

// Safari limits the memory of all canvases together, and frees one promptly only when it is emptied.
export function freeCanvas(canvas) {
  canvas.width = canvas.height = 0;
}

// Against fingerprinting, some browsers give back noise instead of what was drawn.
export function canvasIsReadable() {
  const colour = [30, 140, 220, 255];
  const context = context2d(Object.assign(newCanvas(), { width: 8, height: 8 }));
  context.fillStyle = `rgb(${colour.slice(0, 3)})`;
  context.fillRect(0, 0, 8, 8);
  return context.getImageData(0, 0, 8, 8).data.every((value, n) => Math.abs(value - colour[n % 4]) <= CANVAS_NOISE);
}

export const sizeOf = (source) => ({ width: source.videoWidth ?? source.width, height: source.videoHeight ?? source.height });

// Draws a picture or a video on a white canvas, shrunk if need be so that no side is over `longSide`.
// `size` is that of the original, where the source is a reduced copy of it.
export function drawScaled(source, longSide, { canvas = newCanvas(), size = sizeOf(source) } = {}) {
  const scale = Math.min(1, longSide / Math.max(size.width, size.height));
  const [width, height] = [size.width, size.height].map((side) => Math.max(1, Math.round(side * scale)));
  // Setting a canvas's size gives it new memory, even when the size is the same.
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = context2d(canvas);
  context.fillStyle = "#fff";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = scale < 0.5 ? "high" : "low";
  context.drawImage(source, 0, 0, width, height);
  return canvas;
}

export const asJpeg = (canvas) => new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.9));

export function smallCopy(canvas) {
  const small = drawScaled(canvas, COPY_SIDE);
  const address = small.toDataURL("image/jpeg", 0.75);
  freeCanvas(small);
  return address;
}
