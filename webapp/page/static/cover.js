// Covers the keys while the host cannot be reached, is slow, or is reading a photo.
//
// Nobody can know which keys the next screen will have, so none can be tapped until it comes.
// They are covered after a tap is dropped, too: the next card would go to the wrong player.

import { shieldLastTouch } from "./double_taps.js";
import { isPhoto } from "./tab.js";

const SLOW_MS = 1000;

const screen = document.querySelector("#screen");
const cover = document.querySelector("#cover");
const [message, bar, stop] = cover.querySelectorAll("p, progress, button");

let oldest = { key: null, since: 0 };
let timer;

// Naming the taps tells a player that they were taken, so that they are not made again.
function keptTaps(taps) {
  const labels = taps.map((tap) => tap.label).filter(Boolean);
  if (!labels.length) return "The keys will come back by themselves.";
  return `${labels.length > 1 ? "These taps are" : "This tap is"} kept, and will count: ${labels.join(", ")}.`;
}

function coverText(tab, taps, isSlow) {
  if (tab.unused.length) return `Not counted: ${tab.unused.join(", ")}. Check the screen, and tap again.`;
  if (tab.unreachable) return `${tab.unreachable} ${keptTaps(taps)}`;
  if (isPhoto(taps[0])) return tab.progress < 1 ? "Sending the photo…" : "Reading the cards…";
  return isSlow ? `One moment. ${keptTaps(taps)}` : "";
}

// `recheck` is called when a tap that is on its way would have become slow.
export function showCover(tab, recheck) {
  const { taps } = tab.queue;
  const key = taps[0]?.key ?? null;
  if (key !== oldest.key) {
    oldest = { key, since: performance.now() };
    clearTimeout(timer);
    if (key) timer = setTimeout(recheck, SLOW_MS + 10);
  }
  const text = coverText(tab, taps, key !== null && performance.now() - oldest.since > SLOW_MS);
  if (text && cover.hidden) shieldLastTouch(); // Cancel may appear under the finger.
  // Measuring after `inert` has changed would make the browser work out every style again.
  if (text) cover.style.minHeight = `${screen.querySelector(".foot")?.offsetHeight ?? 0}px`;
  cover.hidden = !text;
  screen.inert = Boolean(text);
  if (message.textContent !== text) message.textContent = text;
  bar.hidden = !isPhoto(taps[0]) || Boolean(tab.unreachable);
  if (tab.progress < 1) bar.value = tab.progress;
  else bar.removeAttribute("value");
  stop.hidden = !taps.length && !tab.unused.length;
  stop.textContent = tab.unused.length ? "OK" : "Cancel";
}
