// Says each new score or question aloud, where the game asks for that.

let last = {};

function say(text) {
  // Some voices are a service on the network, and nothing is to leave the phone.
  const voice = speechSynthesis.getVoices().find(({ localService, lang }) => localService && lang.startsWith("en"));
  if (voice) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}

export function speak(screen, answersATap) {
  const { speak: text, events, asks } = screen.querySelector("[data-speak]")?.dataset ?? {};
  if (text === undefined || !window.speechSynthesis) return;
  if (answersATap && events !== last.events) say(text);
  if (answersATap && asks && asks !== last.asks) say(asks);
  last = { events, asks };
}

// iOS speaks only once it has been asked to within a tap.
document.addEventListener("click", ({ target }) => {
  if (window.speechSynthesis && target.closest("[data-speak], [value='set-speech:1'], [value='set-camera:1']") && !speechSynthesis.speaking) say(" ");
});
window.speechSynthesis?.getVoices(); // some browsers list none until they are first asked
