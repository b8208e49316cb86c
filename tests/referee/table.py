"""A staged table, which tells the referee what lies where with no pixels."""

from dataclasses import replace

from scorer import Card, parse_cards
from scorer.match import Match
from scorer.record import Record
from scorer.rules import STANDARD
from scorer.seats import Seats
from vision.tracking.table import TrackedCard
from webapp.referee.notes import Notes
from webapp.referee.rulings import decide

NAMES = ("Ann", "Bob", "Cy", "Di")
# Ann deals. Places are in card heights.
PLACES = {"Ann": -3, "Bob": 3, "Cy": 3j, "Di": -3j, "pack": 6 + 6j, "crib": -6 + 6j, "pile": 0}
WHOLE_PLAY = "Bob:KH Ann:5S Bob:5D Ann:AC Bob:TS Ann:9C Bob:6H Ann:3H"
CRIB = "crib:7C crib:8D crib:QS crib:QH"


class Cloth:
    """This keeps the cards that lie face up, and passes each change to `show`."""

    def __init__(self):
        self.lying, self.seconds, self.last_id = {}, 0, 0

    def show(self, table):
        raise NotImplementedError

    def _changed(self, *just_left):
        self.show((*just_left, *self.lying.values()))
        return self

    def lay_at_once(self, text, rivals=""):
        """Lay cards, each written as its place and its code: "Bob:5H Ann:TD"."""
        self.seconds += 1
        for word in text.split():
            where, code = word.split(":")
            self.last_id += 1
            self.lying[code] = TrackedCard(
                self.last_id,
                Card.parse(code),
                self.seconds,
                PLACES[where],
                1,
                tuple(parse_cards(rivals)),
            )
        return self._changed()

    def lay(self, text, rivals=""):
        for word in text.split():
            self.lay_at_once(word, rivals)
        return self

    def pick_up(self, codes):
        self.seconds += 1
        gone = [replace(self.lying.pop(code), left=self.seconds) for code in codes.split()]
        return self._changed(*gone)

    def clear(self):
        return self.pick_up(" ".join(self.lying))

    def reread(self, code, name, rivals=""):
        doubts = tuple(parse_cards(rivals))
        self.lying[code] = replace(self.lying[code], card=Card.parse(name), rivals=doubts)
        return self._changed()


class Table(Cloth):
    """This carries out the referee's rulings."""

    def __init__(self, players=2, rules=STANDARD, muggins=False):
        super().__init__()
        self.match = Match(Record(Seats(NAMES[:players]), replace(rules, muggins=muggins)))
        self.notes, self.choices = Notes(), None

    def show(self, table):
        self.notes = self.notes.with_table(table)
        self._rule()

    def _rule(self):
        while ruling := (decision := decide(self.match, self.notes)).ruling:
            self.match, self.notes = ruling.match, ruling.notes
        self.notes, self.choices = decision.notes, decision.choices
        return self

    def tap(self, event):
        self.match = self.match.after(event)
        return self._rule()

    def undo(self):
        self.match = Match(self.match.record.after_undo())
        return self._rule()

    def answer(self, option):
        answers = self.choices.answers[self.choices.question.options.index(option)]
        self.notes = self.notes.with_answers(*answers)
        return self._rule()

    @property
    def question(self):
        return self.choices.question.about if self.choices else None

    @property
    def scores(self):
        return [side.front for side in self.match.game.board.sides]

    @property
    def starter(self):
        return str(self.match.game.deal.starter or "")

    @property
    def play(self):
        laid = self.match.game.deal.play.laid
        return " ".join(f"{NAMES[each.player]}:{each.card}" for each in laid)
