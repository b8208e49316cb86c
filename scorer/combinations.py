"""The things that score, in the show and in the play."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from scorer.cards import Card, codes


class Kind(StrEnum):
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
SHORTEST_RUN = 3
PAIR_NAMES = {2: "pair", 6: "pair royal", 12: "double pair royal"}

_SMALL_NUMBERS = (
    "nothing one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)


def in_words(number: int) -> str:
    """A score of up to 29 as it is spoken."""
    words = _SMALL_NUMBERS.split()
    return words[number] if number <= 20 else f"twenty-{words[number - 20]}"


@dataclass(frozen=True, slots=True)
class Combination:
    kind: Kind
    cards: tuple[Card, ...]
    points: int

    @property
    def name(self) -> str:
        """What players call it, in lower case: "run of three"."""
        if self.kind == Kind.PAIR:
            return PAIR_NAMES[self.points]
        if self.kind == Kind.RUN:
            return f"run of {in_words(self.points)}"
        special = {Kind.NOBS: "his nobs", Kind.THIRTY_ONE: "thirty-one", Kind.GO: "go or last card"}
        return special.get(self.kind, self.kind.value)

    def to_json(self) -> dict[str, object]:
        return {"kind": self.kind.value, "cards": codes(self.cards), "points": self.points}


def points_of(combinations: Iterable[Combination]) -> int:
    return sum(combination.points for combination in combinations)


def is_run(cards: Iterable[Card]) -> bool:
    """Three or more ranks in a row, in any order, with none repeated."""
    ranks = [card.rank for card in cards]
    return len(ranks) >= SHORTEST_RUN and len(ranks) == len({*ranks}) == max(ranks) - min(ranks) + 1
