// The two networks, for webapp/phone/reader.py.

import { env, InferenceSession, Tensor } from "../runtime/ort.wasm.bundle.min.mjs";

env.wasm.numThreads = 1; // threads need headers that static hosts lack

export async function load(fetched) {
  const sessions = {};
  for (const name of ["finder", "reader"]) sessions[name] = await InferenceSession.create(await fetched(`models/${name}.onnx`));
  return {
    settings: new TextDecoder().decode(await fetched("models/settings.json")),
    buffer: (length) => new Float32Array(length),
    async run(name, values, ...shape) {
      const outputs = await sessions[name].run({ input: new Tensor("float32", values, shape) });
      return Object.values(outputs)[0];
    },
  };
}
