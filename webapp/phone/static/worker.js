// Runs the page's Python, away from the page so that reading never freezes it.

import { loadPyodide } from "../runtime/pyodide.mjs";

const fetched = async (name) => {
  const response = await fetch(new URL(`../${name}`, import.meta.url));
  if (!response.ok) throw new Error(`${name} is missing`);
  return new Uint8Array(await response.arrayBuffer());
};

async function startPython() {
  const archives = ["jinja.zip", "cribsnap.zip"];
  const [python, ...contents] = await Promise.all([
    loadPyodide({ indexURL: new URL("../runtime/", import.meta.url).href, lockFileContents: await lock() }),
    ...archives.map((name) => fetched(`runtime/${name}`)),
  ]);
  archives.forEach((name, n) => python.FS.writeFile(`/${name}`, contents[n], { canOwn: true }));
  python.runPython(`import sys; sys.path += ${JSON.stringify(archives.map((name) => `/${name}`))}`);
  return { python, answer: python.pyimport("webapp.phone.host").answer };
}

async function startReader() {
  const [{ python }, numpy, { load }] = await Promise.all([started, fetched("runtime/numpy.zip"), import("./networks.js")]);
  python.registerJsModule("networks", await load(fetched));
  python.unpackArchive(numpy, "zip");
  python.pyimport("webapp.phone.reader");
}

const lock = async () => new TextDecoder().decode(await fetched("runtime/pyodide-lock.json"));
const started = startPython();
let reader = null;
let reading = Promise.resolve(); // the networks take one picture at a time

async function reply({ address, fields, picture, saved }) {
  const { answer } = await started;
  const needsReader = picture || address === "referee";
  if (!needsReader) return answer(address, fields, undefined, saved);
  await (reader ??= startReader());
  return (reading = reading.then(() => answer(address, fields, picture)));
}

// Python answers bad input itself, so anything thrown here means that this worker is past use.
const failed = (error) => postMessage({ failed: String(error) });
started.then(() => postMessage({ started: true }), failed);

onmessage = ({ data }) => {
  if (data.prepare) (reader ??= startReader()).catch(failed);
  else reply(data).then((text) => postMessage({ id: data.id, text }), failed);
};
