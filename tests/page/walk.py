"""A seeded player who presses whatever the screen offers, and checks the page after every tap.

A walk that chose evenly among the buttons would seldom finish a deal. So this one chooses a kind
of message first, and often the kind that has been tried least on a screen like the present one.
After each new kind of event it also runs errands, in a copy of the browser, which chance would
seldom run just then.
"""

import random
from collections import Counter, defaultdict
from copy import deepcopy
from dataclasses import dataclass, field, replace

from scorer import Card
from scorer.cards import DECK
from tests.page import model, walk_checks
from tests.page.player import Player
from tests.page.readings import covered, photo_of, two_hands
from tests.support import seen
from vision.tracking.table import TrackedCard
from webapp.page.live.sent import sent_text

_CHANCE_OF_THE_LEAST_TRIED = 0.35
_CHANCE_OF_DRAWING = 0.02  # Drawing is slow, so most steps look at the view alone.
_CHANCE_OF_KEEPING_A_FILE = 0.02
# The taps that carry a game on are the likeliest. A kind that is not here weighs 1.
_WEIGHTS = {
    **dict.fromkeys(("Lay", "StartMatch", "EnterDigits", "NextGame", "LayAway", "Finish"), 30),
    **dict.fromkeys(("Cut", "KeyRank", "Points", "Answer", "Go", "Continue", "ChooseCard"), 12),
    "CameraTable": 12,
    **dict.fromkeys(("Correct", "CountCards", "Peg", "SetCard", "Pick", "Choose"), 6),
    **dict.fromkeys(("OpenScore", "CameraSettled", "ChangeRank", "AnswerReferee", "AddToPile"), 5),
    **dict.fromkeys(("EndPlay", "Photo", "ChooseSide", "Settle", "Digit", "KeySuit"), 3),
    **dict.fromkeys(("OpenMenu", "OpenSetup", "Misdeal", "NextDeal", "OpenFile"), 0.4),
}
# Each word presses the first button whose code starts with it, if there is one.
_ERRANDS = (
    "open-menu open-setup start-match",
    "open-menu open-file",
    "open-menu open-setup start-match open-menu open-matches look-at-match:match go-on-with-match",
    "open-log open-score correct points:0 answer open-log open-score correct points:9 answer",
)
_NAMES = ("Ann", "Al in the play", "Bo for the hand", '<b x="y">', "דן", "Cy & Di", "{0} 100%")
_BAD_CARDS = ("", "5X", "two jacks", "5H 5H", "<i>", "A 2 3 4 5 6 7 8")
_BAD_FILES = (b"", b"%PDF-1.4", b'{"format": "cribsnap-game", "version": 2}')
_AWKWARD_NUMBERS = (18, 19, 25)  # Each is a count in one game, and is none in another.
_FEW_CARDS = [card for card in DECK if str(card)[0] in "456JK"]  # These often score.


@dataclass
class Tap:
    """A tap, with whatever is sent beside it."""

    message: object
    form: dict = field(default_factory=dict)
    request_fields: dict = field(default_factory=dict)
    reading: object = None  # of a photo, or of the live camera
    may_be_refused: bool = False  # It brings bad typing or a bad file.

    @property
    def kind(self):
        return type(self.message).__name__


@dataclass
class Coverage:
    """What a series of walks has reached."""

    steps: int = 0
    templates: set = field(default_factory=set)
    screens: set = field(default_factory=set)
    messages: set = field(default_factory=set)
    tries: Counter = field(default_factory=Counter)

    def is_first(self, *occasion):
        """Note an occasion, and say whether it is the first of its kind."""
        self.tries[occasion] += 1
        return self.tries[occasion] == 1


def _situation(player):
    """Describe the screen coarsely, so that alike screens share their count of tries."""
    if player.tab != "game":
        kinds = frozenset(type(button.message) for button in player.offered.values())
        return player.tab, player.screen, *walk_checks.modes(player).values(), kinds
    record = player.model.match.record
    progress = bool(record.events), bool(record.finished), bool(record.undone)
    return type(player.model.screen), *progress, walk_checks.has_cards_entered(player)


def _last_event(player):
    """Describe the last event coarsely, or return None unless a deal's step is showing."""
    if player.tab != "game" or "open-menu" not in player.offered or not player.saved["events"]:
        return None
    event = player.saved["events"][-1]
    return event["type"], event.get("reason"), len(player.model.game.board.sides) > 2


