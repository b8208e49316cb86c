"""A `Track` is one physical card: where it lies, and the evidence for its name."""

from dataclasses import dataclass, field

from scorer.cards import Card
from vision.reading import SeenCard
from vision.tracking.geometry import Box
from vision.tracking.table import TrackedCard

# A sure detection is one vote for its card. A doubtful one shares this much among its candidates.
_DOUBTFUL_VOTE = 0.3
_HIDDEN_RANK_VOTE = 0.001  # Each card of the suit gets this, so that the track has some name.
_CONTRADICTED_VOTE = 0.75  # A sure detection leaves each other card this share of its votes.
_MIN_VOTES_TO_BE_CONFIRMED = 1.3  # A sure detection and two that agree with it have this many.
_MIN_VOTES_TO_BE_REAL = 0.7
_MIN_SOLID_DETECTIONS_TO_BE_REAL = 2
# Another card is a rival if it has this share of the leader's votes. Doubtful detections of a
# still picture tend to repeat each other's mistakes, so they alone dismiss hardly any rival.
_RIVAL_SHARE = 0.25
_RIVAL_SHARE_WITHOUT_SURE_VOTE = 0.03
_SAME_CORNER_INDEX_SIZES = 0.6  # Two indices whose centres are this close are the same one.
_FACE_RADIUS_HEIGHTS = 0.62  # This is from a card's centre to its corners.
_INDEX_HEIGHTS = 0.2  # This is a usual size for an index.
_SQUARE = (-0.5 - 0.5j, 0.5 - 0.5j, 0.5 + 0.5j, -0.5 + 0.5j)  # It stands for an unknown outline.


@dataclass(frozen=True)
class Detection:
    """This is a card that the reader saw in a part of one frame, placed in the whole frame."""

    seen: SeenCard
    centre: complex
    height: float
    index: complex  # This is the centre of its clearest index.
    index_size: float
    outline: tuple[complex, ...] = ()  # These are its corners, clockwise.

    @classmethod
    def in_region(cls, seen: SeenCard, region: Box, pixels_across: int) -> "Detection":
        scale = (region.right - region.left) / pixels_across
        origin = complex(region.left, region.top)
        left, top, right, bottom = seen.box
        return cls(
            seen,
            centre=origin + scale * seen.pose.centre,
            height=scale * seen.pose.height,
            index=origin + scale * complex(left + right, top + bottom) / 2,
            index_size=scale * max(right - left, bottom - top),
            outline=tuple(origin + scale * complex(*corner) for corner in seen.outline or ()),
        )

    def heights_from(self, track: "Track") -> float:
        return abs(self.centre - track.centre) / track.height

    @property
    def index_box(self) -> Box:
        return Box.around(self.index, self.index_size / 2)

    @property
    def candidates(self) -> tuple[Card, ...]:
        return (self.seen.card, *self.seen.rivals)


