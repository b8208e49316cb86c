// These are the layout checks of screen_checks.py, which runs them in the page.
// Each returns a sentence for every fault that it finds.

const MIN_TARGET_PIXELS = 44;
const SLACK_PIXELS = 1.5; // for rounding
const MIN_SCROLLING_PIXELS = 44; // A smaller window onto something that scrolls is of no use.

const visible = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
const boxOf = (element) => element.getBoundingClientRect();
const describe = (element) => `<${element.localName} class="${element.className}"> ${element.ariaLabel ?? element.textContent.trim().slice(0, 40)}`;
const controls = () => visible("a, button, input, summary");
const scrollsDown = (element) => ["auto", "scroll"].includes(getComputedStyle(element).overflowY);

// An absolutely placed element is not clipped by the ancestors that it is placed outside of.
const containerOf = (element) => (getComputedStyle(element).position === "absolute" ? element.offsetParent : element.parentElement);

function isInside(inner, outer, sides = ["left", "right", "top", "bottom"]) {
  const excess = {
    left: outer.left - inner.left,
    right: inner.right - outer.right,
    top: outer.top - inner.top,
    bottom: inner.bottom - outer.bottom,
  };
  return sides.every((side) => excess[side] <= SLACK_PIXELS);
}

// Says whether all of a box that is drawn in `element` can be seen, if need be by scrolling down.
function canBeSeen(box, element) {
  for (let parent = element; parent; parent = containerOf(parent)) {
    if (getComputedStyle(parent).overflow === "visible") continue;
    const frame = boxOf(parent);
    if (scrollsDown(parent) && parent.scrollHeight > parent.clientHeight) {
      const isAboveTheStart = box.top + parent.scrollTop < frame.top - SLACK_PIXELS;
      if (isAboveTheStart || frame.height < MIN_SCROLLING_PIXELS || !isInside(box, frame, ["left", "right"])) return false;
      box = frame;
    } else if (!isInside(box, frame)) {
      return false;
    }
  }
  return true;
}

// Yields each word on the screen, with its element and a box for each line that it is on.
function* words() {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const element = node.parentElement;
    if (!element.checkVisibility() || element.closest("svg, .unseen")) continue;
    for (const { 0: word, index } of node.data.matchAll(/[\p{L}\p{N}’]+/gu)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      yield { word, element, boxes: [...range.getClientRects()].filter((box) => box.width > 0) };
    }
  }
}

// A line's box is taller than its letters, so only its middle has to be seen.
const middleOf = (box) => new DOMRect(box.x, box.y + box.height / 4, box.width, box.height / 2);

// A name may be as long as a player likes, so where it has a fixed place it may end in an ellipsis.
function mayBeShortened(element) {
  for (let parent = element; parent; parent = parent.parentElement) {
    if (getComputedStyle(parent).textOverflow === "ellipsis") return true;
  }
  return false;
}

function findWordFaults() {
  const MAX_UNBROKEN_LETTERS = 12; // Only a name can be longer, and it may have to break.
  const faults = [];
  for (const { word, element, boxes } of words()) {
    if (mayBeShortened(element)) continue;
    const isBroken = boxes.some((box) => Math.abs(box.top - boxes[0].top) > SLACK_PIXELS);
    const holder = element.closest("button, .button, .card");
    if (isBroken && word.length <= MAX_UNBROKEN_LETTERS) faults.push(`"${word}" is broken in ${describe(element)}`);
    if (!boxes.every((box) => canBeSeen(middleOf(box), element))) faults.push(`"${word}" is cut off in ${describe(element)}`);
    if (holder && !holder.closest(".fan") && !boxes.every((box) => isInside(middleOf(box), boxOf(holder)))) {
      faults.push(`"${word}" spills out of ${describe(holder)}`);
    }
  }
  return faults;
}

// Scrolls a control into view, asks what a finger would touch there, and scrolls back.
function isOverlapped(control) {
  const scrolled = visible(".top, .pad, .answers, .spread, .scene, #cover").map((element) => [element, element.scrollTop]);
  control.scrollIntoView({ block: "center" });
  const { x, y, width, height } = boxOf(control);
  const touched = document.elementFromPoint(x + width / 2, y + height / 2);
  for (const [element, top] of scrolled) element.scrollTop = top;
  return !control.contains(touched) && !touched?.closest(".banner, #shield");
}

function findControlFaults() {
  const faults = [];
  for (const control of controls()) {
    if (Math.min(control.offsetWidth, control.offsetHeight) < MIN_TARGET_PIXELS) faults.push(`${describe(control)} is too small`);
    const drawn = control.closest(".button") ?? control; // A file input lies unseen over its label.
    if (!canBeSeen(boxOf(drawn), containerOf(drawn))) faults.push(`${describe(drawn)} is cut off`);
    else if (!control.closest("[inert]") && isOverlapped(control)) faults.push(`${describe(drawn)} is overlapped`);
  }
  return faults;
}

function findLayoutFaults() {
  const tooWide = visible("html, .screen, header, .top, .pad, .actions").filter((part) => part.scrollWidth > part.clientWidth + 1);
  return [...tooWide.map((part) => `${describe(part)} is too wide`), ...findControlFaults(), ...findWordFaults()];
}

function findOutOfView() {
  const needed = ":is(.pad, .actions) button, .top .hand, .top .keys, .pile, .outcome, .versus, [data-question], .total";
  // On a computer the scene is a panel of its own, as a result's table is on a phone on its side.
  const isPanel = (part) => getComputedStyle(part).position === "absolute" || getComputedStyle(part.parentElement).display === "contents";
  const panels = visible(".scene, .table").filter(isPanel);
  const frameOf = (element) => panels.find((panel) => panel.contains(element)) ?? element.closest(".top, .keypad, .pad, .actions");
  const isInView = (element) => isInside(boxOf(element), boxOf(frameOf(element)), ["top", "bottom"]);
  return visible(needed)
    .filter((element) => !isInView(element))
    .map((element) => `${describe(element)} is out of view`);
}
