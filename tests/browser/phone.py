"""A player's phone: taps by what is on the screen, and checks every screen that it is shown."""

import json
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests import drawn

WCAG_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# Target size is checked below, at 44 px. Axe's rule fails whatever is half scrolled away.
AXE_OPTIONS = {"runOnly": WCAG_AA, "rules": {"target-size": {"enabled": False}}}
SMALL_TARGETS = """[...document.querySelectorAll("a, button, input, select, summary")]
    .filter((e) => e.checkVisibility())
    .filter((e) => Math.min(e.offsetWidth, e.offsetHeight) < 44)
    .map((e) => e.outerHTML)"""
TOO_WIDE = """[...document.querySelectorAll("html, .top, .pad, .actions")]
    .filter((e) => e.scrollWidth > e.clientWidth + 1).map((e) => e.className)"""
BELOW_THE_FOLD = """[...document.querySelectorAll(
        ":is(.pad, .actions) :is(button, input), .hand, .pile, .news, .scores, .outcome")]
    .filter((e) => e.getBoundingClientRect().bottom - 1 >
        (e.closest(".top, .pad, .actions")).getBoundingClientRect().bottom)
    .map((e) => e.outerHTML.slice(0, 80))"""
SUIT_NAMES = {"C": "Clubs", "D": "Diamonds", "H": "Hearts", "S": "Spades"}
# A test taps faster than a player can, so it lifts the shield that stops double taps.
SETTLED = """() => !document.body.hasAttribute("data-busy") &&
    (document.querySelector("#shield").hidden = true)"""


class Phone:
    scripted = True

    def __init__(self, page, url, connection, screenshots=None):
        self.page, self.url, self.screenshots = page, url, screenshots
        self.faults, self.taps, self.host = [], 0, connection(page)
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
        if self.scripted:
            self.page.wait_for_function(SETTLED, polling=10, timeout=60_000)
        else:
            self.page.wait_for_load_state()
        return self

    def visit(self, path):
        self.page.goto(path if "://" in path else self.url + path)
        return self.settle()

    def another_tab(self, path):
        return Phone(self.page.context.new_page(), self.url, type(self.host)).visit(path)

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
            self.button(str(name), exact).first.click()
            self.taps += 1
            self.settle()
        return self

    def tab(self, name):
        self.page.get_by_role("navigation").get_by_role("link", name=name).click()
        return self.settle()

    def key(self, cards):
        """Each card's rank, and its suit if it has one. A go is "go"."""
        for card in cards.split():
            rank = "Go" if card == "go" else card[0].replace("T", "10")
            self.tap(rank, *[SUIT_NAMES[suit] for suit in card[1:] if card != "go"])
        return self

    def number(self, number, action):
        return self.tap(*str(number), f"{action} {number}")

    def enter(self, label, text):
        self.page.get_by_label(label).fill(str(text))
        self.page.get_by_label(label).press("Enter")
        return self.settle()

    def choose(self, data, label="Choose photo", name="photo.jpg"):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        self.page.get_by_label(label).set_input_files(file)
        return self

    def snap(self, row, above=""):
        return self.choose(drawn.photo(row, above)).settle()

    def begin(self, *names, choices=()):
        """The first of `names` deals."""
        self.tab("Game")
        for choice in choices:
            self.page.get_by_role("radio", name=choice, exact=True).check()
        for n, name in enumerate(names or ("Ann", "Bob"), 1):
            self.page.get_by_role("textbox", name=f"Player {n}").fill(name)
        self.tap("Start the game").taps = 0
        return self

    def sees(self, *texts):
        for text in texts:
            expect(self.page.locator("main")).to_contain_text(text, use_inner_text=True)
        return self

    def has_in_view(self, selector):
        expect(self.page.locator(selector).first).to_be_in_viewport(ratio=0.95)

    def shows_total(self, total, provisional=False):
        expect(self.page.locator("[data-total]")).to_have_attribute("data-total", str(total))
        assert self.page.locator("[data-provisional]").count() == provisional
        return self

    def shows_scores(self, *scores):
        expect(self.page.locator("[data-score]")).to_have_text([str(score) for score in scores])
        return self

    def cards(self, selector=".hand [data-card]"):
        return [card.get_attribute("data-card") for card in self.page.locator(selector).all()]

    def stored_game(self):
        return json.loads(self.page.evaluate("localStorage.getItem('cribsnap.game')"))

    def check(self, name, folds=False):
        """No axe violation, light or dark; no small target; nothing needed is out of sight."""
        for scheme in ("dark", "light"):
            self.page.emulate_media(color_scheme=scheme)
            if self.screenshots:
                self.page.screenshot(path=Path(self.screenshots) / f"{name}-{scheme}.png")
            if self.scripted:
                options = AXE_OPTIONS if scheme == "light" else {"runOnly": ["color-contrast"]}
                if not self.page.evaluate("'axe' in window"):
                    self.page.evaluate(Axe().axe_script)
                found = self.page.evaluate("o => axe.run(o).then((r) => r.violations)", options)
                assert [(v["id"], [n["html"] for n in v["nodes"]]) for v in found] == []
        assert self.page.evaluate(SMALL_TARGETS) == []
        assert self.page.evaluate(TOO_WIDE) == []
        assert folds or self.page.evaluate(BELOW_THE_FOLD) == []
        return self
