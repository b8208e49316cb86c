// @ts-check
// This service worker keeps one whole version of the site, and serves it with no network.
//
// The builder fills in FILES, with the SHA-256, size and type of each file, and the text of
// each HTML page. A file is stored under its hash, so a new version fetches only what changed, and a
// half-fetched one harms nothing.

/** @typedef {Record<string, { hash: string, size: number, type: string, text?: string }>} Files */

/** @type {Files} */
const FILES = {};

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const CACHE_NAME = `cribsnap ${scope}`; // Other projects may share the origin.
// Replacing a worker while a page loads can take Chromium half a minute, or leave that page hanging.
// So a new worker stores its list of files under this key, and the old one serves those until the site is closed.
const SUCCESSOR_KEY = `${scope}stored/successor`;
const MAX_PARALLEL_DOWNLOADS = 4;
const TOTAL_BYTES = totalBytes(Object.keys(FILES));
// The network fails with one of these. Any other error is the browser refusing to store a file.
const NETWORK_ERRORS = ["TypeError", "AbortError", "NetworkError"];

/** @param {string[]} paths */
function totalBytes(paths) {
  return paths.reduce((sum, path) => sum + FILES[path].size, 0);
}

/** @param {{ hash: string }} file */
function cacheKey({ hash }) {
  return `${scope}stored/${hash}`;
}

// Returns the site's open pages, including those that this worker does not control yet.
async function findPages() {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return pages.filter(({ url }) => url.startsWith(scope));
}

/** @param {object} message */
async function postToPages(message) {
  for (const page of await findPages()) page.postMessage(message);
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
async function computeSha256(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Transferring bytes to nothing frees them now. The page may share this worker's process and memory.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function free(bytes) {
  structuredClone(null, { transfer: [bytes.buffer] });
}

/**
 * Fetches one file, and refuses it if its hash is wrong.
 * @param {string} path
 * @param {(count: number) => void} onBytes It is told the size of each piece.
 */
async function download(path, onBytes) {
  const { hash, size } = FILES[path];
  const response = await fetch(`${scope}${path}?${hash.slice(0, 12)}`, { cache: "no-cache" });
  if (!response.body) throw new TypeError(`${path} is empty`);
  const reader = response.body.getReader();
  const bytes = new Uint8Array(size);
  let received = 0;
  while (true) {
    const { done, value } = await reader.read();
    if (done) break;
    if (received + value.length > size) throw new TypeError(`${path} is of another version`);
    bytes.set(value, received);
    received += value.length;
    onBytes(value.length);
    if (value.length === value.buffer.byteLength) free(value);
  }
  if ((await computeSha256(bytes)) !== hash) throw new TypeError(`${path} is of another version`);
  return bytes;
}

/**
 * @param {Cache} cache
 * @param {string} path
 * @param {(count: number) => void} onBytes
 */
async function storeFile(cache, path, onBytes) {
  const { text, size, type } = FILES[path];
  const bytes = text ? new TextEncoder().encode(text) : await download(path, onBytes);
  if (text) onBytes(size);
  // Without "no-cache", a page that reloads as a new version can take old files from its memory.
  const headers = { "Content-Type": type, "Cache-Control": "no-cache" };
  await cache.put(cacheKey(FILES[path]), new Response(bytes, { headers }));
  free(bytes);
}

// Downloads and stores every file that is not stored yet, and tells the pages of its progress.
async function storeMissingFiles() {
  const cache = await caches.open(CACHE_NAME);
  const storedKeys = new Set((await cache.keys()).map(({ url }) => url));
  const missing = Object.keys(FILES).filter((path) => !storedKeys.has(cacheKey(FILES[path])));
  let bytesSoFar = TOTAL_BYTES - totalBytes(missing);
  let reportedPercent = -1;

  /** @param {number} byteCount */
  function reportProgress(byteCount) {
    bytesSoFar += byteCount;
    const percent = Math.floor((100 * bytesSoFar) / TOTAL_BYTES);
    if (percent === reportedPercent) return;
    reportedPercent = percent;
    postToPages({ share: percent / 100 });
  }

  async function downloadUntilNoneIsMissing() {
    for (let path; (path = missing.shift()); ) await storeFile(cache, path, reportProgress);
  }

  // One failure does not stop the other downloads, so that the next attempt has less to fetch.
  const downloads = Array.from({ length: MAX_PARALLEL_DOWNLOADS }, downloadUntilNoneIsMissing);
  for (const outcome of await Promise.allSettled(downloads)) {
    if (outcome.status === "rejected") throw outcome.reason;
  }
}

// Stores the site, and tells the pages if the browser will not let it.
async function install() {
  try {
    await storeMissingFiles();
  } catch (error) {
    if (error instanceof Error && !NETWORK_ERRORS.includes(error.name)) await postToPages({ refusal: error.name });
    throw error;
  }
}

async function dropOtherVersions() {
  const cache = await caches.open(CACHE_NAME);
  await cache.delete(SUCCESSOR_KEY);
  if (worker.registration.installing || worker.registration.waiting) return; // A newer worker has stored files too.
  const wantedKeys = new Set(Object.values(FILES).map(cacheKey));
  for (const request of await cache.keys()) {
    if (!wantedKeys.has(request.url)) await cache.delete(request);
  }
}

/** @param {string} key */
const storedUnder = (key) => caches.match(key, { cacheName: CACHE_NAME }).catch(() => undefined);

/**
 * Answers a message to a worker that is waiting to replace the active one. The answer to "is it
 * newer" is whether its files are not yet being served, and to the others whether they now are.
 * @param {string} message
 */
async function answerAsSuccessor(message) {
  const list = JSON.stringify(FILES);
  const isNewer = list !== (await (await storedUnder(SUCCESSOR_KEY))?.text());
  if (!isNewer || message === "is it newer") return isNewer;
  // A second page might be using the old version.
  if (message !== "take over" && (await findPages()).length > 1) return false;
  await (await caches.open(CACHE_NAME)).put(SUCCESSOR_KEY, new Response(list));
  await postToPages({ updated: true });
  return true;
}

/** @param {ExtendableMessageEvent} event */
async function handleMessage({ data, ports }) {
  if (data === "check") {
    await storeMissingFiles();
    await postToPages({ ready: true });
  } else {
    const answer = await answerAsSuccessor(data);
    if (ports[0]) ports[0].postMessage(answer);
    else if (answer) await worker.skipWaiting(); // A page that sends no port has a worker that serves no successor.
  }
}

/** @type {Promise<Files> | undefined} */
let served;

/** @param {Request} request */
async function respondTo(request) {
  // Each page gets all its files from one version, so a successor is looked for only as a page opens.
  if (!served || request.mode === "navigate") served = storedUnder(SUCCESSOR_KEY).then((list) => list?.json() ?? FILES);
  const files = await served;
  const asked = request.url.slice(scope.length).split(/[?#]/)[0];
  const path = [asked, `${asked}index.html`, `${asked}.html`].find((each) => Object.hasOwn(files, each));
  return (path && (await storedUnder(cacheKey(files[path])))) || fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim().then(dropOtherVersions)));
worker.addEventListener("message", (event) => event.waitUntil(handleMessage(event)));
worker.addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(scope)) event.respondWith(respondTo(event.request));
});
