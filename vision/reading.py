"""A `Reading` is the pipeline's result: the cards in a photo, as plain immutable values."""

from dataclasses import dataclass, field

from scorer import Card
from scorer.cards import codes


@dataclass(frozen=True)
class Pose:
    """A pose says how a card lies. Points are x + yj, in pixels of the upright photo."""

    centre: complex = 0
    rectified_centre: complex = 0  # the centre, as if the table were seen from straight above
    axis: complex = 1j  # the vector from the card's top edge to its bottom edge, also rectified

    @property
    def height(self) -> float:
        """This is the card's length in rectified pixels."""
        return abs(self.axis)


@dataclass(frozen=True)
class SeenCard:
    """This is one card detected in a photo, with its position and any doubts about it.

    >>> from vision import CardReader
    >>> reading = CardReader().read("webapp/static/sample.jpg")
    >>> str(reading.cards[0].card), reading.cards[0].doubtful
    ('4C', False)
    """

    card: Card
    confidence: float  # the probability that it is a card, and is this card
    # The left, top, right and bottom of the card's clearest index, in pixels of the upright photo.
    box: tuple[int, int, int, int]
    runners_up: tuple[Card, ...] = ()  # the next likeliest cards, however unlikely
    rivals: tuple[Card, ...] = ()  # the other cards that are likely enough to ask about
    faint: bool = False  # it may be no card at all
    rank_hidden: bool = False  # `card` is a guess in the suit seen, and `rivals` are all the others
    pose: Pose = field(default=Pose(), repr=False, compare=False)
    # The card's four corners, clockwise and in the same pixels, if its face was found.
    outline: tuple[tuple[int, int], ...] | None = field(default=None, compare=False)

    @property
    def doubtful(self) -> bool:
        """This is true when a player should confirm the card."""
        return self.faint or self.rank_hidden or bool(self.rivals)

    def to_json(self) -> dict[str, object]:
        """Return the card as values that `json.dumps` accepts."""
        return {
            "card": str(self.card),
            "confidence": round(self.confidence, 4),
            "box": list(self.box),
            "runners_up": codes(self.runners_up),
            "rivals": codes(self.rivals),
            "faint": self.faint,
            "rank_hidden": self.rank_hidden,
            "outline": [list(point) for point in self.outline] if self.outline else None,
        }


@dataclass(frozen=True)
class Reading:
    """A reading is everything that was read from one photo.

    >>> from vision import CardReader
    >>> reading = CardReader().read("webapp/static/sample.jpg")
    >>> str(reading.starter), reading.sure
    ('5D', True)
    """

    cards: tuple[SeenCard, ...]  # from left to right
    maybe: tuple[SeenCard, ...]  # detections too weak to list among the cards
    starter: Card | None  # the card that lies apart from the hand, if one clearly does
    sure: bool  # nothing is doubtful or missing
    width: int  # of the upright photo, in pixels
    height: int
    # Any of "dark", "blurred", "distant", "repeated" (one card was seen in two places) and
    # "unread" (a card's face is in view, but it could not be named).
    problems: tuple[str, ...] = ()
    unnamed_faces: int = 0  # how many such faces there are

    def to_json(self) -> dict[str, object]:
        """Return the reading as values that `json.dumps` accepts."""
        return {
            "cards": [seen.to_json() for seen in self.cards],
            "starter": str(self.starter) if self.starter else None,
            "sure": self.sure,
            "width": self.width,
            "height": self.height,
            "maybe": [seen.to_json() for seen in self.maybe],
            "problems": list(self.problems),
            "unnamed_faces": self.unnamed_faces,
        }
