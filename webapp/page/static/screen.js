// Shows the host's screens, and does what needs no host: moving pegs, the photo, the focus.

import { stopStepping } from "./lighting.js";
import { movePegs, pegPlaces } from "./pegs.js";
import { photoNamed, sessionStore } from "./storage.js";

const screen = document.querySelector("#screen");
const all = (selector) => [...screen.querySelectorAll(selector)];

// The token tells one screen from the next. The host refuses a tap that brings another screen's.
export const screenToken = () => screen.querySelector("[data-token]")?.dataset.token;

let drawn = { tab: screen.dataset.tab, html: null };

function showPhoto() {
  for (const figure of all("[data-photo]")) {
    const photo = photoNamed(figure.dataset.photo);
    if (photo) figure.querySelector("image").setAttribute("href", photo);
    figure.hidden = !photo;
  }
}

// Typing that has not been sent yet survives a redrawn screen and a reload.
const typing = () => JSON.parse(sessionStore.get(`typing.${drawn.tab}`) ?? "{}");
const storeTyping = (values) => sessionStore.set(`typing.${drawn.tab}`, JSON.stringify(values));

export function keepTyping(input) {
  storeTyping({ ...typing(), [input.name]: input.value });
}

// `accepted` holds the fields that the host has taken. What was typed after they left is still new.
function restoreTyping(accepted) {
  const values = typing();
  for (const [name, value] of Object.entries(accepted)) if (values[name] === value) delete values[name];
  storeTyping(values);
  for (const input of all("input[name]:not([type])")) input.value = values[input.name] ?? input.value;
}

function sameControl(control) {
  if (!control?.name) return null;
  const alike = all("button:enabled, input:not([type])").filter((other) => other.name === control.name);
  return alike.find((other) => control.matches("input") || other.value === control.value);
}

// The field that a refusal is about, which the message may have pushed out of sight.
function showField(name) {
  const field = name ? all("input").find((input) => input.name === name) : null;
  field?.closest("details")?.toggleAttribute("open", true);
  field?.parentElement.scrollIntoView({ block: "nearest" });
}

function announce() {
  const words = (part) => {
    const copy = part.cloneNode(true);
    for (const card of copy.querySelectorAll("[aria-label]:is(.card, .chip)")) card.textContent = ` ${card.ariaLabel} `;
    return copy.textContent;
  };
  const news = all("[data-say]").filter((part) => !part.parentElement.closest("[data-say]"));
  document.querySelector("#spoken").textContent = news.map(words).join(" ").replace(/\s+/g, " ").trim();
}

// The focus stays on a control that is still there, and otherwise goes to the screen's heading.
function restoreFocus(focused, isNewScreen) {
  const mayStay = !isNewScreen || focused?.matches("[data-stays]");
  const control = mayStay ? sameControl(focused) : null;
  (control ?? screen.querySelector("input[data-focus]") ?? screen.querySelector("[data-focus]"))?.focus({ preventScroll: true });
}

// `sent` holds the fields of the tap that this screen answers, if it answers one.
export function draw(tab, html, { sent }) {
  if (!sent && tab === drawn.tab && html === drawn.html) return;
  const before = tab === drawn.tab ? screenToken() : null;
  const focused = screen.contains(document.activeElement) ? document.activeElement : null;
  const scrolled = screen.querySelector(".top").scrollTop;
  const opened = all("details").map((details) => details.open);
  const pegs = pegPlaces(screen);
  drawn = { tab, html };
  stopStepping();
  screen.innerHTML = html;
  const moved = screenToken() !== before;
  const refused = screen.querySelector("[data-error]");
  screen.classList.toggle("is-new", moved);
  showPhoto();
  restoreTyping(refused ? {} : (sent ?? {}));
  movePegs(screen, pegs);
  if (!moved) all("details").forEach((details, n) => (details.open ||= opened[n]));
  if (!moved) screen.querySelector(".top").scrollTop = scrolled;
  all("[data-newest]").at(-1)?.scrollIntoView({ block: "nearest" });
  if (sent || focused) restoreFocus(focused, moved);
  if (sent && !refused) announce();
  if (refused) {
    document.querySelector("#spoken").textContent = ""; // the error speaks for itself, and older news would mislead
    showField(refused.dataset.error);
  }
  if (moved && sent) screen.dispatchEvent(new Event("screenchange"));
}
