// Keeps the screen on during a game, and says so where the browser will not.

import { noticeOnce } from "./notices.js";

const MAY_SLEEP = "The screen may sleep in a game. Your phone’s Settings can keep it on.";

let wanted = false;
let lock = null;

// Before iOS 18.4, an app on the home screen is granted the lock, and the screen sleeps anyway.
function lockIsIgnored() {
  const [, major, minor] = navigator.userAgent.match(/(?: OS |Version\/)(\d+)[_.](\d+)/)?.map(Number) ?? [];
  return navigator.standalone && (major < 18 || (major === 18 && minor < 4));
}

// `previous` is awaited, so that two calls in a row cannot take two locks.
async function update(previous) {
  const held = await previous;
  const holding = held && !held.released;
  if (holding && !wanted) await held.release();
  if (holding || !wanted || document.hidden) return held;
  const granted = await navigator.wakeLock?.request("screen").catch(() => null);
  const hasFailed = granted ? lockIsIgnored() : !document.hidden;
  // A computer's screen is slow to sleep, and has other settings.
  if (hasFailed && navigator.maxTouchPoints) noticeOnce("sleep", MAY_SLEEP);
  return granted;
}

export function keepAwake(want = wanted) {
  wanted = want;
  lock = update(lock).catch(() => null);
}

// The browser lets go of the lock whenever the page is hidden.
document.addEventListener("visibilitychange", () => keepAwake());
