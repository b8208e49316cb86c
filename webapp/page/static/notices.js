// Says what this phone cannot do, once in a visit. The next tap clears it.

import { sessionStore } from "./storage.js";

const notice = document.querySelector("#notice");

export function noticeOnce(name, message) {
  if (!notice.hidden || sessionStore.get(`told.${name}`)) return;
  sessionStore.set(`told.${name}`, "1");
  notice.hidden = false;
  notice.querySelector("p").textContent = message;
}

for (const event of ["click", "keydown"]) document.addEventListener(event, () => (notice.hidden = true), { capture: true });
