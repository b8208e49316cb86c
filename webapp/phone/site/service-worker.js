// Keeps one whole version of the site, and serves it with no network.
//
// The builder puts FILES above this: the SHA-256 and size of each. A file is stored under its hash,
// so a new version fetches only what changed, and a half-fetched one harms nothing.

const { scope } = registration;
const CACHE = `cribsnap ${scope}`; // other projects may share the origin
const AT_ONCE = 4;
const WHOLE = Object.values(FILES).reduce((sum, { size }) => sum + size, 0);

const keyOf = (path) => `${scope}stored/${FILES[path].hash}`;
const windows = async () => (await clients.matchAll({ type: "window", includeUncontrolled: true })).filter(({ url }) => url.startsWith(scope));
const tell = async (news) => (await windows()).forEach((client) => client.postMessage(news));

async function download(path, onBytes) {
  const response = await fetch(`${scope}${path}?${FILES[path].hash.slice(0, 12)}`, { cache: "no-cache" });
  const [reader, chunks] = [response.body.getReader(), []];
  for (let part; !(part = await reader.read()).done; onBytes(part.value.length)) chunks.push(part.value);
  const bytes = await new Blob(chunks).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  const hash = [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hash !== FILES[path].hash) throw new TypeError(`${path} is of another version`);
  return new Response(bytes, { headers: { "Content-Type": FILES[path].type } });
}

async function fill() {
  const cache = await caches.open(CACHE);
  const stored = new Set((await cache.keys()).map(({ url }) => url));
  const missing = Object.keys(FILES).filter((path) => !stored.has(keyOf(path)));
  let got = WHOLE - missing.reduce((sum, path) => sum + FILES[path].size, 0);
  let told = -1;
  const onBytes = (count) => {
    const percent = Math.floor((100 * (got += count)) / WHOLE);
    if (percent !== told) tell({ share: (told = percent) / 100 });
  };
  const fetchSome = async () => {
    for (let path; (path = missing.shift()); ) await cache.put(keyOf(path), await download(path, onBytes));
  };
  const outcomes = await Promise.allSettled(Array.from({ length: AT_ONCE }, fetchSome));
  for (const { reason } of outcomes) if (reason) throw reason;
}

// The network fails with a TypeError, or by aborting. Anything else is the browser refusing to store.
async function fillOrSayWhy() {
  try {
    await fill();
  } catch (error) {
    if (!["TypeError", "AbortError", "NetworkError"].includes(error.name)) await tell({ refusal: error.name });
    throw error;
  }
}

async function dropOtherVersions() {
  if (registration.installing) return; // it may have stored some already
  const [cache, wanted] = [await caches.open(CACHE), new Set(Object.keys(FILES).map(keyOf))];
  for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);
}

async function heard(message) {
  if (message === "check") await fill().then(() => tell({ ready: true }));
  else if (message === "take over" || (await windows()).length < 2) await skipWaiting();
}

addEventListener("install", (event) => event.waitUntil(fillOrSayWhy()));
addEventListener("activate", (event) => event.waitUntil(clients.claim().then(dropOtherVersions)));
addEventListener("message", (event) => event.waitUntil(heard(event.data)));
addEventListener("fetch", (event) => {
  const asked = event.request.url.slice(scope.length).split(/[?#]/)[0];
  const path = [asked, `${asked}index.html`, `${asked}.html`].find((name) => Object.hasOwn(FILES, name));
  if (!path || !event.request.url.startsWith(scope)) return;
  const stored = caches.match(keyOf(path), { cacheName: CACHE }).catch(() => null);
  event.respondWith(stored.then((response) => response ?? fetch(event.request)));
});
