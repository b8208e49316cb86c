// Keeps the second half of a double tap from doing something that the player did not mean.

const DOUBLE_TAP_MS = 500;
const SLIP_MS = 300; // Two taps on one key that are this close may be one slip of the finger.
const NOTICE_MS = 6000;
const FINGERTIP_PIXELS = 28; // by which the second tap may miss the first

const shield = document.querySelector("#shield");
const twice = document.querySelector("#twice");
let shieldTimer;
let twiceTimer;
let lastTouch = null;
let lastKey = {};

// Lays a clear square where the finger just was, for as long as a second tap might follow.
export function shieldLastTouch() {
  const remainingMs = lastTouch ? lastTouch.time + DOUBLE_TAP_MS - performance.now() : 0;
  if (remainingMs <= 0) return;
  const side = `${2 * FINGERTIP_PIXELS}px`;
  const [left, top] = [lastTouch.x, lastTouch.y].map((place) => `${place - FINGERTIP_PIXELS}px`);
  Object.assign(shield.style, { left, top, width: side, height: side });
  shield.hidden = false;
  clearTimeout(shieldTimer);
  shieldTimer = setTimeout(() => (shield.hidden = true), remainingMs);
}

// A pair is keyed by two taps, so both count. The player is told, in case only one was meant.
function pointOutRepeat(button) {
  const time = performance.now();
  const again = button.value === lastKey.value && time - lastKey.time < SLIP_MS;
  lastKey = { value: button.value, time, stays: "stays" in button.dataset };
  twice.hidden = !(again && lastTouch && button.matches(".pegs"));
  clearTimeout(twiceTimer);
  twiceTimer = setTimeout(() => (twice.hidden = true), NOTICE_MS);
}

export function guardAgainstDoubleTap(button) {
  if (!("repeats" in button.dataset)) shieldLastTouch();
  pointOutRepeat(button);
}

function noteTouch(event) {
  if (event.target === shield) return;
  const isFromKeyboard = event.detail === 0;
  lastTouch = isFromKeyboard ? null : { x: event.clientX, y: event.clientY, time: performance.now() };
}

document.addEventListener("click", noteTouch, { capture: true });
// A key that repeats may turn out to be its screen's last, with another key then in its place.
document.querySelector("#screen").addEventListener("screenchange", () => lastKey.stays || shieldLastTouch());
