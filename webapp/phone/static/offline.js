// @ts-check
// Getting the site onto the phone and keeping it there: the download, updates, and installing.

import { localStore, sessionStore } from "./storage.js";
import { within } from "./waiting.js";

export const ROOT = new URL("../", import.meta.url);
const RETRY_MS = 4000;
const PATIENCE_MS = 10_000; // for a service worker, which may have to be started first

const { body } = document;
const banner = /** @type {HTMLElement} */ (document.querySelector("#site"));
const progress = /** @type {HTMLProgressElement} */ (banner.querySelector("progress"));
const workers = navigator.serviceWorker;
const isInstalled = ("standalone" in navigator && navigator.standalone) || matchMedia("(display-mode: standalone)").matches;
/** @param {number} ms */
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
/** @type {(target: EventTarget, event: string) => Promise<Event>} */
const next = (target, event) => new Promise((done) => target.addEventListener(event, done, { once: true }));

/** @type {ServiceWorkerRegistration | undefined} */
let registration;
let refusal = ""; // why the service worker could not store the site
let hasNewerVersion = false; // than this page's, and whole
/** @type {(Event & { prompt?: () => void }) | undefined} */
let installPrompt;

/** @param {string | null} news */
function tell(news) {
  banner.hidden = !news;
  banner.dataset.showing = news ?? "";
  for (const part of banner.querySelectorAll("[data-news]")) part.toggleAttribute("hidden", !part.matches(`[data-news~="${news}"]`));
}

/** @param {string} news */
function tellOnce(news) {
  if (!banner.hidden || sessionStore.get(`told.${news}`)) return;
  sessionStore.set(`told.${news}`, "1");
  tell(news);
}

/** @param {MessageEvent} message */
function heard({ data }) {
  if (data.updated) location.reload(); // This page's files are no longer the ones that are served.
  if (data.ready) body.toggleAttribute("data-offline-ready", true);
  if (data.refusal) refusal = data.refusal;
  if (data.share === undefined || registration?.active) return;
  progress.value = data.share;
  if (banner.dataset.showing === "broken") tell("downloading");
}

/** @param {ServiceWorker | null | undefined} worker */
async function installing(worker) {
  while (worker?.state === "installing") await next(worker, "statechange");
}

// Each try keeps the files that it got, so the download goes on after a break.
async function download() {
  tell("downloading");
  for (;;) {
    const worker = registration?.installing;
    await installing(worker);
    if (worker?.state !== "redundant" && (registration?.waiting || registration?.active)) break;
    await pause(200); // for its last message
    if (refusal) throw new Error(refusal);
    tell("broken");
    await Promise.race([pause(RETRY_MS), next(window, "online")]);
    registration = await register().catch(() => registration);
  }
  if (!workers.controller) await within(PATIENCE_MS, next(workers, "controllerchange")).catch(() => {});
  tell("ready");
}

const register = () => workers.register(new URL("service-worker.js", ROOT), { updateViaCache: "none" });
const mayUpdate = () => hasNewerVersion && !localStore.get("mid-deal");
const offerUpdate = () => (mayUpdate() ? tellOnce("update") : banner.dataset.showing === "update" && tell(null));

/**
 * Sends a message to the waiting service worker, and resolves to its answer. With none, that is false.
 * @param {"is it newer" | "take over" | "take over if alone"} message
 * @returns {Promise<boolean>}
 */
async function askWaitingWorker(message) {
  if (!registration?.waiting || !registration.active) return false;
  const { port1, port2 } = new MessageChannel();
  const answer = new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  registration.waiting.postMessage(message, [port2]);
  return within(PATIENCE_MS, answer).catch(() => false);
}

async function watchForUpdate() {
  await installing(registration?.installing);
  hasNewerVersion = await askWaitingWorker("is it newer");
  offerUpdate();
}

async function prepare() {
  workers.onmessage = heard;
  registration = await within(PATIENCE_MS, workers.getRegistration(ROOT.href));
  if (registration?.scope !== ROOT.href || !registration.active) {
    registration = await register();
    await download();
  }
  // After a take-over the page is about to be reloaded, so Python is not started.
  if (!localStore.get("mid-deal") && (await askWaitingWorker("take over if alone"))) await pause(PATIENCE_MS);
  registration.active?.postMessage("check");
  registration.addEventListener("updatefound", watchForUpdate);
  registration.update().then(watchForUpdate, watchForUpdate);
}

// Without storage the site still runs, from the network.
export const downloaded = prepare().catch(() => tell(refusal === "QuotaExceededError" ? "full" : "unstored"));

/** @param {Record<string, string>} stored */
export function afterReply(stored) {
  if (!stored.game || sessionStore.get("told.safari")) return;
  sessionStore.set("told.safari", "1");
  if (navigator.vendor.startsWith("Apple") && !isInstalled) tell("safari");
}

document.querySelector("#screen")?.addEventListener("idle", offerUpdate); // Each reply has been stored by then.

if (!isInstalled && "standalone" in navigator) body.dataset.install = "steps";
addEventListener("beforeinstallprompt", (event) => {
  installPrompt = event;
  body.dataset.install = "prompt";
});
addEventListener("appinstalled", () => delete body.dataset.install);
addEventListener("online", () => body.hasAttribute("data-offline-ready") || registration?.active?.postMessage("check"));

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.closest("#update") && mayUpdate()) askWaitingWorker("take over");
  if (target.closest("[data-installs]")) installPrompt?.prompt?.();
  if (target.closest("#site button") || banner.dataset.showing === "ready") tell(null);
});
