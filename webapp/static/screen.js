// Shows the server's screens, and does what needs no server: lighting cards, and the photo.

import { inTab, keepInTab, photoOf } from "./storage.js";

const screen = document.querySelector("#screen");
const tab = document.querySelector("nav [aria-current]").dataset.tab;
const all = (selector) => [...screen.querySelectorAll(selector)];
const nameOfScreen = () => screen.querySelector("[data-screen]").dataset.screen;

export function light(line) {
  const cards = line?.dataset.lights.split(" ") ?? [];
  screen.classList.toggle("lighting", cards.length > 0);
  for (const other of all("[data-lights]")) other.setAttribute("aria-pressed", other === line);
  for (const card of all(".hand [data-card], .mark")) {
    card.classList.toggle("lit", cards.includes(card.dataset.card));
  }
}

function showPhoto() {
  for (const figure of all("[data-photo]")) {
    const photo = photoOf(figure.dataset.photo);
    if (photo) figure.querySelector("image").setAttribute("href", photo);
    figure.hidden = !photo;
  }
}

// Each tab opens where it was left.
function linkTabs() {
  keepInTab(`link-${tab}`, location.href);
  for (const link of document.querySelectorAll("nav a:not([aria-current])")) {
    link.href = inTab(`link-${link.dataset.tab}`) ?? link.href;
  }
}

// Typing that has not been sent yet survives a redrawn screen and a reload.
const drafts = () => JSON.parse(inTab(`drafts-${tab}`) ?? "{}");

export function keepDraft(input) {
  const earlier = drafts().screen === nameOfScreen() ? drafts().values : {};
  const values = { ...earlier, [input.name]: input.value };
  keepInTab(`drafts-${tab}`, JSON.stringify({ screen: nameOfScreen(), values }));
}

function restoreDrafts(sent) {
  const { screen: name, values = {} } = drafts();
  if (name !== nameOfScreen()) return keepInTab(`drafts-${tab}`, "{}");
  for (const field of sent) delete values[field];
  keepInTab(`drafts-${tab}`, JSON.stringify({ screen: name, values }));
  for (const input of all("input[name]")) {
    if (!(input.name in values)) continue;
    if (input.type === "radio") input.checked = input.value === values[input.name];
    else input.value = values[input.name];
  }
}

function sameControl(control) {
  if (!control?.name) return null;
  const alike = all("button:enabled, input:not([type=file])").filter((c) => c.name === control.name);
  const byName = control.matches("input:not([type=radio])");
  return alike.find((other) => byName || other.value === control.value);
}

// Returns whether the tap was accepted.
export function show(html, { tapped, sent }) {
  const before = nameOfScreen();
  const focused = screen.contains(document.activeElement) ? document.activeElement : null;
  const wasOpen = screen.querySelector("details")?.open;
  screen.innerHTML = html;
  const moved = nameOfScreen() !== before;
  const error = screen.querySelector("[data-error]");
  if (!moved && wasOpen) screen.querySelector("details")?.setAttribute("open", "");
  showPhoto();
  linkTabs();
  restoreDrafts(error ? [] : sent);
  light(screen.querySelector("[data-lit]"));
  if (error || (tapped && moved)) scrollTo(0, 0);
  const stayOn = tapped && moved ? null : sameControl(focused);
  const lead = screen.querySelector(".done[data-focus]") ?? screen.querySelector("[data-focus]");
  (stayOn ?? (tapped ? lead : null))?.focus({ preventScroll: true });
  if (tapped && !moved && !error && sent.includes("points")) {
    screen.querySelector(".verdict")?.scrollIntoView({ block: "nearest" });
  }
  const news = tapped && !error ? all("[data-say]").map((part) => part.textContent) : [];
  document.querySelector("#spoken").textContent = news.join(" ").replace(/\s+/g, " ");
  return !error;
}
