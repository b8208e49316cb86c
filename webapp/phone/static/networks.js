// Runs the neural networks that models/settings.json lists, for webapp/phone/reader.py.

import { env, InferenceSession, Tensor } from "../runtime/ort.wasm.bundle.min.mjs";

env.wasm.numThreads = 1; // Threads need headers that static hosts lack.

// Returns the module that Python imports as `networks`. A network is named by its file, less ".onnx".
export async function load(fetched) {
  const settings = new TextDecoder().decode(await fetched("models/settings.json"));
  const sessions = {};
  for (const file of Object.keys(JSON.parse(settings).sha256)) {
    sessions[file.replace(/\.onnx$/, "")] = await InferenceSession.create(await fetched(`models/${file}`));
  }
  return {
    settings,
    buffer: (length) => new Float32Array(length),
    async run(name, values, ...shape) {
      const outputs = await sessions[name].run({ input: new Tensor("float32", values, shape) });
      return Object.values(outputs)[0];
    },
  };
}
