"""A combination is a group of cards that scores, in the show or in the play."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from scorer.cards import AnyCard, codes


class Kind(StrEnum):
    """A kind says why a combination scores. Its value is the name used in JSON.

    >>> from scorer import score_play
    >>> score_play("7 7").combinations[0].kind is Kind.PAIR
    True
    """

    FIFTEEN = "fifteen"
    PAIR = "pair"
    RUN = "run"
    FLUSH = "flush"
    NOBS = "nobs"
    THIRTY_ONE = "thirty_one"
    GO = "go"


FIFTEEN = 15
FIFTEEN_POINTS = 2
PAIR_POINTS = 2
MIN_RUN_LENGTH = 3
PAIR_NAMES = {2: "pair", 6: "pair royal", 12: "double pair royal"}  # The keys are points.
_SPECIAL_NAMES = {Kind.NOBS: "his nobs", Kind.THIRTY_ONE: "thirty-one", Kind.GO: "go or last card"}

_NUMBERS_BELOW_TWENTY = (
    "nothing one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = {2: "twenty", 3: "thirty", 4: "forty"}


def number_in_words(number: int) -> str:
    """Return a score or a count as it is spoken."""
    words = _NUMBERS_BELOW_TWENTY.split()
    if number < len(words):
        return words[number]
    tens, units = divmod(number, 10)
    return f"{_TENS[tens]}-{words[units]}" if units else _TENS[tens]


@dataclass(frozen=True, slots=True)
class Combination:
    """A combination holds the cards that score together, and the points that they score.

    >>> from scorer import score_play
    >>> [(each.name, each.points) for each in score_play("4 6 5").combinations]
    [('fifteen', 2), ('run of three', 3)]
    """

    kind: Kind
    cards: tuple[AnyCard, ...]
    points: int

    @property
    def name(self) -> str:
        """Return what players call the combination, in lower case, such as "run of three"."""
        if self.kind == Kind.PAIR:
            return PAIR_NAMES[self.points]
        if self.kind == Kind.RUN:
            return f"run of {number_in_words(self.points)}"
        return _SPECIAL_NAMES.get(self.kind, self.kind.value)

    def to_json(self) -> dict[str, object]:
        return {"kind": self.kind.value, "cards": codes(self.cards), "points": self.points}


def total_points(combinations: Iterable[Combination]) -> int:
    return sum(combination.points for combination in combinations)


def is_run(cards: Iterable[AnyCard]) -> bool:
    """Return whether the cards are three or more ranks in a row, in any order, with no repeat."""
    ranks = [card.rank for card in cards]
    if len(ranks) < MIN_RUN_LENGTH or len(set(ranks)) < len(ranks):
        return False
    return max(ranks) - min(ranks) + 1 == len(ranks)
