"""How cards lie together: rows and fans, and the one card that stands apart as the starter."""

import cmath
import math
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from vision.reading import Pose, SeenCard

# Lengths are in card heights, and angles in degrees.
MAX_SPACING = 1.25
_MAX_UNEVEN = 0.42
_MAX_CROOKED = 0.22
_FAN_STEP, _OVERLAPPING = 0.55, 0.66
_MAX_TURN_IN_ROW, _MAX_TURN_IN_FAN = 20, 50
_GAP = 0.3
_CLEAR_OF_THE_HAND = 0.85
_OFF_THE_LINE = 0.7
_CROSSWISE = 55


def _turn(a: Pose, b: Pose) -> float:
    degrees = abs(math.degrees(cmath.phase(a.axis * b.axis.conjugate())))
    return min(degrees, 180 - degrees)


def distance(a: Pose, b: Pose) -> float:
    return abs(a.rectified_centre - b.rectified_centre) * 2 / (a.height + b.height)


class CardLine:
    """Two or more cards, taken as a row or a fan."""

    def __init__(self, cards: Sequence[SeenCard]) -> None:
        self._poses = [seen.pose for seen in cards]
        self._centre = sum(pose.rectified_centre for pose in self._poses) / len(cards)
        # Squaring doubles each bearing, so that the two ends of a line agree on its direction.
        doubled = sum((pose.rectified_centre - self._centre) ** 2 for pose in self._poses)
        self._unit = cmath.rect(
            fmean(pose.height for pose in self._poses), cmath.phase(doubled) / 2
        )
        self._neighbours = list(pairwise(sorted(self._poses, key=lambda p: self._place(p).real)))
        self._steps = [distance(a, b) for a, b in self._neighbours]
        self._step = fmean(self._steps)

    def _place(self, pose: Pose) -> complex:
        """Along the line, and across it."""
        return (pose.rectified_centre - self._centre) / self._unit

    @property
    def is_orderly(self) -> bool:
        places = [self._place(pose) for pose in self._poses]
        if max(p.real for p in places) - min(p.real for p in places) < _FAN_STEP:
            return True  # too close together to have an order
        most_turn = _MAX_TURN_IN_FAN if self._step < _FAN_STEP else _MAX_TURN_IN_ROW
        covered = self._step < _OVERLAPPING  # their middles are then only roughly known
        return (
            max(self._steps) < (_CLEAR_OF_THE_HAND if covered else MAX_SPACING)
            and (covered or max(self._steps) - min(self._steps) < _MAX_UNEVEN)
            and max(abs(place.imag) for place in places) < _MAX_CROOKED
            and all(_turn(a, b) < most_turn for a, b in self._neighbours)
        )

    def excludes(self, seen: SeenCard) -> bool:
        """Whether that card plainly lies apart from these."""
        nearest = min(self._poses, key=lambda pose: distance(seen.pose, pose))
        apart = distance(seen.pose, nearest)
        beyond_a_gap = apart > max(self._step + _GAP, _CLEAR_OF_THE_HAND)
        off_the_line = self._step >= _FAN_STEP and abs(self._place(seen.pose).imag) > _OFF_THE_LINE
        crosswise = apart > _OVERLAPPING and _turn(seen.pose, nearest) > _CROSSWISE
        return beyond_a_gap or off_the_line or crosswise


def find_starter(cards: Sequence[SeenCard]) -> SeenCard | None:
    """The one card that stands apart from a row or fan of all the rest, if there is one."""
    hands = {seen: CardLine([other for other in cards if other is not seen]) for seen in cards}
    apart = [seen for seen, hand in hands.items() if hand.is_orderly and hand.excludes(seen)]
    return apart[0] if len(apart) == 1 else None
