"""This module recognises rows and fans of cards."""

import cmath
import math
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from vision.reading import Pose, SeenCard

# Distances are between the centres of cards, in card heights. Spacing is that between neighbours.
MAX_SPACING = 1.25  # Cards that are further apart are not neighbours.
_MAX_OVERLAPPING_SPACING = 0.66  # Cards that are closer overlap.
_MAX_FAN_SPACING = 0.55  # Cards that are closer form a fan, and not a row.
_MAX_SPACING_SPREAD = 0.42  # A row's widest and narrowest spacing differ by less than this.
_MAX_MEMBER_OFFSET = 0.22  # Every card of a row or fan is nearer than this to its line.
# A card lies apart if it is beyond both of the first two, or else beyond the third.
_MIN_OUTSIDER_DISTANCE = 0.85  # from the nearest card
_MIN_OUTSIDER_EXTRA_SPACING = 0.3  # from the nearest card, more than the mean spacing
_MIN_OUTSIDER_OFFSET = 0.7  # from the line of a row

# Angles are between neighbouring cards, in degrees.
_MAX_ROW_ANGLE = 20
_MAX_FAN_ANGLE = 50
_MIN_CROSSWISE_ANGLE = 55


def _angle_between(first: Pose, second: Pose) -> float:
    """Return the angle between two cards, from 0 to 90 degrees, since either end may be up."""
    degrees = abs(math.degrees(cmath.phase(first.axis * second.axis.conjugate())))
    return min(degrees, 180 - degrees)


def distance(first: Pose, second: Pose) -> float:
    """Return the distance between two cards' centres on the table, in card heights."""
    mean_height = (first.height + second.height) / 2
    return abs(first.rectified_centre - second.rectified_centre) / mean_height


class CardLine:
    """This is the straight line that best fits two or more cards, taken as a row or a fan."""

    def __init__(self, cards: Sequence[SeenCard]) -> None:
        self._poses = [seen.pose for seen in cards]
        self._centre = sum(pose.rectified_centre for pose in self._poses) / len(cards)
        # Squaring doubles each bearing, so that the two ends of a line agree on its direction.
        squared = sum((pose.rectified_centre - self._centre) ** 2 for pose in self._poses)
        card_height = fmean(pose.height for pose in self._poses)
        self._unit_vector = cmath.rect(card_height, cmath.phase(squared) / 2)
        in_order = sorted(self._poses, key=lambda pose: self._line_coordinates(pose).real)
        self._neighbours = list(pairwise(in_order))
        self._spacings = [distance(first, second) for first, second in self._neighbours]
        self._mean_spacing = fmean(self._spacings)

    def _line_coordinates(self, pose: Pose) -> complex:
        """Return a card's position in card heights: real along the line, imaginary across it."""
        return (pose.rectified_centre - self._centre) / self._unit_vector

    @property
    def _is_fan(self) -> bool:
        return self._mean_spacing < _MAX_FAN_SPACING

    @property
    def is_orderly(self) -> bool:
        """This is true when the cards are evenly spaced, in line, and turned much the same way."""
        positions = [self._line_coordinates(pose) for pose in self._poses]
        along = [position.real for position in positions]
        if max(along) - min(along) < _MAX_FAN_SPACING:
            return True  # The cards are too close together to have an order.

        widest, narrowest = max(self._spacings), min(self._spacings)
        if self._mean_spacing < _MAX_OVERLAPPING_SPACING:
            # The centres of overlapping cards are only roughly known, so they may look uneven.
            well_spaced = widest < _MIN_OUTSIDER_DISTANCE
        else:
            well_spaced = widest < MAX_SPACING and widest - narrowest < _MAX_SPACING_SPREAD
        in_line = max(abs(position.imag) for position in positions) < _MAX_MEMBER_OFFSET
        max_angle = _MAX_FAN_ANGLE if self._is_fan else _MAX_ROW_ANGLE
        parallel = all(_angle_between(*pair) < max_angle for pair in self._neighbours)
        return well_spaced and in_line and parallel

    def excludes(self, seen: SeenCard) -> bool:
        """Return whether a card clearly lies apart from the cards of this line."""
        nearest = min(self._poses, key=lambda pose: distance(seen.pose, pose))
        gap = distance(seen.pose, nearest)
        min_gap = max(self._mean_spacing + _MIN_OUTSIDER_EXTRA_SPACING, _MIN_OUTSIDER_DISTANCE)
        offset = abs(self._line_coordinates(seen.pose).imag)
        off_the_line = not self._is_fan and offset > _MIN_OUTSIDER_OFFSET
        angle = _angle_between(seen.pose, nearest)
        crosswise = gap > _MAX_OVERLAPPING_SPACING and angle > _MIN_CROSSWISE_ANGLE
        return gap > min_gap or off_the_line or crosswise
