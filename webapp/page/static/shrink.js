// Makes a photo small enough to send quickly. Where the browser cannot, the original goes.

const LONG_SIDE = 2000;
const SMALL_ENOUGH = 400_000;
const CANVAS_NOISE = 8; // some browsers add a little on purpose, which does no harm

// To hinder tracking, a browser may give back garbage for whatever is drawn on a canvas.
export function canvasIsHonest() {
  const colour = [200, 100, 50, 255];
  const pen = document.createElement("canvas").getContext("2d");
  pen.fillStyle = `rgb(${colour.slice(0, 3)})`;
  pen.fillRect(0, 0, 8, 8);
  return pen.getImageData(0, 0, 8, 8).data.every((value, n) => Math.abs(value - colour[n % 4]) <= CANVAS_NOISE);
}

export async function shrink(file) {
  if (file.size < SMALL_ENOUGH) return file;
  let picture;
  try {
    if (!canvasIsHonest()) return file;
    picture = await createImageBitmap(file, { imageOrientation: "from-image" });
    const scale = Math.min(1, LONG_SIDE / Math.max(picture.width, picture.height));
    const canvas = document.createElement("canvas");
    canvas.width = Math.round(picture.width * scale);
    canvas.height = Math.round(picture.height * scale);
    const pen = canvas.getContext("2d");
    pen.fillStyle = "#fff";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.imageSmoothingQuality = "high";
    pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
    const small = await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.9));
    return small && small.size < file.size ? small : file;
  } catch {
    return file;
  } finally {
    picture?.close();
  }
}
