"""What was read from a photo, as plain values."""

from dataclasses import dataclass, field

from scorer import Card
from scorer.cards import codes


@dataclass(frozen=True)
class Pose:
    """How a card lies. Points are x + yj, in pixels of the upright photo."""

    centre: complex = 0  # its middle
    rectified_centre: complex = 0  # the same, were the table seen from straight above
    axis: complex = 1j  # from its top to its foot, seen so too

    @property
    def height(self) -> float:
        return abs(self.axis)


@dataclass(frozen=True)
class SeenCard:
    """`box` is x0, y0, x1, y1 round the card's clearest index, in pixels of the upright photo."""

    card: Card
    confidence: float
    box: tuple[int, int, int, int]
    runners_up: tuple[Card, ...] = ()  # the next likeliest cards, however unlikely
    rivals: tuple[Card, ...] = ()  # those likely enough to ask about
    faint: bool = False  # it may be no card at all
    rank_hidden: bool = False  # `card` is a guess in the suit seen, and `rivals` all the others
    pose: Pose = field(default=Pose(), repr=False, compare=False)

    @property
    def doubtful(self) -> bool:
        return self.faint or self.rank_hidden or bool(self.rivals)

    def to_json(self) -> dict[str, object]:
        return {
            "card": str(self.card),
            "confidence": round(self.confidence, 4),
            "box": list(self.box),
            "runners_up": codes(self.runners_up),
            "rivals": codes(self.rivals),
            "faint": self.faint,
            "rank_hidden": self.rank_hidden,
        }


@dataclass(frozen=True)
class Reading:
    """`cards` runs from left to right. `maybe` holds what was too weak to list among them."""

    cards: tuple[SeenCard, ...]
    maybe: tuple[SeenCard, ...]
    starter: Card | None
    sure: bool
    width: int
    height: int
    problems: tuple[str, ...] = ()  # "dark", "blurred", "distant", "repeated" or "unread"

    def to_json(self) -> dict[str, object]:
        return {
            "cards": [seen.to_json() for seen in self.cards],
            "starter": self.starter and str(self.starter),
            "sure": self.sure,
            "width": self.width,
            "height": self.height,
            "maybe": [seen.to_json() for seen in self.maybe],
            "problems": list(self.problems),
        }
