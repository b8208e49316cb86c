// Lets a computer's keyboard press the keys on the screen.
//
// A quick typist is ahead of the host, so each key waits for the screen that the one before leads to.

import { screenToken } from "./screen.js";
import { inView } from "./tabs.js";

const screen = document.querySelector("#screen");
let waiting = { tab: null, keys: [] };

export const forgetTypedKeys = () => (waiting = { tab: inView, keys: [] });

// A ten may be typed as T, as 0 or as 10. The 1 of that presses nothing, since the ace is A.
function buttonFor(key) {
  const withKey = (name) => screen.querySelector(`[data-key="${CSS.escape(name)}"]`);
  return withKey(key) ?? (key === "0" ? withKey("T") : null);
}

// A screen with no token only stands in until the host has drawn the first.
const isAheadOfHost = () => inView.queue.taps.length > 0 || !screenToken();

function pressWaitingKeys() {
  if (waiting.tab !== inView) forgetTypedKeys();
  while (waiting.keys.length && !isAheadOfHost() && !screen.inert) buttonFor(waiting.keys.shift())?.click();
}

document.addEventListener("keydown", (event) => {
  const usedByFocus = event.target.matches(event.key === "Enter" ? "input, button, a, summary" : "input:not([type=file])");
  if (usedByFocus || event.ctrlKey || event.metaKey || event.altKey || event.repeat || inView.unreachable) return;
  const key = event.key.toUpperCase();
  const mayHaveButtonLater = isAheadOfHost() && /^(\w|ENTER|BACKSPACE)$/.test(key);
  if (!mayHaveButtonLater && !buttonFor(key)) return;
  event.preventDefault();
  if (waiting.tab !== inView) forgetTypedKeys();
  waiting.keys.push(key);
  pressWaitingKeys();
});

screen.addEventListener("idle", pressWaitingKeys);
// Keys typed after one that was refused assumed that it had worked.
screen.addEventListener("refused", forgetTypedKeys);