def _digit_keys(number):
    return ["digit:", *(f"digit:{digit}" for digit in str(number)), "enter-digits"]


class Walk:
    def __init__(self, player: Player, seed, coverage, uses_photos=True):
        self.player, self.coverage, self.uses_photos = player, coverage, uses_photos
        self.random = random.Random(seed)
        self.memory = walk_checks.Memory()
        self.plan = []  # These codes are pressed next, for as long as they are offered.
        self.files = []
        self.history = []

    def run(self, steps):
        try:
            for _ in range(steps):
                self._press(self._choose())
                if (event := _last_event(self.player)) and self.coverage.is_first(event):
                    self._run_errands()
        except Exception as error:
            error.add_note(f"The address: {self.player.address}")
            error.add_note(f"The last of {len(self.history)} taps: {' '.join(self.history[-30:])}")
            error.add_note(f"Stored: {self.player.stored}")
            raise

    def _run_errands(self):
        player, memory = self.player, self.memory
        for errand in _ERRANDS:
            self.player, self.memory = player.fork(), deepcopy(memory)
            for word in errand.split():
                codes = [code for code in self.player.offered if code.startswith(word)]
                if codes:
                    self._press(self.player.offered[codes[0]].message)
            self.history.append("(end of an errand)")
        self.player, self.memory = player, memory

    def _press(self, message):
        player, coverage = self.player, self.coverage
        before = player.fork()
        tap = self._complete(message)
        self.history.append(tap.message.code)
        player.attempt(tap.message.code, tap.form, **tap.request_fields)
        walk_checks.check_step(before, tap, player, self.memory)

        game = player.model.game.rules.game if player.tab == "game" else None
        if coverage.is_first(player.screen, game) or self.random.random() < _CHANCE_OF_DRAWING:
            walk_checks.check_drawing(player)
        if coverage.is_first("way back", _situation(player)):
            walk_checks.check_way_back(player)
        if "game" in player.stored and self.random.random() < _CHANCE_OF_KEEPING_A_FILE:
            self.files += [player.stored["game"].encode(), player.backup()]
        coverage.steps += 1
        coverage.templates.add(player.view.template)
        coverage.screens.add(type(player.model.screen))
        coverage.messages.add(type(tap.message))

    # Choosing a button.

    def _choose(self):
        offered = self.player.offered
        if not self.plan or self.plan[0] not in offered:
            self.plan = self._make_plan(offered)
        if self.plan:
            return offered[self.plan.pop(0)].message
        by_kind = defaultdict(list)
        for button in offered.values():
            by_kind[type(button.message).__name__].append(button.message)
        if not self.uses_photos:
            for kind in ("Photo", "Sample", "CameraSettled"):
                by_kind.pop(kind, None)
        situation, tries = _situation(self.player), self.coverage.tries
        kinds = self.random.sample(list(by_kind), len(by_kind))
        unsent = [kind for kind in kinds if type(by_kind[kind][0]) not in self.coverage.messages]
        if unsent:
            kind = unsent[0]
        elif self.random.random() < _CHANCE_OF_THE_LEAST_TRIED:
            kind = min(kinds, key=lambda kind: tries[situation, kind])
        else:
            (kind,) = self.random.choices(kinds, [_WEIGHTS.get(kind, 1) for kind in kinds])
        tries[situation, kind] += 1
        return self.random.choice(by_kind[kind])

    def _make_plan(self, offered):
        """Now and then, plan taps that chance would hardly ever put in a row."""
        if self.player.screen == "game/number" and "digit:" in offered:
            game = self.player.model.game.rules.game
            for number in _AWKWARD_NUMBERS:
                if self.player.model.is_on_step and self.coverage.is_first(game, number):
                    return _digit_keys(number)
        if self.random.random() < 0.5:
            return []
        if "dealt" in self.player.view.buttons:
            return [*(f"pick:{place}" for place in self.random.sample(range(6), 2)), "lay-away"]
        if "finish" in offered:
            found = model.rank_combinations(self.player.row.split())
            taps = [[*(f"pick:{p}" for p in places), f"name:{kind}"] for kind, places, _ in found]
            chosen = taps[: self.random.randint(0, 6)]
            return [code for codes in chosen for code in codes]
        if self.player.tab == "count" and "open-keys" in offered:
            # Ranks alone that repeat are the hard case, since two of the cards look the same.
            ranks = self.random.sample(["5", "5", "K", "K", "4", "6"], 5)
            return ["open-keys", *(f"key-rank:{rank}" for rank in ranks)]
        if "digit:" in offered and self.random.random() < 0.3:
            number = self.random.choice([*_AWKWARD_NUMBERS, 19, 20, 24, 55, 110])
            return _digit_keys(number)
        return []

    # What comes beside a tap.

    def _complete(self, message):
        tap, chance = Tap(message), self.random.random()
        match tap.kind:
            case "Photo" if chance < 0.08:
                tap.request_fields = {"photo_error": "That file is not a picture."}
            case "Photo" | "Sample":
                tap.reading = self._photo(self.player.view.values["expected"])
                tap.request_fields = {"reading": tap.reading}
            case "CameraSettled":
                tap.reading = self._photo(self.player.view.values["target"].expected)
                tap.form = {"seen": sent_text(tap.reading)}
            case "CameraTable":
                tap.form = {"seen": sent_text(self._table())}
            case "TypeCards":
                codes = [code[: self.random.randint(1, 2)] for code in self._cards(6)]
                typed = " ".join(codes[: self.random.randint(1, 6)])
                tap.form = {"typed": self.random.choice(_BAD_CARDS) if chance < 0.2 else typed}
                tap.may_be_refused = True
            case "TypeScore":
                scores = self.random.choices(["0", "95", "108", "120", "121", ""], k=2)
                tap.form, tap.may_be_refused = dict(zip(("You", "Them"), scores, strict=True)), True
            case "OpenFile":
                tap.may_be_refused = chance < 0.3 or not self.files
                files = _BAD_FILES if tap.may_be_refused else self.files
                tap.request_fields = {"file": self.random.choice(files)}
            case "StartMatch" | "Choose":
                names = self.random.sample(_NAMES, 4)
                tap.form = {f"name{seat}": name for seat, name in enumerate(names)}
                tap.form |= {"match_length": self.random.choice("123"), "skunk_line": ""}
                if chance < 0.15:
                    tap.form[self.random.choice(list(tap.form))] = self.random.choice(["Ann", ""])
                    tap.may_be_refused = True
        return tap

    def _cards(self, count, other_than=()):
        pack = self.random.choice([DECK, _FEW_CARDS])
        if len(other_than) + count > len(pack):
            pack = DECK
        return [str(c) for c in self.random.sample([c for c in pack if c not in other_than], count)]

    def _with_a_doubt(self, codes, spare):
        """Return the cards with, quite often, one of them unclear, faint or covered."""
        cards, place = [seen(code) for code in codes], self.random.randrange(len(codes))
        code = codes[place]
        doubtful = [
            seen(code, rivals=spare),
            seen(code, runners_up=spare, faint=True),
            covered(code),
        ]
        if self.random.random() < 0.4:
            cards[place] = self.random.choice(doubtful)
        return cards

    def _photo(self, expected, other_than=()):
        size = self.random.choice(expected.sizes or (2, 3, 4))
        count = self.random.choice([size] * 5 + [size - 1, size - 1, 1, 1, 2, 0, 13, 2 * size - 1])
        *codes, spare = self._cards(count + 1, other_than)
        if not codes:
            return photo_of(problems=["dark"])
        if expected.known and str(expected.known) not in (*codes, spare) and count == size:
            codes[-1] = str(expected.known)
        if count == 2 * size - 1 > 1:
            return two_hands(codes[: size - 1], codes[size:], codes[size - 1])
        starter = codes[-1] if count == 5 and self.random.random() < 0.6 else None
        maybe = [seen(spare, faint=True)] if self.random.random() < 0.1 else []
        return photo_of(*self._with_a_doubt(codes, spare), starter=starter, maybe=maybe)

    def _table(self):
        """Return what a tracker might give next: cards have left, been read again, or been laid."""
        lying = list(self.player.model.referee.table)
        seconds, chance = len(self.history), self.random.random()
        if chance < 0.2:
            return lying[:-1] if chance < 0.1 else []
        for number in range(self.random.choice([1, 1, 2])):
            card, rival = map(Card.parse, self._cards(2))
            rivals = (rival,) if self.random.random() < 0.2 else ()
            if chance < 0.3 and lying:
                lying[-1] = replace(lying[-1], card=card, rivals=rivals)
            else:
                place = complex(self.random.choice([-3, 3, -3, 3, 3j, -3j, 0, 9]))
                lying.append(TrackedCard(2 * seconds + number, card, seconds, place, 1, rivals))
        return lying
