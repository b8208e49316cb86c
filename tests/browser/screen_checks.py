"""These checks apply to any screen: that it is accessible, and that it fits a small phone.

Each returns a list of what is wrong, which is empty for a good screen.
"""

from functools import cache

from axe_playwright_python.sync_playwright import Axe

MIN_TARGET_PIXELS = 44

# Axe is the accessibility checker. These are its rules for level AA of the WCAG guidelines.
_EVERY_RULE = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"],
    # This rule fails whatever is half scrolled away. find_small_targets stands in for it.
    "rules": {"target-size": {"enabled": False}},
}
_CONTRAST_RULE = {"runOnly": ["color-contrast"]}
# Axe is much slower when it also describes every element that passes.
_RUN_AXE = """async (options) => {
    const { violations } = await axe.run({ ...options, resultTypes: ["violations"] });
    return violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)]);
}"""
_SMALL_TARGETS = """(minPixels) =>
    [...document.querySelectorAll("a, button, input, select, summary")]
        .filter((element) => element.checkVisibility())
        .filter((element) => Math.min(element.offsetWidth, element.offsetHeight) < minPixels)
        .map((element) => element.outerHTML)"""
_TOO_WIDE = """[...document.querySelectorAll("html, .top, .pad, .actions")]
    .filter((element) => element.scrollWidth > element.clientWidth + 1)
    .map((element) => element.className)"""
_BELOW_THE_FOLD = """() => {
    const needed = ":is(.pad, .actions) :is(button, input), .hand, .pile, .news, .scores, .outcome";
    const bottom = (element) => element.getBoundingClientRect().bottom;
    return [...document.querySelectorAll(needed)]
        .filter((element) => bottom(element) > bottom(element.closest(".top, .pad, .actions")) + 1)
        .map((element) => element.outerHTML.slice(0, 80));
}"""


@cache
def _load_axe_script():
    return Axe().axe_script


def find_accessibility_violations(page, *, contrast_only=False):
    """List each of axe's rules that the screen breaks, with the elements that break it."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_load_axe_script())
    return page.evaluate(_RUN_AXE, _CONTRAST_RULE if contrast_only else _EVERY_RULE)


def find_small_targets(page):
    """List the controls that are too small for a finger."""
    return page.evaluate(_SMALL_TARGETS, MIN_TARGET_PIXELS)


def find_sideways_scrolling(page):
    """List the parts of the screen whose contents are wider than they are."""
    return page.evaluate(_TOO_WIDE)


def find_hidden_below_the_fold(page):
    """List the keys, cards and scores that a player would have to scroll down to see."""
    return page.evaluate(_BELOW_THE_FOLD)
