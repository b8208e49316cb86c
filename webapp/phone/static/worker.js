// Runs the page's Python, away from the page so that reading never freezes it.

import { connect } from "./networks.js";
import * as pixelLoops from "./pixel_loops.js";

const NO_READER =
  "The card reader cannot start: memory may be short, or the download incomplete. Tap the cards, or close other apps and open cribsnap again.";

// Pyodide avoids a crash on iPads, which it knows by their touch points. A worker is not told of those.
navigator.maxTouchPoints ??= JSON.parse(self.name).maxTouchPoints;

async function fetched(name) {
  const response = await fetch(new URL(`../${name}`, import.meta.url));
  if (!response.ok) throw new Error(`${name} is missing`);
  return new Uint8Array(await response.arrayBuffer());
}

// Browsers cannot all undo Zstandard's compression, but Python can.
function decompress(python, bytes) {
  const compressed = python.toPy(bytes);
  const archive = python.pyimport("compression.zstd").decompress(compressed);
  const result = archive.toJs();
  compressed.destroy();
  archive.destroy();
  return result;
}

async function loadPython() {
  // Pyodide looks at the touch points as it is imported, so that cannot be at the top of this file.
  const [{ loadPyodide }, lock] = await Promise.all([import("../runtime/pyodide.mjs"), fetched("runtime/pyodide-lock.json")]);
  return loadPyodide({ indexURL: new URL("../runtime/", import.meta.url).href, lockFileContents: new TextDecoder().decode(lock) });
}

async function startPython() {
  const archives = ["jinja.zip", "cribsnap.zip"];
  const [python, ...contents] = await Promise.all([loadPython(), ...archives.map((name) => fetched(`runtime/${name}.zst`))]);
  archives.forEach((name, n) => python.FS.writeFile(`/${name}`, decompress(python, contents[n]), { canOwn: true }));
  python.runPython(`import sys; sys.path += ${JSON.stringify(archives.map((name) => `/${name}`))}`);
  return { python, answer: python.pyimport("webapp.phone.host").answer };
}

// On a slow phone, loading the reader must not use up the time that the page allows for an answer.
const reportProgress = () => postMessage({ progressed: true });

// Resolves to whether the reader started. Without it, everything else still works.
async function startReader(port) {
  const { python } = await started;
  try {
    python.unpackArchive(decompress(python, await fetched("runtime/numpy.zip.zst")), "zip");
    python.registerJsModule("pixel_loops", { ...pixelLoops });
    python.pyimport("vision.reader");
    reportProgress();
    python.registerJsModule("networks", await connect(port));
    python.pyimport("webapp.phone.reader");
    reportProgress();
    return true;
  } catch (error) {
    console.error(error);
    return false;
  }
}

const started = startPython();
let reader = null;
let reading = Promise.resolve(); // the networks take one picture at a time

async function reply({ address, fields, picture, saved, needsReader }) {
  const { answer } = await started;
  if (!needsReader) return answer(address, fields, undefined, saved);
  if (!(await reader)) return JSON.stringify({ error: NO_READER });
  const text = await (reading = reading.then(() => answer(address, fields, picture)));
  // Transferring the pixels to nothing frees them now. A garbage collector would let many frames pile up.
  if (picture) structuredClone(null, { transfer: [picture.pixels.buffer] });
  return text;
}

// Python answers bad input itself, so anything thrown here means that this worker is past use.
const failed = (error) => postMessage({ failed: String(error) });
started.then(() => postMessage({ started: true }), failed);

onmessage = ({ data, ports }) => {
  if (data.prepare) (reader = startReader(ports[0])).catch(failed);
  else reply(data).then((text) => postMessage({ id: data.id, text }), failed);
};
