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
let starting = null;
let requests = 0;
let deaths = 0;

function die() {
  worker?.terminate();
  worker = starting = null;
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
  return reply("start", START_SECONDS);
}

export const started = () => (starting ??= start());

export const prepareReader = () => worker?.postMessage({ prepare: true });

export async function call(request) {
  await started();
  const id = ++requests;
  worker.postMessage({ id, ...request }, request.picture ? [request.picture.pixels.buffer] : []);
  const text = await reply(id, ANSWER_SECONDS);
  deaths = 0;
  return JSON.parse(text);
}
