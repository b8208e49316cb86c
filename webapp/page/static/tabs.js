// Which tab is in view, the address bar, and the banners that say what is waiting.

import { keepAwake } from "./awake.js";
import { follow } from "./live.js";
import { draw } from "./screen.js";
import { speak } from "./speech.js";
import { keepPhoto, thisTab } from "./storage.js";
import { Tab } from "./tab.js";

const SLOW_MS = 500;
const NAMED_TAPS = 3;
const NEEDS = { game: { uses: ["game", "muggins"], changesThem: true }, discard: { uses: ["game"] }, practice: { uses: ["practice"], changesThem: true } };
const NOT_DRAWN_YET = '<div class="screen" data-screen=""><div class="top"><h1>One moment</h1><p class="hint">Whatever was saved here is kept.</p></div></div>';

const screen = document.querySelector("#screen");
const waiting = document.querySelector("#waiting");
const trouble = document.querySelector("#trouble");
const links = [...document.querySelectorAll("nav a")];

let slowSince = null;

function showWaiting() {
  const taps = all.flatMap((tab) => tab.queue.taps);
  const failure = all.find((tab) => tab.failure && (tab === inView || tab.queue.taps.length))?.failure;
  const photo = all.find((tab) => ["photo", "sample"].includes(tab.queue.taps[0]?.fields.do));
  if (!taps.length) slowSince = null;
  else if (slowSince === null) {
    slowSince = performance.now();
    setTimeout(showWaiting, SLOW_MS + 10);
  }
  const slow = taps.length > 0 && performance.now() - slowSince > SLOW_MS;
  // Naming them tells a player that a tap was taken, so that it is not made again.
  const labels = taps.map((tap) => tap.label).filter(Boolean);
  const named = labels.length ? `: ${labels.length > NAMED_TAPS ? "…" : ""}${labels.slice(-NAMED_TAPS).join(", ")}` : "";
  const count = taps.length ? `${taps.length} tap${taps.length > 1 ? "s are" : " is"} waiting${named}.` : "";
  const reading = photo?.progress < 1 ? "Sending the photo…" : "Reading the cards…";
  const text = failure ? `${failure} ${count}` : photo ? reading : count;
  const [message, bar] = waiting.children;
  waiting.hidden = !(failure || photo || slow);
  if (message.textContent !== text) message.textContent = text;
  bar.hidden = !photo || Boolean(failure);
  if (photo?.progress < 1) bar.value = photo.progress;
  else bar.removeAttribute("value");
  waiting.querySelector("#stop").hidden = !taps.length;
  screen.classList.toggle("behind", !waiting.hidden && inView.queue.taps.length > 0);
  screen.classList.toggle("held", inView.queue.taps.some((tap) => tap.once));
  document.body.toggleAttribute("data-busy", all.some((tab) => tab.busy));
}

export function showTrouble(message) {
  trouble.hidden = !message;
  trouble.querySelector("p").textContent = message ?? "";
}

function showAddress(isStep) {
  const add = isStep && inView.address !== location.href;
  history[add ? "pushState" : "replaceState"]({ tab: inView.name }, "", inView.address);
}

function answered(tab, tap, reply) {
  const copy = reply.photo ?? tap?.copy;
  const name = copy && !reply.refused && /data-photo="(\w+)"/.exec(reply.html)?.[1];
  if (name) keepPhoto(name, copy);
  if (tab !== inView) {
    if (reply.refused) showTrouble(`On the ${tab.name} tab: ${reply.refused}`);
    return;
  }
  showAddress(tap && reply.step);
  draw(tab.name, reply.html, { sent: tap && Object.keys(tap.fields) });
  keepAwake(Boolean(screen.querySelector("[data-awake]")));
  follow(tab);
  speak(screen, Boolean(tap));
}

const listener = { answered, changed: showWaiting, troubled: showTrouble };
export const all = links.map((link) => new Tab(link, NEEDS[link.dataset.tab] ?? {}, listener));
export const tabNamed = (name) => all.find((tab) => tab.name === name);
export let inView = tabNamed(screen.dataset.tab);

function markInView() {
  screen.dataset.tab = inView.name;
  for (const link of links) {
    const current = link.dataset.tab === inView.name;
    link.ariaCurrent = current ? "page" : null;
    if (current) document.title = `${link.textContent.trim()} · cribsnap`;
  }
}

// With an address, this is a step Back or Forward, and is in the history already.
export function bringUp(tab, address) {
  if (tab !== inView) {
    inView = tab;
    markInView();
    draw(tab.name, tab.html ?? NOT_DRAWN_YET, { sent: [] });
    follow(tab);
    if (!address) showAddress(true);
  }
  tab.open(address);
}

export function start() {
  // Taps that outlasted a reload were meant for the address that they left, and not for a new link.
  const linked = location.href !== inView.address && inView.queue.storage === thisTab;
  if (linked) inView.queue.clear();
  inView.address = location.href;
  inView.html = screen.innerHTML;
  history.replaceState({ tab: inView.name }, "");
  markInView();
  inView.open();
  for (const tab of all) tab.resume();
}
