"""These checks apply to any screen: that it is accessible, and that it fits a small phone.

Each returns a list of what is wrong, which is empty for a good screen.
"""

from functools import cache
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

# Axe is the accessibility checker. These are its rules for level AA of the WCAG guidelines.
_EVERY_RULE = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"],
    # This rule fails whatever is half scrolled away. find_layout_faults stands in for it.
    "rules": {"target-size": {"enabled": False}},
}
_CONTRAST_RULE = {"runOnly": ["color-contrast"]}
# Axe is much slower when it also describes every element that passes.
_RUN_AXE = """async (options) => {
    const { violations } = await axe.run({ ...options, resultTypes: ["violations"] });
    return violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)]);
}"""
_LAYOUT_SCRIPT = Path(__file__).with_name("layout.js")


@cache
def _load_axe_script():
    return Axe().axe_script


def find_accessibility_violations(page, *, contrast_only=False):
    """List each of axe's rules that the screen breaks, with the elements that break it."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_load_axe_script())
    return page.evaluate(_RUN_AXE, _CONTRAST_RULE if contrast_only else _EVERY_RULE)


def _run_layout_check(page, name):
    return page.evaluate(f"() => {{ {_LAYOUT_SCRIPT.read_text()}; return {name}(); }}")


def find_layout_faults(page):
    """List what is too small for a finger, cut off, overlapped or broken in mid-word."""
    return _run_layout_check(page, "findLayoutFaults")


def find_hidden_below_the_fold(page):
    """List the keys, cards and scores that a player would have to scroll to see."""
    return _run_layout_check(page, "findOutOfView")
