// Lets a computer's keyboard press the keys on the screen.
//
// A quick typist is ahead of the host, so each key waits for the screen that the one before leads to.

import { inView } from "./tabs.js";

const screen = document.querySelector("#screen");
const waiting = [];

function buttonFor(key) {
  const withKey = (name) => screen.querySelector(`[data-key="${CSS.escape(name)}"]`);
  return withKey(key) ?? (key === "0" ? withKey("T") : null);
}

// A ten may be typed as T, as 0 or as 10. The 1 of that presses nothing, since the ace is A.
function pressWaitingKeys() {
  if (inView.unreachable) waiting.length = 0;
  while (waiting.length && !inView.queue.taps.length) buttonFor(waiting.shift())?.click();
}

document.addEventListener("keydown", (event) => {
  const usedByFocus = event.target.matches(event.key === "Enter" ? "input, button, a, summary" : "input:not([type=file])");
  if (usedByFocus || event.ctrlKey || event.metaKey || event.altKey || event.repeat || screen.inert) return;
  const key = event.key.toUpperCase();
  const isAhead = inView.queue.taps.length > 0 && /^(\w|ENTER|BACKSPACE)$/.test(key);
  if (!isAhead && !buttonFor(key)) return;
  event.preventDefault();
  waiting.push(key);
  pressWaitingKeys();
});

screen.addEventListener("idle", pressWaitingKeys);
