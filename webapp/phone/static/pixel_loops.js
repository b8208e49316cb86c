// These are the loops over pixels behind vision/image/browser_pixels.py. NumPy in a browser is far slower.
//
// Each reads and writes NumPy's arrays where they lie, in Python's memory. An image has one 32-bit
// word for each RGBA pixel, and two channels are computed at once: red with blue, and then green
// with alpha. Masking out the other two leaves each channel eight spare bits to overflow into.

const RED_BLUE = 0x00ff00ff;
const IN_TWO_CHANNELS = 0x00010001; // Multiplying a byte by this repeats it.
// Interpolation weights are fixed-point numbers, in which this many bits are the fraction.
const WEIGHT_BITS = 8;
const FULL_WEIGHT = 1 << WEIGHT_BITS;
const FRACTION = FULL_WEIGHT - 1;
const ROUNDING = (FULL_WEIGHT / 2) * IN_TWO_CHANNELS;

// Returns a function for Python to call. It gives `loop` a view of each array, of the type named for it.
function overArrays(types, loop) {
  return (...given) => {
    const views = types.map((type, n) => given[n].getBuffer(type));
    try {
      loop(...views, ...given.slice(types.length));
    } finally {
      for (const view of views) view.release();
    }
  };
}

const toFixedPoint = (coordinate, length) => (Math.min(Math.max(coordinate, 0), length - 1) * FULL_WEIGHT + 0.5) | 0;

function interpolate(first, second, secondWeight) {
  const firstWeight = FULL_WEIGHT - secondWeight;
  const redBlue = Math.imul(first & RED_BLUE, firstWeight) + Math.imul(second & RED_BLUE, secondWeight) + ROUNDING;
  const greenAlpha = Math.imul((first >> 8) & RED_BLUE, firstWeight) + Math.imul((second >> 8) & RED_BLUE, secondWeight) + ROUNDING;
  // The weights shifted every channel up by a byte, which is where green and alpha belong.
  return ((redBlue >> WEIGHT_BITS) & RED_BLUE) | (greenAlpha & ~RED_BLUE);
}

// Blends the four pixels around a point. A neighbour that has no weight is not read, since it may lie past the edge.
function sample(pixels, rowStep, x, y) {
  const top = (y >> WEIGHT_BITS) * rowStep + (x >> WEIGHT_BITS);
  const bottom = y & FRACTION ? top + rowStep : top;
  const across = x & FRACTION ? 1 : 0;
  const left = interpolate(pixels[top], pixels[bottom], y & FRACTION);
  const right = interpolate(pixels[top + across], pixels[bottom + across], y & FRACTION);
  return interpolate(left, right, x & FRACTION);
}

export const halve = overArrays(["i32", "i32"], (image, result) => {
  const [pixels, rowStep, out, [height, width]] = [image.data, image.strides[0], result.data, result.shape];
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const top = 2 * (row * rowStep + column);
      const a = pixels[top], b = pixels[top + 1], c = pixels[top + rowStep], d = pixels[top + rowStep + 1];
      const redBlue = (a & RED_BLUE) + (b & RED_BLUE) + (c & RED_BLUE) + (d & RED_BLUE) + 2 * IN_TWO_CHANNELS;
      const greenAlpha = ((a >> 8) & RED_BLUE) + ((b >> 8) & RED_BLUE) + ((c >> 8) & RED_BLUE) + ((d >> 8) & RED_BLUE) + 2 * IN_TWO_CHANNELS;
      out[row * width + column] = ((redBlue >> 2) & RED_BLUE) | (((greenAlpha >> 2) & RED_BLUE) << 8);
    }
  }
});

// Returns where the centre of each new row or column lies among the old ones.
function resizedCoordinates(oldLength, newLength) {
  return new Int32Array(newLength).map((_, n) => toFixedPoint(((n + 0.5) * oldLength) / newLength - 0.5, oldLength));
}

export const resize = overArrays(["i32", "i32"], (image, result) => {
  const [pixels, rowStep, out, [height, width]] = [image.data, image.strides[0], result.data, result.shape];
  const ys = resizedCoordinates(image.shape[0], height);
  const xs = resizedCoordinates(image.shape[1], width);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) out[row * width + column] = sample(pixels, rowStep, xs[column], ys[row]);
  }
});

// `transforms` holds a 2 x 3 matrix for each image of the stack `results`. `border` is a pixel.
export const warp = overArrays(["i32", "f64", "i32"], (image, transforms, results, border) => {
  const [pixels, rowStep, [imageHeight, imageWidth]] = [image.data, image.strides[0], image.shape];
  const [out, [count, height, width]] = [results.data, results.shape];
  let next = 0;
  for (let n = 0; n < count; n++) {
    const [xByColumn, xByRow, xStart, yByColumn, yByRow, yStart] = transforms.data.subarray(6 * n, 6 * n + 6);
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < width; column++) {
        const x = xByColumn * column + xByRow * row + xStart;
        const y = yByColumn * column + yByRow * row + yStart;
        const isInside = x >= -0.5 && x <= imageWidth - 0.5 && y >= -0.5 && y <= imageHeight - 0.5;
        out[next++] = isInside ? sample(pixels, rowStep, toFixedPoint(x, imageWidth), toFixedPoint(y, imageHeight)) : border;
      }
    }
  }
});

// `table` has a row of red, green and blue for each level. `planes` may be a part of a larger array.
export const lookUp = overArrays(["i32", "f32", "f32"], (image, table, planes) => {
  const [pixels, rowStep, [height, width]] = [image.data, image.strides[0], image.shape];
  const [values, out, [planeStep, outRowStep]] = [table.data, planes.data, planes.strides];
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const pixel = pixels[row * rowStep + column];
      const at = row * outRowStep + column;
      out[at] = values[3 * (pixel & 0xff)];
      out[at + planeStep] = values[3 * ((pixel >> 8) & 0xff) + 1];
      out[at + 2 * planeStep] = values[3 * ((pixel >> 16) & 0xff) + 2];
    }
  }
});
