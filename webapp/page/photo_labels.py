"""Placing each card's name on a photo so that no label covers another, or any corner index."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from vision import SeenCard

_LABEL_HEIGHT = 0.07  # as a share of the long side in view
_CROWDED = 8  # with more cards than this, the labels are smaller
_CROWDED_SCALE = 0.75
_LABEL_ASPECT = 1.55
_RINGS = 12  # how many label heights away from its index a label may go
# A place is a ring and a bearing from straight up. Above an index there is seldom any card to hide,
# so turning by this much costs as much as moving out by one ring.
_DEGREES_PER_RING = 50
_PLACES = sorted(
    product(range(_RINGS), range(-150, 181, 30)),
    key=lambda place: place[0] + abs(place[1]) / _DEGREES_PER_RING,
)

Box = tuple[float, float, float, float]  # left, top, right, bottom


@dataclass(frozen=True)
class Label:
    """Where one card's name is drawn, in the units of the card's own `box`."""

    seen: SeenCard
    box: Box


def _overlap(first: Box, second: Box) -> float:
    across = min(first[2], second[2]) - max(first[0], second[0])
    down = min(first[3], second[3]) - max(first[1], second[1])
    return max(across, 0) * max(down, 0)


def _candidates(index: Box, label_height: float, width: int, height: int) -> Iterator[Box]:
    """Yield places inside the photo in rings round an index, the best first."""
    label_width = label_height * _LABEL_ASPECT
    centre_x, centre_y = (index[0] + index[2]) / 2, (index[1] + index[3]) / 2
    clearance = max(index[2] - index[0], index[3] - index[1]) / 2
    for ring, degrees in _PLACES:
        radius = clearance + label_height * (0.8 + ring * 0.6)
        left = centre_x + radius * math.sin(math.radians(degrees)) - label_width / 2
        top = centre_y - radius * math.cos(math.radians(degrees)) - label_height / 2
        left = max(0, min(left, width - label_width))
        top = max(0, min(top, height - label_height))
        yield left, top, left + label_width, top + label_height


def place_labels(
    cards: Sequence[SeenCard], width: int, height: int, side_in_view: float | None = None
) -> list[Label]:
    """Give each card the nearest free place or, where there is none, the least covered one.

    `side_in_view` is the long side of the part that is shown, if that is not the whole photo.
    """
    cards = [seen for seen in cards if any(seen.box)]
    label_height = _LABEL_HEIGHT * (side_in_view or max(width, height))
    if len(cards) > _CROWDED:
        label_height *= _CROWDED_SCALE
    taken: list[Box] = [seen.box for seen in cards]
    labels = []
    for seen in sorted(cards, key=lambda seen: seen.box):
        best: Box = seen.box
        least_covered = math.inf
        for box in _candidates(seen.box, label_height, width, height):
            covered = sum(_overlap(box, other) for other in taken)
            if covered < least_covered:
                best, least_covered = box, covered
            if not covered:
                break
        taken.append(best)
        labels.append(Label(seen, best))
    return labels
