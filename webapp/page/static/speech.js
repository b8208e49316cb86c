// Says scores, questions and calls aloud, where the player wants that.

import { noticeOnce } from "./notices.js";
import { localStore } from "./storage.js";

const NO_VOICE = "There is no English voice to speak the scores. Add one in Settings.";
// Apple lists joke voices and robotic ones among the rest. Their names can be translated, and their addresses cannot.
const NOVELTY_ADDRESS = /com\.apple\.(speech\.synthesis\.voice\.(?!alex)|eloquence)/i;
const NOVELTY_NAME =
  /^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Eddy|Flo|Fred|Good News|Grandma|Grandpa|Jester|Junior|Kathy|Organ|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;

const MAX_MS_PER_LETTER = 200; // Even a slow voice has finished in this time.

let last = {};
let quietBy = 0;

// Prefers the accent that the phone is set to, and then the phone's own choice.
function chooseVoice() {
  const all = window.speechSynthesis?.getVoices() ?? [];
  // Some voices are a service on the network. Those that say so are left out, but on Android none does.
  const english = all.filter(({ localService, lang }) => localService && lang.startsWith("en"));
  const plain = english.filter(({ name, voiceURI }) => !NOVELTY_NAME.test(name) && !NOVELTY_ADDRESS.test(voiceURI));
  const accented = plain.filter(({ lang }) => lang.replace("_", "-") === navigator.language);
  const choices = accented.length ? accented : plain;
  return choices.find((voice) => voice.default) ?? choices[0];
}

export const hush = () => window.speechSynthesis?.cancel();

export function say(text) {
  const voice = chooseVoice();
  if (!voice) return text.trim() && noticeOnce("voice", NO_VOICE);
  const now = performance.now();
  // On iOS, one utterance that sticks keeps all the later ones waiting.
  if (now > quietBy && (speechSynthesis.speaking || speechSynthesis.pending)) hush();
  quietBy = Math.max(quietBy, now) + MAX_MS_PER_LETTER * text.length;
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}

// A learner hears the running call, unless they have turned that off on this phone.
const callsAloud = () => !localStore.get("silent-call");

export function toggleVoice(button) {
  localStore.set("silent-call", callsAloud() ? "1" : "");
  button.ariaPressed = callsAloud();
  if (callsAloud()) say(document.querySelector("[data-calls-aloud]").dataset.callsAloud);
}

function speakCall(screen, tap) {
  const words = screen.querySelector("[data-calls-aloud]")?.dataset.callsAloud;
  if (!words) return;
  screen.querySelector("[data-voice]").ariaPressed = callsAloud();
  const isNewFind = tap?.fields.do.startsWith("name:") && !screen.querySelector("[data-error]");
  if (isNewFind && callsAloud() && chooseVoice()) say(words);
}

// `tap` is the one that this screen answers, if it answers one.
export function speak(screen, tap) {
  speakCall(screen, tap);
  const { speak: text, events, asks } = screen.querySelector("[data-speak]")?.dataset ?? {};
  if (text === undefined) return;
  if (tap && events !== last.events) say(text);
  if (tap && asks && asks !== last.asks) say(asks);
  last = { events, asks };
}

// iOS speaks only once it has been asked to within a tap.
document.addEventListener("click", ({ target }) => {
  if (window.speechSynthesis && target.closest("[data-speak], .exercise, [value='set-speech:1'], [value='set-camera:1']") && !speechSynthesis.speaking) say(" ");
});
window.speechSynthesis?.getVoices(); // some browsers list none until they are first asked
