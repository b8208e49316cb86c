// Getting the site onto the phone and keeping it there: the download, updates, and installing.

import { localStore, sessionStore } from "./storage.js";

export const ROOT = new URL("../", import.meta.url);
const RETRY_MS = 4000;
const TAKING_OVER_MS = 3000;

const { body } = document;
const banner = document.querySelector("#site");
const workers = navigator.serviceWorker;
const isInstalled = navigator.standalone || matchMedia("(display-mode: standalone)").matches;
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const next = (target, event) => new Promise((done) => target.addEventListener(event, done, { once: true }));

let registration = null;
let refusal = null; // why the service worker could not store the site
let installPrompt = null;

function tell(news) {
  banner.hidden = !news;
  banner.dataset.showing = news ?? "";
  for (const part of banner.querySelectorAll("[data-news]")) part.hidden = !part.dataset.news.split(" ").includes(news);
}

function tellOnce(news) {
  if (!banner.hidden || sessionStore.get(`told.${news}`)) return;
  sessionStore.set(`told.${news}`, "1");
  tell(news);
}

function heard({ data }) {
  if (data.ready) body.toggleAttribute("data-offline-ready", true);
  if (data.refusal) refusal = data.refusal;
  if (data.share === undefined || registration?.active) return;
  banner.querySelector("progress").value = data.share;
  if (banner.dataset.showing === "broken") tell("downloading");
}

async function installing(worker) {
  while (worker?.state === "installing") await next(worker, "statechange");
}

// Each try keeps the files that it got, so the download goes on after a break.
async function download() {
  tell("downloading");
  for (;;) {
    const worker = registration.installing;
    await installing(worker);
    if (worker?.state !== "redundant" && (registration.waiting || registration.active)) break;
    await pause(200); // for its last message
    if (refusal) throw new Error(refusal);
    tell("broken");
    await Promise.race([pause(RETRY_MS), next(window, "online")]);
    registration = await register().catch(() => registration);
  }
  if (!workers.controller) await Promise.race([next(workers, "controllerchange"), pause(TAKING_OVER_MS)]);
  tell("ready");
}

const register = () => workers.register(new URL("service-worker.js", ROOT), { updateViaCache: "none" });
const mayUpdate = () => registration?.waiting && registration.active && !localStore.get("mid-deal");
const offerUpdate = () => (mayUpdate() ? tellOnce("update") : banner.dataset.showing === "update" && tell(null));

// Chromium can put off a take-over while the page is fetching, so it is asked for before Python starts.
async function takeOver() {
  const tapped = sessionStore.get("update");
  sessionStore.remove("update");
  if (!mayUpdate()) return;
  if (document.readyState !== "complete") await next(window, "load");
  registration.waiting?.postMessage(tapped ? "take over" : "take over if alone");
  await pause(TAKING_OVER_MS);
}

function update() {
  sessionStore.set("update", "1");
  location.reload();
}

async function prepare() {
  workers.onmessage = heard;
  registration = (await workers.getRegistration(ROOT.href)) ?? null;
  if (registration?.scope !== ROOT.href || !registration.active) {
    registration = await register();
    await download();
  }
  // Another version has taken over, and this page's files are gone with the old one.
  workers.addEventListener("controllerchange", () => location.reload());
  await takeOver();
  registration.active?.postMessage("check");
  const watchUpdate = () => installing(registration.installing).then(offerUpdate);
  registration.addEventListener("updatefound", watchUpdate);
  registration.update().then(watchUpdate, () => {});
}

// Without storage the site still runs, from the network.
export const downloaded = prepare().catch(() => tell(refusal === "QuotaExceededError" ? "full" : "unstored"));

export function afterReply(stored) {
  if (!stored.game || sessionStore.get("told.safari")) return;
  sessionStore.set("told.safari", "1");
  if (navigator.vendor.startsWith("Apple") && !isInstalled) tell("safari");
}

document.querySelector("#screen").addEventListener("idle", offerUpdate); // Each reply has been stored by then.

if (!isInstalled && "standalone" in navigator) body.dataset.install = "steps";
addEventListener("beforeinstallprompt", (event) => {
  installPrompt = event;
  body.dataset.install = "prompt";
});
addEventListener("appinstalled", () => delete body.dataset.install);
addEventListener("online", () => body.hasAttribute("data-offline-ready") || registration?.active?.postMessage("check"));

document.addEventListener("click", ({ target }) => {
  if (target.closest("#update") && mayUpdate()) update();
  if (target.closest("[data-installs]")) installPrompt?.prompt();
  if (target.closest("#site button") || banner.dataset.showing === "ready") tell(null);
});
