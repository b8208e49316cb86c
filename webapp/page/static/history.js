// Keeps the address bar up to date, and makes the phone's own Back button press the screen's.
//
// The page has two entries in the browser's history at most. The second is added once a screen has
// a Back button, and is there only to be stepped back from.

const backButton = () => document.querySelector("#screen:not([inert]) button.back:enabled");

let address = location.href;

export function showAddress(newAddress) {
  address = newAddress;
  history.replaceState(history.state, "", address);
  if (backButton() && !history.state?.guard) history.pushState({ guard: true }, "", address);
}

addEventListener("popstate", ({ state }) => {
  history.replaceState(state, "", address);
  if (state?.guard) return;
  if (!backButton()) return history.back();
  // Chrome's Back button skips an entry that is added without a tap, so the old one is used again.
  history.forward();
  backButton().click();
});
