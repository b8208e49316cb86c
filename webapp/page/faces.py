"""Cards as they are drawn. Those without suits get marks, so that two of a rank look different."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from scorer import Rank
from scorer.cards import AnyCard

_TWIN_MARKS = ("", "second", "third", "fourth")  # These are classes in static/cards.css.
_STARTER_MARK = "starter"


@dataclass(frozen=True)
class Face:
    """A card with the mark that tells it from the others on its screen."""

    card: AnyCard
    mark: str = ""

    @property
    def key(self) -> str:
        """No other card on the screen has this text, so the script can light the card by it."""
        return f"{self.card}{self.mark}"

    @property
    def classes(self) -> str:
        suit = self.card.suit
        return f"rank-only {self.mark}".strip() if suit is None else suit.name.lower()


def faces_of(cards: Iterable[AnyCard | Face], starter_place: int | None = None) -> list[Face]:
    """Mark each card. One that is a face already keeps its mark."""
    faces, twins = [], Counter[Rank]()
    for place, card in enumerate(cards):
        if isinstance(card, Face):
            faces.append(card)
        elif card.suit is not None:
            faces.append(Face(card))
        elif place == starter_place:
            faces.append(Face(card, _STARTER_MARK))
        else:
            faces.append(Face(card, _TWIN_MARKS[twins[card.rank] % len(_TWIN_MARKS)]))
            twins[card.rank] += 1
    return faces
