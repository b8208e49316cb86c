// Keeps the screen on during a game, where the browser allows it: over HTTPS or on localhost.

let wanted = false;
let lock = null;

async function update() {
  const held = await lock;
  const holding = held && !held.released;
  if (holding && !wanted) await held.release();
  if (holding || !wanted || document.hidden) return held;
  return navigator.wakeLock?.request("screen");
}

export function keepAwake(want = wanted) {
  wanted = want;
  lock = update().catch(() => null);
}

// The browser lets go of the lock whenever the page is hidden.
document.addEventListener("visibilitychange", () => keepAwake());
