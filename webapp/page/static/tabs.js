// Which tab is in view, and what happens when the host answers one.

import { keepAwake } from "./awake.js";
import { showCover } from "./cover.js";
import { showAddress } from "./history.js";
import { syncCamera } from "./live.js";
import { draw } from "./screen.js";
import { speak } from "./speech.js";
import { keepPhoto, sessionStore } from "./storage.js";
import { Tab } from "./tab.js";

// What each tab sends with every tap. The host asks for anything more.
const NEEDS = {
  game: ["game", "game-screens", "old.game", "old.earlier-game", "old.muggins"],
  discard: ["game", "old.game"],
  practice: ["practice"],
};
const NOT_DRAWN_YET = '<div class="screen"><div class="top"><div class="table waiting"><h1>One moment</h1><p>Whatever was saved here is kept.</p></div></div></div>';

const screen = document.querySelector("#screen");
const trouble = document.querySelector("#trouble");
const links = [...document.querySelectorAll("nav a")];

function showWarning({ name, warning }) {
  const strip = document.querySelector("#unstored");
  strip.hidden = !warning;
  if (strip.querySelector("p").textContent !== warning) strip.querySelector("p").textContent = warning;
  strip.querySelector("button").dataset.save = name === "game" ? "game" : "everything";
}

function changed() {
  showWarning(inView);
  showCover(inView, changed);
  document.body.toggleAttribute("data-busy", all.some((tab) => tab.busy));
  if (!inView.busy) screen.dispatchEvent(new Event("idle"));
}

export function showTrouble(message, isFailure = false) {
  trouble.hidden = !message;
  trouble.querySelector("p").textContent = message ?? "";
  trouble.querySelector("p").toggleAttribute("data-failure", isFailure);
}

function answered(tab, tap, reply) {
  const [name, copy] = [tap?.fields.photo_id, reply.photo || tap?.copy];
  if (name && copy && reply.html.includes(name)) keepPhoto(name, copy);
  if (tab !== inView) {
    if (reply.refused) showTrouble(`On the ${tab.name} tab: ${reply.refused}`);
    return;
  }
  showCover(tab, changed); // first, since a covered screen cannot take the focus
  draw(tab.name, reply.html, { sent: tap?.fields });
  if (reply.refused) screen.dispatchEvent(new Event("refused"));
  showAddress(tab.address);
  keepAwake(Boolean(screen.querySelector("[data-awake]")));
  syncCamera(tab);
  speak(screen, tap);
}

const listener = { answered, changed, troubled: showTrouble };
export const all = links.map((link) => new Tab(link, NEEDS[link.dataset.tab] ?? [], listener));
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

export function bringUp(tab) {
  if (tab !== inView) {
    inView = tab;
    markInView();
    draw(tab.name, tab.html ?? NOT_DRAWN_YET, { sent: {} });
    showAddress(tab.address);
    syncCamera(tab);
  }
  tab.open();
}

export function start() {
  // Taps that outlasted a reload were meant for the address that they left, and not for a new link.
  const linked = location.href !== inView.address && inView.queue.storage === sessionStore;
  if (linked) inView.queue.clear();
  inView.address = location.href;
  inView.html = screen.innerHTML;
  markInView();
  inView.open();
  for (const tab of all) tab.resume();
}
