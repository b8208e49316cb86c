"""A player's phone: taps by what is on the screen, and checks every screen that it is shown."""

import re
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from scorer import parse_cards
from tests import drawn

WCAG_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# Target size is checked below, at 44 px. Axe's rule fails whatever scrolls under a sticky bar.
AXE_OPTIONS = {"runOnly": WCAG_AA, "rules": {"target-size": {"enabled": False}}}
SMALL_TARGETS = """[...document.querySelectorAll("a, button, input, select, summary")]
    .filter((e) => e.checkVisibility())
    .filter((e) => Math.min(e.offsetWidth, e.offsetHeight) < 44)
    .map((e) => e.outerHTML)"""


class Phone:
    scripted = True

    def __init__(self, page, url, screenshots):
        self.page, self.url, self.screenshots = page, url, screenshots
        self.faults = []
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._note_violation)
        page.on("request", self._note_other_host)

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _note_other_host(self, request):
        if not request.url.startswith((self.url, "data:", "blob:")):
            self.faults.append(request.url)

    def settle(self):
        self.page.wait_for_load_state()
        expect(self.page.locator("body[data-busy]")).to_have_count(0)
        return self

    def visit(self, path):
        self.page.goto(path if "://" in path else self.url + path)
        return self.settle()

    def reload(self):
        self.page.reload()
        return self.settle()

    def back(self):
        self.page.go_back()
        return self.settle()

    def button(self, name, exact=True):
        return self.page.get_by_role("button", name=name, exact=exact)

    def tap(self, *names, exact=True):
        for name in names:
            self.button(name, exact).first.click()
            self.settle()
        return self

    def tab(self, name):
        with self.page.expect_navigation():
            self.page.get_by_role("navigation").get_by_role("link", name=name).click()
        return self.settle()

    def pick(self, cards):
        """Taps the pack as fast as it can, without waiting for the server in between."""
        for card in parse_cards(cards):
            self.page.locator(f'.pack [value$=":{card}"]').dispatch_event("click")
        return self.settle()

    def enter(self, label, text):
        self.page.get_by_label(label).fill(str(text))
        self.page.get_by_label(label).press("Enter")
        return self.settle()

    def choose(self, data, label="Choose photo", name="photo.jpg"):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        self.page.get_by_label(label).set_input_files(file)
        return self

    def snap(self, row, above=""):
        return self.choose(drawn.photo(row, above), "Take photo").settle()

    def sees(self, *texts):
        for text in texts:
            expect(self.page.locator("main")).to_contain_text(text, use_inner_text=True)
        return self

    def shows_total(self, total, provisional=False):
        expect(self.page.locator("[data-total]")).to_have_text(re.compile(rf"^{total}\b"))
        assert self.page.locator(".provisional").count() == provisional
        return self

    def cards(self, selector=".hand [data-card]"):
        return [card.get_attribute("data-card") for card in self.page.locator(selector).all()]

    def check(self, name):
        """No axe violation, light or dark; no small target; nothing wider than the screen."""
        for scheme in ("dark", "light"):
            self.page.emulate_media(color_scheme=scheme)
            if self.screenshots:
                self.page.screenshot(path=Path(self.screenshots) / f"{name}-{scheme}.png")
                self.page.screenshot(
                    path=Path(self.screenshots) / f"{name}-{scheme}-all.png", full_page=True
                )
            if self.scripted:
                options = AXE_OPTIONS if scheme == "light" else {"runOnly": ["color-contrast"]}
                if not self.page.evaluate("'axe' in window"):
                    self.page.evaluate(Axe().axe_script)
                found = self.page.evaluate("o => axe.run(o).then((r) => r.violations)", options)
                assert [(v["id"], [n["html"] for n in v["nodes"]]) for v in found] == []
        assert self.page.evaluate(SMALL_TARGETS) == []
        assert (
            self.page.evaluate("document.documentElement.scrollWidth")
            <= self.page.viewport_size["width"]
        )
        return self
