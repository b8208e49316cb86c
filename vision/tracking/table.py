"""The table's state, which the tracker gives. It imports no NumPy, so the page can use it."""

from dataclasses import dataclass

from scorer.cards import Card


@dataclass(frozen=True)
class TrackedCard:
    """This is one stay of one card in one place. A card that is moved starts another."""

    track_id: int  # A card that came later has a greater one.
    card: Card  # It is the likeliest name, and only a guess if the card is `doubtful`.
    came: float  # This is when it was first seen at rest, in seconds.
    place: complex = 0  # This is its centre, as if the camera had never been moved.
    height: float = 0.1
    rivals: tuple[Card, ...] = ()  # These are the other cards that it may well be.
    left: float | None = None

    @property
    def doubtful(self) -> bool:
        return bool(self.rivals)

    def lay_when(self, other: "TrackedCard") -> bool:
        """Say whether this card was on the table already when another came."""
        return self.came < other.came and (self.left is None or self.left > other.came)

    def distance_to(self, point: complex) -> float:
        """Return a distance in card heights."""
        return abs(self.place - point) / self.height


# These are the cards that lie face up, covered or not, and any that have only just left.
Table = tuple[TrackedCard, ...]
