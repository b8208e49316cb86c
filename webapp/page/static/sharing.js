// Getting a game or a count out of the page.

import { localStore } from "./storage.js";

export function saveGame() {
  const name = `cribsnap-game-${new Date().toLocaleDateString("sv")}.json`;
  const files = [new File([localStore.get("game")], name, { type: "application/json" })];
  // A download can strand an app that is installed on iOS.
  if (navigator.standalone && navigator.canShare?.({ files })) return navigator.share({ files }).catch(() => {});
  const link = document.createElement("a");
  link.href = URL.createObjectURL(files[0]);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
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
