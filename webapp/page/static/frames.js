// @ts-check
// Sends one of the camera's frames to the host. webapp/page/live/frames.py answers it.
//
// Most frames go as a small grey thumbnail alone, which costs little while nothing moves.

import { framesSoFar, video } from "./camera.js";
import { ask } from "./host.js";
import { context2d, drawScaled, sizeOf } from "./pictures.js";
import { currentFrame } from "./video_frames.js";

/**
 * @typedef {object} Frame
 * @property {HTMLCanvasElement | HTMLVideoElement} picture
 * @property {{ thumbnail: string, thumbnail_width: number, time: number }} fields
 *
 * @typedef {object} Reply
 * @property {string} [watcher] what the host wants back with the next frame
 * @property {boolean} [still] nothing is moving, so the next frame can wait
 * @property {string} [html] the overlay, if the frame was read
 * @property {Record<string, string> | null} [tap] a message for the tab
 */

const THUMBNAIL_SIDE = 128; // as in vision/tracking/motion.py
const MAX_REGION_SIDE = 1280;

const thumbnailCanvas = document.createElement("canvas");
export const regionCanvas = document.createElement("canvas"); // It holds what was last read.
let lastFrame = "";

/**
 * Resolves to the camera's frame, unless that is the one it had before. A video that is out of sight
 * may count no frames, and a still picture may not differ, so either is enough to show a new one.
 * @returns {Promise<Frame | null>}
 */
export async function newFrame() {
  const picture = await currentFrame(video);
  const { width, height } = drawScaled(picture, THUMBNAIL_SIDE, { canvas: thumbnailCanvas });
  const { data } = context2d(thumbnailCanvas).getImageData(0, 0, width, height);
  const grey = new Uint8Array(width * height);
  for (let n = 0; n < grey.length; n++) grey[n] = 0.3 * data[4 * n] + 0.59 * data[4 * n + 1] + 0.11 * data[4 * n + 2];
  const thumbnail = btoa(String.fromCharCode(...grey));
  const before = lastFrame;
  lastFrame = `${framesSoFar()} ${thumbnail}`;
  return lastFrame === before ? null : { picture, fields: { thumbnail, thumbnail_width: width, time: Date.now() } };
}

/**
 * @param {Frame["picture"]} picture
 * @param {number[]} region its edges, in long sides of the frame
 */
function drawRegion(picture, region) {
  const size = sizeOf(picture);
  const [left, top, right, bottom] = region.map((edge) => edge * Math.max(size.width, size.height));
  const [width, height] = [right - left, bottom - top];
  const scale = Math.min(1, MAX_REGION_SIDE / Math.max(width, height));
  regionCanvas.width = Math.round(width * scale);
  regionCanvas.height = Math.round(height * scale);
  context2d(regionCanvas).drawImage(picture, left, top, width, height, 0, 0, regionCanvas.width, regionCanvas.height);
  return regionCanvas;
}

/**
 * @param {string} address
 * @param {Frame} frame
 * @param {Record<string, unknown>} more what the screen is waiting for, and the watcher's state
 * @returns {Promise<Reply>}
 */
export async function sendFrame(address, frame, more) {
  const fields = { ...more, ...frame.fields };
  const reply = await ask(address, fields);
  if (!reply.region || !video.videoWidth) return reply;
  const picture = { field: "photo", canvas: drawRegion(frame.picture, reply.region) };
  return ask(address, { ...fields, do: "frame", closely: reply.closely }, picture);
}
