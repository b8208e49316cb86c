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
    // `batch` is a contiguous NumPy array of 32-bit floats, which is read where it lies.
    async run(name, batch) {
      await null; // Until Python is waiting, its memory may grow, which would end any view of it.
      const input = batch.getBuffer("f32");
      try {
        const outputs = await sessions[name].run({ input: new Tensor("float32", input.data, input.shape) });
        return Object.values(outputs)[0];
      } finally {
        input.release();
      }
    },
  };
}
