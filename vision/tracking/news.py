"""This is what the tracker reports. It imports no NumPy, so the page can use it at once."""

from dataclasses import dataclass

from scorer.cards import Card


@dataclass(frozen=True)
class TrackedCard:
    """This is one card on the table, as the frames so far show it."""

    track_id: int
    card: Card  # It is the likeliest name, and only a guess if the card is `doubtful`.
    seconds: float  # This is when it was first seen at rest.
    place: complex = 0  # This is its centre, as if the camera had never been moved.
    height: float = 0.1
    rivals: tuple[Card, ...] = ()  # These are the other cards that it may well be.

    @property
    def doubtful(self) -> bool:
        return bool(self.rivals)


@dataclass(frozen=True)
class Laid:
    """A card has come to rest face up. `others` are the cards that were on the table already."""

    card: TrackedCard
    others: tuple[Card, ...] = ()


@dataclass(frozen=True)
class Reread:
    """More frames have changed the name of a card that was reported, or the doubt about it."""

    card: TrackedCard


@dataclass(frozen=True)
class Cleared:
    """The last card has gone from the table."""


News = Laid | Reread | Cleared
