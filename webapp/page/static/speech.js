// Says each new score or question aloud, where the game asks for that.

import { noticeOnce } from "./notices.js";

const NO_VOICE = "There is no English voice to speak the scores. Add one in Settings.";
// Apple lists joke voices and robotic ones among the rest. Their names can be translated, and their addresses cannot.
const NOVELTY_ADDRESS = /com\.apple\.(speech\.synthesis\.voice\.(?!alex)|eloquence)/i;
const NOVELTY_NAME =
  /^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Eddy|Flo|Fred|Good News|Grandma|Grandpa|Jester|Junior|Kathy|Organ|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;

let last = {};

// Prefers the accent that the phone is set to, and then the phone's own choice.
function chooseVoice() {
  const all = window.speechSynthesis?.getVoices() ?? [];
  // Some voices are a service on the network, and nothing is to leave the phone.
  const english = all.filter(({ localService, lang }) => localService && lang.startsWith("en"));
  const plain = english.filter(({ name, voiceURI }) => !NOVELTY_NAME.test(name) && !NOVELTY_ADDRESS.test(voiceURI));
  const accented = plain.filter(({ lang }) => lang.replace("_", "-") === navigator.language);
  const choices = accented.length ? accented : plain;
  return choices.find((voice) => voice.default) ?? choices[0];
}

export function say(text) {
  const voice = chooseVoice();
  if (voice) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
  else if (text.trim()) noticeOnce("voice", NO_VOICE);
}

export function speak(screen, answersATap) {
  const { speak: text, events, asks } = screen.querySelector("[data-speak]")?.dataset ?? {};
  if (text === undefined) return;
  if (answersATap && events !== last.events) say(text);
  if (answersATap && asks && asks !== last.asks) say(asks);
  last = { events, asks };
}

// iOS speaks only once it has been asked to within a tap.
document.addEventListener("click", ({ target }) => {
  if (window.speechSynthesis && target.closest("[data-speak], [value='set-speech:1'], [value='set-camera:1']") && !speechSynthesis.speaking) say(" ");
});
window.speechSynthesis?.getVoices(); // some browsers list none until they are first asked
