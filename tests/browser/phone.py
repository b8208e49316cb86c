"""This module lets a browser test act as a player, who taps what is on the screen and reads it."""

import json
import os
from pathlib import Path

from playwright.sync_api import expect

from tests import drawn
from tests.browser import screen_checks

SUIT_NAMES = {"C": "Clubs", "D": "Diamonds", "H": "Hearts", "S": "Spades"}
# A test taps faster than a player can, so this also lifts the shield that stops double taps.
IS_SETTLED = """() => {
    if (document.body.hasAttribute("data-busy")) return false;
    document.querySelector("#shield").hidden = true;
    return true;
}"""
READ_TEXT = """async (name) => {
    const settled = (request) =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await settled(indexedDB.open("cribsnap-matches"));
    const text = await settled(database.transaction("texts").objectStore("texts").get(name));
    database.close();
    return text;
}"""
ERASE_MATCHES = """() => new Promise((resolve) => {
    indexedDB.deleteDatabase("cribsnap-matches").onsuccess = () => resolve();
})"""
PRESS_BACK = """() => new Promise((resolve) => {
    addEventListener("popstate", () => resolve(), { once: true });
    history.back();
})"""


class Phone:
    """This is one browser tab with cribsnap in it. Most methods return it, so that they chain.

    `page` is Playwright's page, and `connection` breaks or stalls its link to the host. `faults`
    collects the script errors and forbidden requests for which the test will fail.
    """

    def __init__(self, page, url, connection_type, *, has_javascript, audits_accessibility):
        self.page = page
        self.url = url
        self.connection = connection_type(page)
        self.faults = []
        self._has_javascript = has_javascript
        self._audits_accessibility = audits_accessibility
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._note_policy_violation)
        page.on("request", self._note_other_host)

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _note_other_host(self, request):
        if not request.url.startswith((self.url, "data:", "blob:")):
            self.faults.append(request.url)

    # Moving about

    def settle(self):
        """Wait until the page has no request on its way to the host."""
        if self._has_javascript:
            self.page.wait_for_function(IS_SETTLED, polling=10)
        else:
            self.page.wait_for_load_state()
        return self

    def visit(self, address):
        """Go to a whole address, or to a path below the host's."""
        self.page.goto(address if "://" in address else self.url + address)
        return self.settle()

    def open_browser_tab(self, path, script=""):
        """Return a second browser tab on this phone, which shares what this one has stored."""
        other = Phone(
            self.page.context.new_page(),
            self.url,
            type(self.connection),
            has_javascript=self._has_javascript,
            audits_accessibility=self._audits_accessibility,
        )
        other.faults = self.faults
        other.page.add_init_script(script)
        return other.visit(path)

    def open_plain_page(self):
        """Return a page that shares what this phone has stored, and runs none of our scripts."""
        page = self.page.context.new_page()
        page.goto(self.url + "page/base.css")
        return page

    def reload(self):
        self.page.reload()
        return self.settle()

    def erase_matches(self):
        self.page.evaluate(ERASE_MATCHES)
        return self

    def back(self):
        """Press the phone's own Back button, on a screen that has a Back button too."""
        self.page.evaluate(PRESS_BACK)
        return self.settle()

    def tab(self, name):
        """Switch to one of cribsnap's own tabs, such as Count or Game."""
        self.page.get_by_role("navigation").get_by_role("link", name=name).click()
        return self.settle()

    # Tapping

    def button(self, name, exact=True):
        return self.page.get_by_role("button", name=name, exact=exact)

    def tap(self, *names, exact=True):
        """Tap each named button in turn, and wait for the screen that it brings."""
        for name in names:
            self.button(str(name), exact).first.click()
            self.settle()
        return self

    def tap_ahead(self, *names):
        """Tap buttons of this screen so quickly that the host has answered none of them."""
        buttons = [self.button(str(name)).element_handle() for name in names]
        self.page.evaluate("(buttons) => buttons.forEach((button) => button.click())", buttons)
        return self

    def type(self, keys):
        """Type on a computer's keyboard, without waiting for the host between keys."""
        self.page.keyboard.type(keys)
        return self.settle()

    def tap_cards(self, cards):
        """Tap cards on the keypad, such as "5D K go T". A card may have a suit or be a rank."""
        for card in cards.split():
            if card == "go":
                self.tap("Go")
                continue
            rank, suit = card[0], card[1:]
            self.tap("10" if rank == "T" else rank)
            if suit:
                self.tap(SUIT_NAMES[suit])
        return self

    def tap_number(self, number, action):
        """Key a number that has no key of its own, and tap its button, such as "Claim 19"."""
        return self.tap("More", *str(number), f"{action} {number}")

    def peg_many(self, name, points):
        """In the play on the board alone, peg more points than a side has keys for."""
        return self.tap(f"{name}: peg more").tap_number(points, "Peg")

    def choose_file(self, contents, label="Choose photo"):
        """Give these bytes to a file input, without waiting for the answer."""
        file = {"name": "photo.jpg", "mimeType": "application/octet-stream", "buffer": contents}
        self.page.get_by_label(label).set_input_files(file)
        return self

    def send_photo(self, row, above=""):
        """Send a drawn photo of a row of cards, with any starter above it, and wait for it."""
        return self.choose_file(drawn.photo(row, above)).settle()

    def open_house_rules(self):
        if not self.tab("Game").page.locator(".fold[open]").count():
            self.page.get_by_text("Change", exact=True).click()
        return self

    def start_game(self, *names, choices=()):
        """Set up a game with these choices tapped. The first of the players deals."""
        (self.open_house_rules() if choices else self.tab("Game")).tap(*choices)
        for number, name in enumerate(names or ("Ann", "Bob"), start=1):
            self.page.get_by_role("textbox", name=f"Player {number}").fill(name)
        return self.tap("Start the game")

    # Reading the screen

    def cards(self, selector=".hand [data-card]"):
        """Return the codes of the cards on the screen, which by default are those of the hand."""
        return [card.get_attribute("data-card") for card in self.page.locator(selector).all()]

    def stored_text(self, name):
        """Return a text from the browser's database of matches."""
        return self.page.evaluate(READ_TEXT, name)

    def stored_game(self):
        return json.loads(self.stored_text("game"))

    # Asserting

    def sees(self, *texts):
        """Wait until each text is on the screen."""
        for text in texts:
            expect(self.page.locator("main")).to_contain_text(text, use_inner_text=True)
        return self

    def is_covered(self, *texts):
        """Wait until the keys are covered by a message that has each text."""
        for text in texts:
            expect(self.page.locator("#cover:visible")).to_contain_text(text)
        expect(self.page.locator("#screen")).to_have_attribute("inert", "")
        return self

    def has_in_view(self, selector):
        expect(self.page.locator(selector).first).to_be_in_viewport(ratio=0.95)
        return self

    def shows_total(self, total, provisional=False):
        """Wait for a count's total. It is provisional while a question could still change it."""
        expect(self.page.locator("[data-total]")).to_have_attribute("data-total", str(total))
        assert self.page.locator("[data-provisional]").count() == int(provisional)
        return self

    def shows_scores(self, *scores):
        expect(self.page.locator("[data-score]")).to_have_text([str(score) for score in scores])
        return self

    def check(self, name, may_scroll=False):
        """Check that the screen is accessible and fits the phone. `name` names its screenshots."""
        if self._audits_accessibility:
            # The dark scheme changes only colours. The light one comes last, so that it stays.
            self._audit(name, "dark", contrast_only=True)
            self._audit(name, "light", contrast_only=False)
        assert screen_checks.find_layout_faults(self.page) == []
        if not may_scroll:
            assert screen_checks.find_hidden_below_the_fold(self.page) == []
        return self

    def _audit(self, name, color_scheme, contrast_only):
        self.page.emulate_media(color_scheme=color_scheme)
        if folder := os.environ.get("CRIBSNAP_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / f"{name}-{color_scheme}.png")
        if self._has_javascript:
            violations = screen_checks.find_accessibility_violations(
                self.page, contrast_only=contrast_only
            )
            assert violations == []
