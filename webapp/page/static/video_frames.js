// Takes the current frame from a video, as something that can be drawn.
//
// Chromium keeps a decoded copy of each video frame that is drawn on a canvas, which comes to hundreds
// of megabytes in a few minutes. Copying a frame's pixels out keeps nothing, so that is done where it can be.

import { context2d } from "./pictures.js";

const AS_RGBA = { format: "RGBA" };
const canvas = document.createElement("canvas");
let pixels = null;

// A browser that ignores the format would swap red and blue. One that hides a frame's rotation could turn it over.
async function canCopyFrames() {
  const frame = new VideoFrame(Uint8Array.of(255, 0, 0, 255), { format: "BGRA", codedWidth: 1, codedHeight: 1, timestamp: 0 });
  const copy = new Uint8Array(4);
  try {
    await frame.copyTo(copy, AS_RGBA);
    return copy[2] > copy[0] && "rotation" in frame;
  } finally {
    frame.close();
  }
}
const copyingWorks = canCopyFrames().catch(() => false);

async function copyFrame(video) {
  const frame = new VideoFrame(video);
  try {
    const { width, height } = frame.visibleRect;
    if (frame.rotation || frame.flip || width !== video.videoWidth || height !== video.videoHeight) return video;
    if (pixels?.width !== width || pixels.height !== height) {
      pixels = new ImageData(width, height);
      Object.assign(canvas, { width, height });
    }
    await frame.copyTo(pixels.data, AS_RGBA);
    context2d(canvas).putImageData(pixels, 0, 0);
    return canvas;
  } finally {
    frame.close();
  }
}

// Resolves to a canvas that holds the frame until the next call, or else to the video itself.
export const currentFrame = async (video) => ((await copyingWorks) ? copyFrame(video).catch(() => video) : video);
