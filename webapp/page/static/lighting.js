// @ts-check
// Lights up the cards of one part of a count, and steps through all the parts in turn.

import { hush, say } from "./speech.js";

const STEP_MS = 900;
const MS_PER_LETTER = 60; // This is about the pace of speech.

const screen = /** @type {HTMLElement} */ (document.querySelector("#screen"));
/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...screen.querySelectorAll(selector)]);

let timer = 0;

/** @param {HTMLElement | null} step */
function show(step) {
  const faces = step?.dataset.lights?.split(" ") ?? [];
  for (const other of all("[data-lights]")) other.ariaPressed = String(other === step);
  for (const line of all(".lines:has([data-lights]) > li")) line.classList.toggle("chosen", line.contains(step));
  for (const card of all("[data-face]:not(.pad *)")) card.classList.toggle("lit", faces.includes(card.dataset.face ?? ""));
  for (const call of all("[data-phrase]")) call.classList.toggle("now", call.dataset.phrase === step?.dataset.calls);
}

export function stopStepping() {
  if (timer && all("[data-steps=aloud][aria-pressed=true]").length) hush();
  clearTimeout(timer);
  timer = 0;
  for (const button of all("[data-steps]")) button.ariaPressed = "false";
}

/**
 * Lights a step, or puts it out if it is lit already.
 * @param {HTMLElement} step
 */
export function toggleLight(step) {
  stopStepping();
  show(step.ariaPressed === "true" ? null : step);
}

/**
 * Steps through the count from its start, or stops if this button has started that.
 * @param {HTMLElement} button
 */
export function toggleStepping(button) {
  const wasStepping = button.ariaPressed === "true";
  stopStepping();
  if (wasStepping) return;
  button.ariaPressed = "true";
  const steps = all("[data-called]");
  const next = () => {
    const step = steps.shift() ?? null;
    show(step);
    if (!step) {
      timer = 0; // The last words are left to finish.
      return stopStepping();
    }
    const words = all(".call.now")[0].dataset.words ?? "";
    if (button.dataset.steps === "aloud") say(words);
    timer = setTimeout(next, STEP_MS + MS_PER_LETTER * words.length);
  };
  next();
}
