"""A stand-in for the page's script: it holds a tab's address and the stored texts, and sends taps.

It calls `respond` as a host does, with no Flask between. A tap is named by its message's code.
"""

import copy
import html
import json
import re
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from urllib.parse import parse_qsl, urljoin, urlsplit

import webapp.server
from tests.page.readings import photo_of
from webapp.page.loop import respond
from webapp.page.rendering import create_environment, template_files
from webapp.page.request import Request
from webapp.page.routes import tab_at
from webapp.page.view import View

TEMPLATES = create_environment(template_files(Path(webapp.server.__file__).with_name("templates")))
NAMES = ("Ann", "Bob", "Cy", "Di")
# These are the stored texts that static/tabs.js sends with each of a tab's taps.
_SENT_BY_TAB = {
    "count": (),
    "game": ("game", "game-screens", "old.game", "old.earlier-game", "old.muggins"),
    "discard": ("game", "old.game"),
    "practice": ("practice",),
}
_FIRST_CLOCK_MS = 1_750_000_000_000  # This is 15 June 2025, at 15.06 in Greenwich.


@dataclass(frozen=True)
class Screen:
    """A model and its view."""

    model: object
    view: View


class _LazyTemplates:
    """This notes what `respond` would draw. Drawing is slow, and most taps have no need of it."""

    def get_template(self, name):
        self.name = name
        return self

    def render(self, values, **more):
        self.context = {**values, **more}
        return ""

    @cached_property
    def html(self):
        return TEMPLATES.get_template(self.name).render(self.context)


