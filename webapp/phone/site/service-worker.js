// This service worker keeps one whole version of the site, and serves it with no network.
//
// The builder puts FILES above this, with the SHA-256, size and type of each file, and the text of
// each HTML page. A file is stored under its hash, so a new version fetches only what changed, and a
// half-fetched one harms nothing.

const { scope } = registration;
const CACHE_NAME = `cribsnap ${scope}`; // Other projects may share the origin.
const MAX_PARALLEL_DOWNLOADS = 4;
const TOTAL_BYTES = totalBytes(Object.keys(FILES));
// The network fails with one of these. Any other error is the browser refusing to store a file.
const NETWORK_ERRORS = ["TypeError", "AbortError", "NetworkError"];

function totalBytes(paths) {
  return paths.reduce((sum, path) => sum + FILES[path].size, 0);
}

function cacheKey(path) {
  return `${scope}stored/${FILES[path].hash}`;
}

// Returns the site's open pages, including those that this worker does not control yet.
async function findPages() {
  const pages = await clients.matchAll({ type: "window", includeUncontrolled: true });
  return pages.filter(({ url }) => url.startsWith(scope));
}

async function postToPages(message) {
  for (const page of await findPages()) page.postMessage(message);
}

async function computeSha256(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Transferring bytes to nothing frees them now. The page may share this worker's process and memory.
function free(bytes) {
  structuredClone(null, { transfer: [bytes.buffer] });
}

// Fetches one file, telling `onBytes` the size of each piece, and refuses it if its hash is wrong.
async function download(path, onBytes) {
  const { hash, size } = FILES[path];
  const response = await fetch(`${scope}${path}?${hash.slice(0, 12)}`, { cache: "no-cache" });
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

async function storeFile(cache, path, onBytes) {
  const { text, size, type } = FILES[path];
  const bytes = text ? new TextEncoder().encode(text) : await download(path, onBytes);
  if (text) onBytes(size);
  await cache.put(cacheKey(path), new Response(bytes, { headers: { "Content-Type": type } }));
  free(bytes);
}

// Downloads and stores every file that is not stored yet, and tells the pages of its progress.
async function storeMissingFiles() {
  const cache = await caches.open(CACHE_NAME);
  const storedKeys = new Set((await cache.keys()).map(({ url }) => url));
  const missing = Object.keys(FILES).filter((path) => !storedKeys.has(cacheKey(path)));
  let bytesSoFar = TOTAL_BYTES - totalBytes(missing);
  let reportedPercent = -1;

  function reportProgress(byteCount) {
    bytesSoFar += byteCount;
    const percent = Math.floor((100 * bytesSoFar) / TOTAL_BYTES);
    if (percent === reportedPercent) return;
    reportedPercent = percent;
    postToPages({ share: percent / 100 });
  }

  async function downloadUntilNoneIsMissing() {
    while (missing.length > 0) await storeFile(cache, missing.shift(), reportProgress);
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
    if (!NETWORK_ERRORS.includes(error.name)) await postToPages({ refusal: error.name });
    throw error;
  }
}

async function dropOtherVersions() {
  if (registration.installing) return; // A newer worker may have stored some of its files already.
  const cache = await caches.open(CACHE_NAME);
  const wantedKeys = new Set(Object.keys(FILES).map(cacheKey));
  for (const request of await cache.keys()) {
    if (!wantedKeys.has(request.url)) await cache.delete(request);
  }
}

// "check" asks whether the site is whole, and "take over" replaces the old version at once. Any
// other message replaces it only if no second page is open, which might be using the old version.
async function handleMessage(message) {
  if (message === "check") {
    await storeMissingFiles();
    await postToPages({ ready: true });
  } else if (message === "take over" || (await findPages()).length < 2) {
    await skipWaiting();
  }
}

// Returns the path of the site's file that answers a URL, or undefined if there is none.
function findFile(url) {
  if (!url.startsWith(scope)) return undefined;
  const asked = url.slice(scope.length).split(/[?#]/)[0];
  return [asked, `${asked}index.html`, `${asked}.html`].find((path) => Object.hasOwn(FILES, path));
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(clients.claim().then(dropOtherVersions)));
addEventListener("message", (event) => event.waitUntil(handleMessage(event.data)));
addEventListener("fetch", (event) => {
  const path = findFile(event.request.url);
  if (!path) return;
  const stored = caches.match(cacheKey(path), { cacheName: CACHE_NAME }).catch(() => null);
  event.respondWith(stored.then((response) => response ?? fetch(event.request)));
});