@dataclass(eq=False)
class Track:
    """A track is *tentative* until it is reported, and *missing* while it is looked for in vain."""

    track_id: int
    first_seen: float
    centre: complex = 0
    height: float = 1
    index: complex = 0
    index_size: float = 1
    corners: tuple[complex, ...] = ()  # These are measured from its centre.
    votes: dict[Card, float] = field(default_factory=dict)
    sure_detections: int = 0
    solid_detections: int = 0  # These were certainly of a card, whichever card it is.
    sightings: int = 0  # These are the detections in its present place.
    last_seen: float = 0
    unchanged_since: float = 0  # It has kept its place, and had no new name, since then.
    looks: int = 0  # This counts the readings of its place, since it was laid or changed name.
    misses: int = 0  # This counts the latest of those, which should have shown it and did not.
    is_laid: bool = False
    reported: TrackedCard | None = None
    needs_confirmation: bool = False  # One detection may be a misreading of the card beneath.
    picture_changed: bool = False  # The picture has changed at its index since it was named.
    missing_since: float | None = None

    @classmethod
    def resuming(cls, card: TrackedCard) -> "Track":
        return cls(
            card.track_id,
            card.came,
            card.place,
            card.height,
            index=card.place,
            index_size=_INDEX_HEIGHTS * card.height,
            corners=tuple(card.height * corner for corner in _SQUARE),
            votes=dict.fromkeys((card.card, *card.rivals), 1),
            sure_detections=int(not card.doubtful),
            last_seen=card.came,
            is_laid=True,
            reported=card,
            picture_changed=True,
        )

    @property
    def card(self) -> Card:
        return max(self.votes, key=self.votes.__getitem__)

    @property
    def rivals(self) -> tuple[Card, ...]:
        """The other cards that it may well be, the likeliest first."""
        leader, *others = sorted(self.votes, key=self.votes.__getitem__, reverse=True)
        share = _RIVAL_SHARE if self.sure_detections else _RIVAL_SHARE_WITHOUT_SURE_VOTE
        return tuple(card for card in others if self.votes[card] >= share * self.votes[leader])

    @property
    def is_faint(self) -> bool:
        """Whether it may be no card at all."""
        has_votes = self.votes[self.card] >= _MIN_VOTES_TO_BE_REAL
        return not has_votes and self.solid_detections < _MIN_SOLID_DETECTIONS_TO_BE_REAL

    @property
    def is_sure(self) -> bool:
        return not self.is_faint and not self.rivals

    @property
    def was_read_surely(self) -> bool:
        """Whether some detection of it was sure, and the others leave no doubt."""
        return self.sure_detections > 0 and self.is_sure

    @property
    def is_confirmed(self) -> bool:
        """Whether it was read surely, and other frames agree."""
        return self.was_read_surely and self.votes[self.card] >= _MIN_VOTES_TO_BE_CONFIRMED

    @property
    def had_left(self) -> bool:
        """Whether its place was seen empty, before whatever is there now came."""
        return self.reported is not None and self.misses > 0 and self.picture_changed

    @property
    def face(self) -> Box:
        return Box.around(self.centre, _FACE_RADIUS_HEIGHTS * self.height)

    @property
    def index_box(self) -> Box:
        return Box.around(self.index, self.index_size / 2)

    def has_index_at(self, point: complex, index_sizes: float = _SAME_CORNER_INDEX_SIZES) -> bool:
        """Return whether the point is at the index that was seen, or at the one opposite."""
        opposite = 2 * self.centre - self.index
        distance = min(abs(point - self.index), abs(point - opposite))
        return distance < index_sizes * self.index_size

    def has_on_face(self, point: complex) -> bool:
        """Return whether the point is on the card, which reaches at least as far as its index.

        The height is only an estimate from the index's size, and is too small for a long card.
        """
        to_index_edge = abs(self.index - self.centre) + _SAME_CORNER_INDEX_SIZES * self.index_size
        return abs(point - self.centre) < max(_FACE_RADIUS_HEIGHTS * self.height, to_index_edge)

    def move_by(self, offset: complex) -> None:
        self.centre += offset
        self.index += offset

    def move_to(self, detection: Detection) -> None:
        self.centre, self.height = detection.centre, detection.height
        self.index, self.index_size = detection.index, detection.index_size
        corners = tuple(corner - self.centre for corner in detection.outline)
        self.corners = corners or tuple(self.height * corner for corner in _SQUARE)

    def start_again(self, seconds: float) -> None:
        """Take it that the card has only now come, and keep the evidence for its name."""
        self.first_seen = self.unchanged_since = seconds
        self.sightings, self.looks, self.is_laid = 0, 0, False

    def add_evidence(self, seen: SeenCard, seconds: float) -> None:
        self.sightings += 1
        self.last_seen = seconds
        if self.votes.keys().isdisjoint((seen.card, *seen.rivals)):
            self.unchanged_since = seconds
        if not seen.faint:
            self.solid_detections += 1
        if seen.rank_hidden:
            votes = dict.fromkeys((seen.card, *seen.rivals), _HIDDEN_RANK_VOTE)
        elif seen.doubtful:
            votes = {seen.card: _DOUBTFUL_VOTE * seen.confidence}
            for rival in seen.rivals:
                votes[rival] = _DOUBTFUL_VOTE * min(1 - seen.confidence, seen.confidence)
        else:
            votes = {seen.card: 1}
            self.sure_detections += 1
            for card in self.votes.keys() - votes:
                self.votes[card] *= _CONTRADICTED_VOTE
        for card, vote in votes.items():
            self.votes[card] = self.votes.get(card, 0) + vote
        # Any other reading may be the first glimpse of a card that has been laid on this one.
        if seen.card == self.card and not seen.rank_hidden:
            self.picture_changed = False
