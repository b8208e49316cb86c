// Lets a computer's keyboard press the keys on the screen.
//
// A quick typist is ahead of the host, so each key waits for the screen that the one before leads to.

import { screenToken } from "./screen.js";
import { inView, showTrouble } from "./tabs.js";

const PAUSE_MS = 1000; // After a key is refused, the rest of that burst of typing is dropped.
const LONE_ONE = "Type A for an ace, or 10 for a ten. Check the cards, and type on.";

const screen = document.querySelector("#screen");
let waiting = { tab: null, keys: [] };
let refusedAt = -Infinity;

export const forgetTypedKeys = () => (waiting = { tab: inView, keys: [] });

const withKey = (name) => screen.querySelector(`[data-key="${CSS.escape(name)}"]`);

// A ten may be typed as T, as 0 or as 10.
function buttonFor(key) {
  if (key === "ESCAPE") return screen.querySelector("button.back:enabled");
  return withKey(key) ?? (key === "0" ? withKey("T") : null);
}

const mayStartTen = (key) => key === "1" && !withKey("1") && Boolean(withKey("T"));

function refuse(reason) {
  forgetTypedKeys();
  refusedAt = performance.now();
  showTrouble(reason);
}

// A screen with no token only stands in until the host has drawn the first.
const isAheadOfHost = () => inView.queue.taps.length > 0 || !screenToken();

function pressWaitingKeys() {
  if (waiting.tab !== inView) forgetTypedKeys();
  while (waiting.keys.length && !isAheadOfHost() && !screen.inert) {
    const [key, next] = waiting.keys;
    if (mayStartTen(key) && !next) return;
    waiting.keys.shift();
    const button = buttonFor(key);
    if (mayStartTen(key) && next !== "0") refuse(LONE_ONE);
    else if (button?.dataset.whyNot) refuse(button.dataset.whyNot);
    else button?.click();
  }
}

document.addEventListener("keydown", (event) => {
  const usedByFocus = event.target.matches(event.key === "Enter" ? "input, button, a, summary" : "input:not([type=file])");
  if ((usedByFocus && event.key !== "Escape") || event.ctrlKey || event.metaKey || event.altKey || event.repeat || inView.unreachable) return;
  const key = event.key.toUpperCase();
  const mayHaveButtonLater = (isAheadOfHost() || waiting.keys.length) && /^(\w|ENTER|BACKSPACE|ESCAPE)$/.test(key);
  if (!mayHaveButtonLater && !buttonFor(key) && !mayStartTen(key)) return;
  event.preventDefault();
  if (key.length === 1 && performance.now() - refusedAt < PAUSE_MS) {
    refusedAt = performance.now();
    return;
  }
  if (waiting.tab !== inView) forgetTypedKeys();
  waiting.keys.push(key);
  pressWaitingKeys();
});

screen.addEventListener("idle", pressWaitingKeys);
// Keys typed after one that was refused assumed that it had worked.
screen.addEventListener("refused", forgetTypedKeys);
