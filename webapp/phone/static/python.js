// The worker that runs Python. One that dies or hangs is replaced, which loses nothing: it keeps nothing.

import { Unreachable } from "./errors.js";

const START_SECONDS = 120; // a failed start can hang without a word
const ANSWER_SECONDS = 90;
const MOST_DEATHS = 3; // in a row

const NO_WEBASSEMBLY =
  "This browser has no WebAssembly, which cribsnap runs on. On an iPhone, turn off Lockdown Mode for this site. Otherwise update the browser. Your game is kept.";
const STOPPED = "cribsnap stopped, and is starting again. Your game is kept.";
const WILL_NOT_START =
  "cribsnap cannot start: its download is not complete, or memory is short. Connect, close other apps, and open it again. Your game is kept.";

export class Died extends Unreachable {}

const waiting = new Map();
let worker = null;
let networks = null; // the worker that runs them, once the reader is wanted
let starting = null;
let wantsReader = false;
let requests = 0;
let deaths = 0;

function die() {
  worker?.terminate();
  networks?.terminate();
  worker = networks = starting = null;
  wantsReader = false;
  const error = new Died(++deaths < MOST_DEATHS ? STOPPED : WILL_NOT_START);
  for (const { reject } of waiting.values()) reject(error);
}

async function reply(id, seconds) {
  let timer;
  const restartTimer = () => {
    clearTimeout(timer);
    timer = setTimeout(die, 1000 * seconds);
  };
  restartTimer();
  try {
    return await new Promise((resolve, reject) => waiting.set(id, { resolve, reject, restartTimer }));
  } finally {
    clearTimeout(timer);
    waiting.delete(id);
  }
}

function start() {
  if (!globalThis.WebAssembly) throw new Unreachable(NO_WEBASSEMBLY);
  // A worker can read its name before any message comes.
  const name = JSON.stringify({ maxTouchPoints: navigator.maxTouchPoints });
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name });
  worker.onerror = die;
  worker.onmessage = ({ data }) => {
    if (data.failed) console.error(data.failed);
    if (data.failed) die();
    else if (data.progressed) waiting.forEach(({ restartTimer }) => restartTimer());
    else waiting.get(data.started ? "start" : data.id)?.resolve(data.text);
  };
  if (wantsReader) prepareReader();
  return reply("start", START_SECONDS);
}

export const started = () => (starting ??= start());

// If Python has not been started yet, the reader starts with it.
export function prepareReader() {
  wantsReader = true;
  if (!worker || networks) return;
  const { port1, port2 } = new MessageChannel();
  networks = new Worker(new URL("networks_worker.js", import.meta.url), { type: "module" });
  networks.onerror = die;
  networks.postMessage({}, [port1]);
  worker.postMessage({ prepare: true }, [port2]);
}

export async function call(request) {
  await started();
  const id = ++requests;
  const needsReader = Boolean(request.picture) || request.address === "frame";
  if (needsReader) prepareReader();
  worker.postMessage({ id, needsReader, ...request }, request.picture ? [request.picture.pixels.buffer] : []);
  const text = await reply(id, ANSWER_SECONDS);
  deaths = 0;
  return JSON.parse(text);
}