class Player:
    def __init__(self, address="/", stored=None):
        self.stored = dict(stored or {})
        self.clock_ms = _FIRST_CLOCK_MS  # It moves on by a second with each request.
        self.visit(address)

    def fork(self):
        """Return a player in the same place, whose taps leave this one as it is."""
        other = copy.copy(self)
        other.stored = dict(self.stored)
        return other

    # Requests.

    def _texts_for(self, wanted):
        """Return what static/database.js reads for these names and prefixes."""
        texts = {}
        for each in wanted:
            prefix = each.removesuffix("*")
            names = [name for name in self.stored if name.startswith(prefix)]
            texts[each] = " ".join(names) if each.endswith("*") else self.stored.get(each, "")
            if each.endswith("."):
                texts |= {name: self.stored[name] for name in names}
        return texts

    def send(self, code="", form=None, **request_fields):
        """Send any tap, whether or not the screen offers it."""
        address = urlsplit(self.address)
        tab = tab_at(address.path.removeprefix("/"))
        self.clock_ms += 1000
        form = {"do": code, "clock_ms": self.clock_ms, "utc_offset_minutes": 0, **(form or {})}
        query = dict(parse_qsl(address.query, keep_blank_values=True))
        screens = []

        def noted_view(model):
            screens.append(Screen(model, tab.view(model)))
            return screens[-1].view

        self._templates = _LazyTemplates()
        self.wanted = _SENT_BY_TAB[tab.name]
        while True:
            screens.clear()
            stored = json.dumps(self._texts_for(self.wanted))
            request = Request(query=query, form=form | {"stored": stored}, **request_fields)
            self.reply = respond(replace(tab, view=noted_view), request, self._templates)
            if not self.reply.needs:
                break
            assert not set(self.reply.needs) & set(self.wanted)
            self.wanted += self.reply.needs
        self.tab = tab.name
        self.loaded = screens[0]  # This is what the address and the stored texts gave.
        self.model, self.view = screens[-1].model, screens[-1].view
        buttons = [button for group in self.view.buttons.values() for button in group]
        self.offered = {button.message.code: button for button in buttons if button.enabled}
        self.address = urljoin("/", self.reply.url)
        self.stored = {
            name: text for name, text in (self.stored | self.reply.store).items() if text
        }
        return self

    def visit(self, address):
        self.address = address
        return self.send()

    def reload(self):
        return self.send()

    def attempt(self, code, form=None, **request_fields):
        """Press a button that the screen offers, which may be refused."""
        assert code in self.offered
        form = {"screen_token": self.view.screen_token, "photo_id": "1", **(form or {})}
        return self.send(code, form, **request_fields)

    def tap(self, *codes, **form):
        """Press buttons that the screen offers, each of which must be accepted."""
        for code in codes:
            self.attempt(code, form)
            assert self.refused == ""
        return self

    def press(self, words):
        """Press the first button whose label has these words."""
        codes = [code for code, button in self.offered.items() if words in button.label]
        assert codes, f"No button says {words!r}."
        return self.tap(codes[0])

    def snap(self, *cards, **more):
        """Send a photo of these cards."""
        return self.attempt("photo", reading=photo_of(*cards, **more))

    def open_file(self, data):
        if "open-file" not in self.offered:
            self.tap("open-menu")
        return self.attempt("open-file", file=data)

    # Series of taps.

    def key(self, cards):
        """Key cards such as "5H J", where a suit may be left out."""
        for card in cards.split():
            way = "start-with-rank" if "keyboard" in self.view.buttons else "key-rank"
            self.tap(f"{way}:{card[0]}", *[f"key-suit:{suit}" for suit in card[1:]])
        return self

    def claim_first(self):
        return self.tap("open-menu", "set-claims-first:1", "back")

    def count_first(self):
        return self.tap("open-menu", "set-learning:1", "back")

    def number(self, points):
        """Give a number on the pad, in one tap if it has a key."""
        if f"points:{points}" in self.offered:
            return self.tap(f"points:{points}")
        return self.tap("digit:", *[f"digit:{digit}" for digit in str(points)], "enter-digits")

    def start_match(self, names=NAMES, typed=None, **choices):
        """Fill in the form for a new match. Ann deals first, unless `dealer` is chosen."""
        if "start-match" not in self.visit("/game").offered:
            self.tap("open-menu", "open-setup")
        self.tap(*[f"choose:{name}:{value}" for name, value in choices.items()])
        fields = {f"name{seat}": name for seat, name in enumerate(names)}
        return self.tap("start-match", **fields, **(typed or {}))

    def cut(self, rank):
        return self.tap(f"cut:{rank}")

    def play(self, moves):
        return self.tap(*["go" if move == "go" else f"lay:{move}" for move in moves.split()])

    def skip(self):
        return self.tap("open-other-ways", "skip")

    def peg_by_hand(self, side, points):
        return self.tap("open-other-ways", "peg-by-hand", f"choose-side:{side}").number(points)

    def set_in_menu(self, code):
        return self.tap("open-menu", code, "back")

    def open_score(self, words):
        """Open the newest line of the log that has these words."""
        return self.press("Log").press(words)

    def open_matches(self):
        return (
            self.tap("open-menu", "open-matches") if self.model.has_match else self.press("Matches")
        )

    def stored_matches(self):
        """Return the names and pegs of each match that is listed, other than the board's."""
        lines = self.fork().open_matches().view.values["lines"]
        return [line.button.label for line in lines if not line.is_on_board]

    def go_on_with(self, words):
        """Put on the board the first match in the list whose line has these words."""
        return self.open_matches().press(words).tap("go-on-with-match")

    def backup(self):
        """Return the file that static/sharing.js saves."""
        texts = self._texts_for(["game", "match.", "summary.", "damaged.", "practice"])
        kept = {name: text for name, text in texts.items() if text}
        return json.dumps({"format": "cribsnap-backup", "version": 1, "texts": kept}).encode()

    # What the screen shows.

    @property
    def screen(self):
        return self.view.template.removesuffix(".html")

    @property
    def refused(self):
        return self.reply.refused

    @property
    def problem(self):
        return self.reply.problem

    @property
    def html(self):
        return self._templates.html

    @property
    def html_without_messages(self):
        """The screen without what is said only once, after a tap."""
        quiet = {"notice": "", "problem": "", "field_in_error": "", "entered": {}}
        return TEMPLATES.get_template(self.view.template).render(self._templates.context | quiet)

    def find(self, pattern):
        return [html.unescape(found) for found in re.findall(pattern, self.html)]

    @property
    def text(self):
        return " ".join(html.unescape(re.sub("<[^>]+>", "", self.html)).split())

    @property
    def total(self):
        return next(map(int, self.find(r'data-total="(\d+)"')), None)

    @property
    def counted_cards(self):
        """The cards of the total that is showing, with the starter last."""
        return "".join(self.find(r'data-cards="([^"]+)"')[:1])

    @property
    def row(self):
        """The cards that are being entered, with the starter last."""
        buttons = [*self.view.buttons.get("held", ()), *self.view.buttons.get("starter", ())]
        return " ".join(str(button.cards[0]) for button in buttons)

    @property
    def is_provisional(self):
        return "data-provisional" in self.html

    @property
    def question(self):
        return "".join(self.find(r'data-question="([\w-]+)"'))

    @property
    def scores(self):
        return [int(score) for score in self.find(r"data-score[^>]*>(\d+)")]

    @property
    def shared_link(self):
        return urljoin("/", self.find(r'href="([^"]+)" data-share')[0])

    @property
    def saved(self):
        return json.loads(self.stored["game"])
