// @ts-check
// Decodes a JPEG straight to a fraction of its size, in the browsers that really can.
//
// Safari has an ImageDecoder that ignores the size asked for. Chromium takes that size as the file is
// stored, and Firefox as the picture stands upright. So a small turned picture is tried first.

/** @typedef {{ width: number, height: number }} Size */

const PROBE = { width: 64, height: 32 };
const PROBE_REDUCTION = 8;
// This segment of a JPEG holds EXIF with one tag, which turns the picture by a quarter.
const QUARTER_TURN = [
  [0xff, 0xe1, 0, 34, 0x45, 0x78, 0x69, 0x66, 0, 0], // its marker, its length and "Exif"
  [0x4d, 0x4d, 0, 42, 0, 0, 0, 8, 0, 1], // a big-endian header, and the number of tags
  [0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, 6, 0, 0, 0, 0, 0, 0], // the orientation is 6, and no more tags follow
].flat();

/**
 * @param {Blob} blob
 * @param {Size} size
 * @param {number} reduction
 */
async function decode(blob, size, reduction) {
  const data = await blob.arrayBuffer();
  const [desiredWidth, desiredHeight] = [size.width, size.height].map((side) => Math.ceil(side / reduction));
  const decoder = new ImageDecoder({ type: "image/jpeg", data, transfer: [data], desiredWidth, desiredHeight });
  try {
    return (await decoder.decode()).image;
  } finally {
    decoder.close();
  }
}

async function probe() {
  const canvas = new OffscreenCanvas(PROBE.width, PROBE.height);
  canvas.getContext("2d");
  const jpeg = await canvas.convertToBlob({ type: "image/jpeg" });
  const frame = await decode(new Blob([jpeg.slice(0, 2), new Uint8Array(QUARTER_TURN), jpeg.slice(2)]), PROBE, PROBE_REDUCTION);
  const { displayWidth, displayHeight } = frame;
  frame.close();
  if (Math.max(displayWidth, displayHeight) >= PROBE.width) return null;
  return displayWidth < displayHeight ? "stored" : "upright";
}

/** @type {Promise<"stored" | "upright" | null> | undefined} */
let sizeTaken;

// Resolves to a function that decodes a JPEG reduced, or to null where the browser cannot.
export async function reducingDecoder() {
  const taken = await (sizeTaken ??= probe().catch(() => null));
  /** @type {(blob: Blob, sizes: { stored: Size, upright: Size }, reduction: number) => Promise<VideoFrame>} */
  const reduce = (blob, sizes, reduction) => decode(blob, sizes[taken ?? "stored"], reduction);
  return taken && reduce;
}
