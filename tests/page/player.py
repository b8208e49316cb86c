"""Does what the page's script does: holds a tab's address and what is stored, and sends taps."""

import html
import io
import json
import re

from tests import drawn
from tests.support import StagedReader
from webapp import create_app

READER = StagedReader()
APP = create_app(READER)
ANY_PHOTO = drawn.encoded(drawn.picture("").reduce(20))


class Player:
    def __init__(self, address="/"):
        self.client, self.stored = APP.test_client(), {}
        self.visit(address)

    def send(self, value="", **fields):
        """Any tap, whether or not the screen offers it."""
        stored = {f"stored-{name}": text for name, text in self.stored.items()}
        data = {"do": value, **stored, **fields}
        reply = self.client.post(self.address, data=data, headers={"X-Fragment": "1"}).json
        self.address, self.html = "/" + reply["url"].removeprefix("./"), reply["html"]
        self.stored |= reply["store"]
        self.error = reply["refused"]
        return self

    def tap(self, *values, **fields):
        """Buttons that are on the screen, and that must be accepted."""
        for value in values:
            assert value in self.buttons
            moment = {"moment": self.find(r'data-moment="([^"]*)"')}
            assert self.send(value, **moment, **fields).error is None
        return self

    def visit(self, address):
        self.address = address
        return self.send()

    def reload(self):
        return self.send()

    def snap(self, *cards, **options):
        READER.stage(*(cards[0].split() if len(cards) == 1 else cards), **options)
        return self.send("photo", photo=(io.BytesIO(ANY_PHOTO), "photo"))

    def open_file(self, data):
        return self.send("file", saved=(io.BytesIO(data), "saved"))

    def begin(self, **choices):
        """Ann deals first."""
        names = {f"name{n}": name for n, name in enumerate(["Ann", "Bob", "Cy", "Di"])}
        return self.visit("/game?screen=setup").tap("begin", **{"seats": "2"} | names | choices)

    def cut(self, card):
        return self.tap(f"starter-rank:{card[0]}", f"starter-suit:{card[1:]}")

    def play(self, moves):
        return self.tap(*["go" if move == "go" else f"lay:{move}" for move in moves.split()])

    def key(self, cards):
        for card in cards.split():
            self.tap(f"rank:{card[0]}", *[f"suit:{suit}" for suit in card[1:]])
        return self

    def digits(self, number, then="enter"):
        return self.tap(*[f"digit:{digit}" for digit in str(number)], then)

    def by_hand(self, side, points):
        return self.tap("sheet:menu", "by-hand", f"side:{side}").digits(points)

    def open_score(self, words):
        """The newest line of the log that says these words."""
        lines = self.tap("sheet:log").find(r'(?s)value="(score:\d+)">(.*?)</button>')
        return self.tap(next(tap for tap, line in lines if words in line))

    def starting(self, prefix):
        return next(button for button in self.buttons if button.startswith(prefix))

    def find(self, pattern):
        found = re.findall(pattern, self.html)
        return [
            html.unescape(f) if isinstance(f, str) else tuple(map(html.unescape, f)) for f in found
        ]

    @property
    def buttons(self):
        tags = self.find(r'<button[^>]* name="do" value="([^"]+)"([^>]*)>')
        return [value for value, rest in tags if " disabled" not in rest]

    @property
    def text(self):
        return " ".join(html.unescape(re.sub("<[^>]+>", "", self.html)).split())

    @property
    def total(self):
        return next(map(int, self.find(r'data-total="(\d+)"')), None)

    @property
    def cards(self):
        return "".join(self.find(r'data-cards="([^"]+)"'))

    @property
    def provisional(self):
        return "data-provisional" in self.html

    @property
    def question(self):
        return "".join(self.find(r'data-question="(\w+)"'))

    @property
    def scores(self):
        return [int(score) for score in self.find(r"data-score>(\d+)")]

    @property
    def saved(self):
        return json.loads(self.stored["game"])
