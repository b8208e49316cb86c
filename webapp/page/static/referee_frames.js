// Sends the frames of the camera that referees a game. webapp/page/live/referee_frames.py answers them.
//
// Most frames go as a small grey thumbnail alone, which costs little while nothing moves.

import { video } from "./camera.js";
import { ask } from "./host.js";
import { drawScaled, context2d, sizeOf } from "./pictures.js";
import { screenToken } from "./screen.js";
import { currentFrame } from "./video_frames.js";

const THUMBNAIL_SIDE = 128; // as in vision/tracking/motion.py
const MAX_REGION_SIDE = 1280;

const [thumbnailCanvas, regionCanvas] = [0, 1].map(() => document.createElement("canvas"));
let watcher = ""; // what the host wants back with the next frame
let still = false;

export const tableIsStill = () => still;
export const resetWatcher = () => (watcher = "");

function thumbnailFields(frame) {
  const { width, height } = drawScaled(frame, THUMBNAIL_SIDE, { canvas: thumbnailCanvas });
  const { data } = context2d(thumbnailCanvas).getImageData(0, 0, width, height);
  const grey = new Uint8Array(width * height);
  for (let n = 0; n < grey.length; n++) grey[n] = 0.3 * data[4 * n] + 0.59 * data[4 * n + 1] + 0.11 * data[4 * n + 2];
  return { thumbnail: btoa(String.fromCharCode.apply(null, grey)), thumbnail_width: width };
}

// A region's edges are in long sides of the frame.
function drawRegion(frame, region) {
  const size = sizeOf(frame);
  const [left, top, right, bottom] = region.map((edge) => edge * Math.max(size.width, size.height));
  const [width, height] = [right - left, bottom - top];
  const scale = Math.min(1, MAX_REGION_SIDE / Math.max(width, height));
  regionCanvas.width = Math.round(width * scale);
  regionCanvas.height = Math.round(height * scale);
  context2d(regionCanvas).drawImage(frame, left, top, width, height, 0, 0, regionCanvas.width, regionCanvas.height);
  return regionCanvas;
}

// Resolves to the overlay's HTML, if the frame was read.
export async function sendRefereeFrame(tab) {
  const address = new URL("referee", tab.home).href;
  const frame = await currentFrame(video);
  const fields = { ...thumbnailFields(frame), watcher, time: Date.now() };
  let reply = await ask(address, fields);
  if (reply.region && video.videoWidth) {
    const picture = { field: "photo", canvas: drawRegion(frame, reply.region) };
    reply = await ask(address, { ...fields, do: "frame", closely: reply.closely }, picture);
  }
  watcher = reply.watcher ?? watcher;
  still = Boolean(reply.still);
  if (reply.news) tab.tap({ fields: { do: "camera-news", news: reply.news, screen_token: screenToken() } });
  return reply.html;
}
