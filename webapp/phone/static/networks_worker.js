// @ts-check
// Runs the neural networks that models/settings.json lists. It is a worker of its own, so that it
// starts while Python does. The page gives it a port, on which networks.js sends it batches.

const RUNTIME = "../runtime/ort.wasm.bundle.min.mjs";

/** @param {string} name */
async function fetched(name) {
  const response = await fetch(new URL(`../models/${name}`, import.meta.url));
  if (!response.ok) throw new Error(`${name} is missing`);
  return response;
}

/** @param {MessagePort} port */
async function serve(port) {
  const [{ env, InferenceSession, Tensor }, settings] = await Promise.all([import(RUNTIME), fetched("settings.json").then((file) => file.text())]);
  env.wasm.numThreads = 1; // Threads need headers that static hosts lack.
  const sessions = new Map();
  for (const file of Object.keys(JSON.parse(settings).sha256)) {
    sessions.set(file, await InferenceSession.create(await (await fetched(file)).arrayBuffer()));
  }
  port.onmessage = async ({ data: { name, values, shape } }) => {
    try {
      const { output } = await sessions.get(`${name}.onnx`).run({ input: new Tensor("float32", values, shape) });
      // The input goes back too, to be filled again.
      port.postMessage({ data: output.data, dims: output.dims, spare: values.buffer }, [output.data.buffer, values.buffer]);
    } catch (error) {
      port.postMessage({ error: String(error) });
    }
  };
  port.postMessage({ settings });
}

onmessage = ({ ports: [port] }) => serve(port).catch((error) => port.postMessage({ error: String(error) }));
