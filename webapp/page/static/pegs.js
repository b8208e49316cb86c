// Carries each peg from where it was drawn last to where it is drawn now.

const LEAP_MS = 350;
const LEAP_HEIGHT = 14;

const pegsIn = (screen) => [...screen.querySelectorAll("[data-peg]")];
const placeOf = (peg) => peg.dataset.at.split(" ").map(Number);

export const pegPlaces = (screen) => new Map(pegsIn(screen).map((peg) => [peg.dataset.peg, placeOf(peg)]));

export function movePegs(screen, before) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const peg of pegsIn(screen)) {
    const [x, y] = placeOf(peg);
    const [fromX, fromY] = before.get(peg.dataset.peg) ?? [x, y];
    if (fromX === x && fromY === y) continue;
    const at = (share, lift) => `translate(${(fromX - x) * share}px, ${(fromY - y) * share - lift}px)`;
    peg.animate({ transform: [at(1, 0), at(0.5, LEAP_HEIGHT), at(0, 0)] }, { duration: LEAP_MS, easing: "ease-in-out" });
  }
}
