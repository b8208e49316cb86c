// Decodes a photo onto a canvas, in as little memory as the browser allows.

import { reducingDecoder } from "./jpeg_decoder.js";
import { drawScaled } from "./pictures.js";

// An ordinary JPEG decodes straight to a fraction of its size. Any other picture is held whole, at
// about six bytes a pixel.
const MAX_JPEG_MEGAPIXELS = 260;
const MAX_WHOLE_MEGAPIXELS = 20;
const MAX_PROGRESSIVE_MEGAPIXELS = 16; // A progressive JPEG is held twice over.
// Safari cannot decode to a fraction, and must still take the 48 megapixels of an iPhone's camera.
const MAX_MEGAPIXELS_WITHOUT_DECODER = 52;
const JPEG_REDUCTIONS = [8, 4, 2];

// A JPEG file is a series of segments, each of which starts with a marker and its length.
const START_OF_IMAGE = 0xffd8;
const START_OF_SCAN = 0xffda;
const PROGRESSIVE_FRAME = 0xffc2;
const FRAMES = [0xffc0, 0xffc1, PROGRESSIVE_FRAME];
const MAX_HEADER_SEGMENTS = 500;
const HEAD_BYTES = 2_000_000; // This much of a JPEG nearly always holds its size and orientation.

export class TooManyPixels extends Error {
  constructor(megapixels, limit) {
    super(`That picture has ${Math.ceil(megapixels)} megapixels, and this browser can open ${limit}. Take a smaller one, or tap the cards.`);
  }
}

// Resolves to the picture's size when upright. An image that is never shown is never decoded.
function measure(blob) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
  return new Promise((resolve, reject) => {
    image.onload = () => resolve({ width: image.naturalWidth, height: image.naturalHeight });
    image.onerror = reject;
  }).finally(() => {
    URL.revokeObjectURL(image.src);
    image.removeAttribute("src");
  });
}

// Resolves to a JPEG's size as it is stored and whether it is progressive, or to null for any other file.
async function readJpegFrame(blob) {
  const readAt = async (offset) => new DataView(await blob.slice(offset, offset + 9).arrayBuffer());
  if ((await readAt(0)).getUint16(0) !== START_OF_IMAGE) return null;
  let offset = 2;
  for (let count = 0; count < MAX_HEADER_SEGMENTS; count++) {
    const segment = await readAt(offset);
    if (segment.byteLength < 9 || segment.getUint16(0) === START_OF_SCAN) break;
    if (FRAMES.includes(segment.getUint16(0))) {
      return { height: segment.getUint16(5), width: segment.getUint16(7), isProgressive: segment.getUint16(0) === PROGRESSIVE_FRAME };
    }
    offset += 2 + segment.getUint16(2);
  }
  return null;
}

function megapixelLimit(jpeg, canReduce) {
  if (!canReduce) return MAX_MEGAPIXELS_WITHOUT_DECODER;
  if (!jpeg) return MAX_WHOLE_MEGAPIXELS;
  return jpeg.isProgressive ? MAX_PROGRESSIVE_MEGAPIXELS : MAX_JPEG_MEGAPIXELS;
}

// Resolves to the photo's own width and height, and a canvas that shows it upright.
// `chooseSide` is given the photo's long side, and returns the canvas's.
export async function openPhoto(blob, chooseSide) {
  const reduce = await reducingDecoder();
  const jpeg = reduce && (await readJpegFrame(blob));
  // Measuring a file keeps a copy of it in memory.
  const size = await measure(jpeg ? blob.slice(0, HEAD_BYTES) : blob).catch(() => measure(blob));
  const megapixels = (size.width * size.height) / 1e6;
  const limit = megapixelLimit(jpeg, Boolean(reduce));
  if (megapixels > limit) throw new TooManyPixels(megapixels, limit);
  const longSide = chooseSide(Math.max(size.width, size.height));
  const reduction = jpeg && JPEG_REDUCTIONS.find((each) => Math.max(jpeg.width, jpeg.height) / each >= longSide);
  const picture = await (reduction ? reduce(blob, { stored: jpeg, upright: size }, reduction) : createImageBitmap(blob, { imageOrientation: "from-image" }));
  try {
    return { ...size, canvas: drawScaled(picture, longSide, { size }) };
  } finally {
    picture.close();
  }
}
