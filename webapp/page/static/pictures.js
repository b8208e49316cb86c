// Photos and camera frames, on a canvas.

const CANVAS_NOISE = 8; // Brave changes a canvas by a shade, which does no harm
const COPY_SIDE = 1000;

const newCanvas = () => document.createElement("canvas");
export const penOf = (canvas) => canvas.getContext("2d", { willReadFrequently: true });

// Against fingerprinting, some browsers give back noise instead of what was drawn.
export function canvasIsHonest() {
  const colour = [30, 140, 220, 255];
  const pen = penOf(newCanvas());
  pen.fillStyle = `rgb(${colour.slice(0, 3)})`;
  pen.fillRect(0, 0, 8, 8);
  return pen.getImageData(0, 0, 8, 8).data.every((value, n) => Math.abs(value - colour[n % 4]) <= CANVAS_NOISE);
}

// On white, with its long side no longer than that.
export function drawn(source, longSide, canvas = newCanvas()) {
  const [width, height] = [source.videoWidth ?? source.width, source.videoHeight ?? source.height];
  const scale = Math.min(1, longSide / Math.max(width, height));
  canvas.width = Math.max(1, Math.round(width * scale));
  canvas.height = Math.max(1, Math.round(height * scale));
  const pen = penOf(canvas);
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.imageSmoothingQuality = scale < 0.5 ? "high" : "low";
  pen.drawImage(source, 0, 0, canvas.width, canvas.height);
  return canvas;
}

export const decoded = (file) => createImageBitmap(file, { imageOrientation: "from-image" });
export const asJpeg = (canvas) => new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.9));
export const smallCopy = (canvas) => drawn(canvas, COPY_SIDE).toDataURL("image/jpeg", 0.75);
