// Getting matches or a count out of the page.

import { matches } from "./store.js";

const EVERYTHING = ["game", "match.", "summary.", "damaged.", "practice"];
const INCOMPLETE = "This browser’s storage did not answer, so the file may lack older matches. Reload, and save again.";
const NOTHING = "There is no match here to save. Reload, and look again.";

const confirmation = document.querySelector("#saved");
document.addEventListener("submit", () => (confirmation.hidden = true));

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
  confirmation.hidden = !words;
  confirmation.querySelector("p").textContent = words;
}

// The link is shown as well as copied, since a phone on plain HTTP has no clipboard to write to.
export function shareLink(link) {
  const label = document.querySelector(".share");
  const input = label.querySelector("input");
  label.hidden = false;
  input.value = link.href;
  input.focus();
  input.select();
  navigator.clipboard?.writeText(link.href).catch(() => {});
}
