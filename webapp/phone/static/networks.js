// @ts-check
// Lets webapp/phone/reader.py run the networks, which are in networks_worker.js.

/**
 * @typedef {object} Batch A contiguous NumPy array of 32-bit floats.
 * @property {(type: "f32") => { data: Float32Array, shape: number[], release: () => void }} getBuffer
 */

/**
 * @param {MessagePort} port
 * @returns {Promise<any>}
 */
const nextAnswer = (port) =>
  new Promise((resolve, reject) => {
    port.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data));
  });

/**
 * Resolves to the module that Python imports as `networks`, once they have started.
 * @param {MessagePort} port
 */
export async function connect(port) {
  const { settings } = await nextAnswer(port);
  // One buffer goes to and fro. With a new one for each batch, many would wait to be collected.
  let spare = new ArrayBuffer(0);
  return {
    settings,
    /**
     * @param {string} name
     * @param {Batch} batch
     */
    async run(name, batch) {
      const view = batch.getBuffer("f32");
      const { data, shape } = view;
      const values = new Float32Array(spare.byteLength < data.byteLength ? new ArrayBuffer(data.byteLength) : spare, 0, data.length);
      values.set(data);
      view.release();
      port.postMessage({ name, values, shape }, [values.buffer]);
      const answer = await nextAnswer(port);
      spare = answer.spare;
      return answer;
    },
  };
}
