// Getting matches or a count out of the page.

import { drawScaled, freeCanvas } from "./pictures.js";
import { matches } from "./store.js";

const EVERYTHING = ["game", "match.", "summary.", "damaged.", "practice"];
const INCOMPLETE = "This browser’s storage did not answer, so the file may lack older matches. Reload, and save again.";
const NOTHING = "There is no match here to save. Reload, and look again.";

const confirmation = document.querySelector("#saved");
document.addEventListener("submit", () => (confirmation.hidden = true));

function tell(words, link = "") {
  confirmation.hidden = !words;
  confirmation.querySelector("p").textContent = words;
  Object.assign(confirmation.querySelector("input"), { value: link, hidden: !link });
}

// Resolves to the words that say what happened, which are none if the player cancelled.
async function handOver(file) {
  // A download can strand an app that is installed on iOS.
  if (navigator.standalone && navigator.canShare?.({ files: [file] })) {
    const failed = (error) => (error.name === "AbortError" ? "" : "The file was not saved. Tap Save again.");
    return navigator.share({ files: [file] }).then(() => `Saved as ${file.name}.`, failed);
  }
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return `Sent to your downloads, as ${file.name}.`;
}

// `what` is "game" for the match on the board, or "everything" for a backup.
export async function saveToFile(what) {
  const isBackup = what === "everything";
  const { texts, isWhole } = await matches.read(isBackup ? EVERYTHING : ["game"]);
  const kept = Object.fromEntries(Object.entries(texts).filter(([name, text]) => text && name !== "game-screens"));
  if (!Object.keys(kept).length) throw new Error(NOTHING);
  const content = isBackup ? JSON.stringify({ format: "cribsnap-backup", version: 1, texts: kept }) : texts.game;
  const name = `cribsnap-${what}-${new Date().toLocaleDateString("sv")}.json`;
  const words = await handOver(new File([content], name, { type: "application/json" }));
  if (isBackup && !isWhole) throw new Error(INCOMPLETE);
  tell(words);
}

// Resolves to a PNG file of a picture that the host has drawn with the page's sprites.
async function asPng(svg) {
  const sprites = new XMLSerializer().serializeToString(document.querySelector("#pip").closest("defs"));
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg.replace("<defs/>", () => sprites))}` });
  await image.decode();
  const canvas = drawScaled(image, Infinity);
  const blob = await new Promise((done) => canvas.toBlob(done));
  freeCanvas(canvas);
  return new File([blob], "cribsnap-verdict.png", { type: "image/png" });
}

// Resolves to whether the phone's own sharing has dealt with it, which the player may have cancelled.
async function shareWithPhone(file, text) {
  if (!navigator.canShare?.({ files: [file], text })) return false;
  return navigator.share({ files: [file], text }).then(() => true, (error) => error.name === "AbortError");
}

// A verdict is shared as a picture with its link. The link is shown as well as copied, since a
// phone on plain HTTP has no clipboard to write to.
export async function shareLink({ href }) {
  const svg = document.querySelector("[data-picture]")?.dataset.picture;
  const picture = svg && (await asPng(svg));
  if (picture && (await shareWithPhone(picture, href))) return;
  const saved = picture ? await handOver(picture) : "";
  const isCopied = await navigator.clipboard?.writeText(href).then(() => true, () => false);
  tell(`${saved} ${isCopied ? "The link is copied." : "Copy this link."} It opens for anyone who can reach cribsnap at this address.`.trim(), href);
  if (!isCopied) confirmation.querySelector("input").select();
}
