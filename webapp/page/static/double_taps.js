// Keeps the second half of a double tap from doing something that the player did not mean.

const DOUBLE_TAP_MS = 1000; // An unsteady finger can take this long.
const BOUNCE_MS = 300; // Nobody means a second tap that is this quick, so it is dropped unannounced.
const NOTICE_MS = 6000;
const FINGERTIP_PIXELS = 28; // by which the second tap may miss the first

const shield = document.querySelector("#shield");
const notices = document.querySelectorAll("#twice, #once");
let shieldTimer;
let noticeTimer;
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

// Shows the notice with this id, and hides the other. With no id, it hides both.
function showNotice(id) {
  for (const notice of notices) notice.hidden = notice.id !== id;
  clearTimeout(noticeTimer);
  if (id) noticeTimer = setTimeout(showNotice, NOTICE_MS);
}

// A pair is keyed by two taps, so both count. The player is told, in case only one was meant.
function pointOutRepeat(button) {
  const time = performance.now();
  const again = button.value === lastKey.value && time - lastKey.time < DOUBLE_TAP_MS;
  lastKey = { value: button.value, time, stays: "stays" in button.dataset };
  showNotice(again && lastTouch && button.matches(".pegs") ? "twice" : null);
}

export function guardAgainstDoubleTap(button) {
  if (!("repeats" in button.dataset)) shieldLastTouch();
  pointOutRepeat(button);
}

function noteTouch(event) {
  if (event.target === shield) {
    if (performance.now() - lastTouch.time > BOUNCE_MS) showNotice("once");
    return;
  }
  shield.hidden = true; // The finger has moved on.
  const isFromKeyboard = event.detail === 0;
  lastTouch = isFromKeyboard ? null : { x: event.clientX, y: event.clientY, time: performance.now() };
}

document.addEventListener("click", noteTouch, { capture: true });
// A key that repeats may turn out to be its screen's last, with another key then in its place.
document.querySelector("#screen").addEventListener("screenchange", () => lastKey.stays || shieldLastTouch());
