"""This module lays cards out on a table, in fans, rows, scatters and piles.

Lengths are in card heights and angles are in radians. Later cards lie on top of earlier ones.
"""

from dataclasses import dataclass, replace

import numpy as np

from vision.image.affine import Array
from vision.training.deck_styles import DeckStyle
from vision.training.geometry import rotation
from vision.training.randomness import Rng, log_uniform, pick

# In these layouts the starter lies apart from the hand.
STARTER_LAYOUTS = ("pack", "above", "gap", "crosswise")
# In these, nothing shows which of the five cards is the starter.
EVEN_LAYOUTS = ("row", "fan", "scatter")

_MAX_FAN_ANGLE = 3
_CENTRE_TO_INDEX_TOP = 0.45
_MAX_FANNED_INDEX_HEIGHT = 0.5
_SPREAD_ROW_SHARE = 0.55  # of rows, in which the cards do not overlap
# One roll makes a training group a fan below the first of these, and a row below the second.
_MAX_FAN_ROLL = 0.4
_MAX_ROW_ROLL = 0.58
_SPREAD_GROUP_SHARE = 0.6  # of the training groups of a deck that cannot be read in a fan
# These shares of the training groups are piles, for ordinary decks and for large print.
_PILE_SHARE = 0.06
_LARGE_PRINT_PILE_SHARE = 0.15
_HEAP_SHARE = _CASCADE_SHARE = 0.2  # of the groups that are neither fans nor rows
_SLIVER_SHARE = 0.35  # of fans and rows


@dataclass(frozen=True)
class Placement:
    """This says where one card's centre lies on the table, and how the card lies."""

    x: float
    y: float
    angle: float = 0.0
    scale: float = 1.0
    on_pack: bool = False  # The rest of the pack lies under it.
    blur: float = 0.0  # in index heights

    @property
    def position(self) -> Array:
        return np.array([self.x, self.y])


def move(placements: list[Placement], x: float, y: float, angle: float) -> list[Placement]:
    """Return a group of placements turned about the origin, and then shifted."""
    positions = np.array([each.position for each in placements]) @ rotation(angle).T + (x, y)
    return [
        replace(placement, x=new_x, y=new_y, angle=placement.angle + angle)
        for placement, (new_x, new_y) in zip(placements, positions, strict=True)
    ]


def fan(style: DeckStyle, rng: Rng, count: int, min_spacing: float = 1.15) -> list[Placement]:
    """Return a fan. `min_spacing` is in widths of an index, so below 1 the indices are clipped."""
    # Large print needs the bottom of each card in view too, so it is fanned about a further point.
    reach = log_uniform(rng, 0.7, 3) if style.large_print else rng.uniform(0.35, 0.9)
    pivot = np.array([rng.uniform(-0.3, 0.0), reach])
    index_height = min(style.index_height, _MAX_FANNED_INDEX_HEIGHT)
    suit_to_pivot = pivot[1] + _CENTRE_TO_INDEX_TOP - index_height
    spacing = style.index_right_edge * rng.uniform(
        min_spacing, min_spacing + (0.5 if style.large_print else 0.9)
    )
    angle_step = min(spacing / suit_to_pivot, _MAX_FAN_ANGLE / count)
    angles = np.cumsum(angle_step * rng.uniform(0.92, 1.15, count))
    angles -= angles.mean()
    placements = []
    for angle in angles:
        x, y = pivot - rotation(angle) @ pivot + rng.normal(0, 0.006, 2)
        placements.append(Placement(x, y, angle))
    return placements


def row(style: DeckStyle, rng: Rng, count: int, min_spacing: float = 1.3) -> list[Placement]:
    """Return cards side by side, or overlapping by at least `min_spacing` widths of an index."""
    if rng.random() < _SPREAD_ROW_SHARE or not style.can_be_fanned:
        step = style.aspect + rng.uniform(0.02, 0.25)
    else:
        step = rng.uniform(min(style.index_right_edge * min_spacing, 0.5), 0.55)
    jitter = rng.uniform(0.01, 0.05) * step
    placements = []
    for i in range(count):
        x = (i - (count - 1) / 2) * step + rng.normal(0, jitter)
        y, angle = rng.normal(0, jitter * 1.2, 2)
        placements.append(Placement(x, y, angle))
    return placements


def cascade(style: DeckStyle, rng: Rng, count: int) -> list[Placement]:
    """Return cards that each cover the one before but for its top, as in a game of patience."""
    step = rng.uniform((-0.1, 1.1 * min(style.index_height, 0.4)), (0.25, 0.55))
    offsets = rng.normal(0, 0.02, (count, 3))
    offsets[:, :2] += (np.arange(count) - (count - 1) / 2)[:, None] * step
    return [Placement(x, y, angle) for x, y, angle in offsets]


def scatter(rng: Rng, count: int, min_distance: float = 0.95) -> list[Placement]:
    """Return cards at random places, with their centres at least `min_distance` apart."""
    placements: list[Placement] = []
    half_side = min_distance * count**0.5 * rng.uniform(0.45, 0.6)
    max_angle = pick(rng, [0.25, np.pi, np.pi])
    while len(placements) < count:
        x, y = rng.uniform(-half_side, half_side, 2)
        if all(np.hypot(x - other.x, y - other.y) >= min_distance for other in placements):
            placements.append(Placement(x, y, rng.uniform(-max_angle, max_angle)))
        half_side *= 1.001  # The area grows with each try, so that there is room in the end.
    return placements


def pile(rng: Rng, count: int) -> list[Placement]:
    """Return cards dropped one on another, neatly or carelessly."""
    spread, turn = rng.uniform(0.03, 0.3), pick(rng, [0.1, 0.4, np.pi])
    offsets = rng.normal(0, (spread, spread, turn), (count, 3))
    return [Placement(x, y, angle) for x, y, angle in offsets]


def with_a_sliver(placements: list[Placement], style: DeckStyle, rng: Rng) -> list[Placement]:
    """Return a fan or a row in which one card has slipped nearly out of sight, under the next."""
    i = int(rng.integers(len(placements) - 1))
    cover = placements[i + 1]
    in_view = style.index_right_edge * rng.uniform(0.35, 0.8)
    x, y = cover.position - rotation(cover.angle) @ (in_view, rng.normal(0, 0.01))
    return [*placements[:i], Placement(x, y, cover.angle), *placements[i + 1 :]]


def training_group(style: DeckStyle, rng: Rng) -> list[Placement]:
    """Return a group of cards that is tighter and messier than a careful player would leave."""
    roll = rng.random()
    count = int(rng.integers(3, 8))
    if rng.random() < (_LARGE_PRINT_PILE_SHARE if style.large_print else _PILE_SHARE):
        return pile(rng, count - 2)
    if not style.can_be_fanned and rng.random() < _SPREAD_GROUP_SHARE:
        return row(style, rng, count) if roll < 0.5 else scatter(rng, count)
    if roll >= _MAX_ROW_ROLL:
        if rng.random() < _HEAP_SHARE:
            return scatter(rng, count + 5, min_distance=rng.uniform(0.3, 0.6))
        if rng.random() < _CASCADE_SHARE:
            return cascade(style, rng, count)
        return scatter(rng, count, min_distance=rng.uniform(0.25, 0.95))
    if roll < _MAX_FAN_ROLL:
        extra_cards = 0 if style.large_print else pick(rng, [0, 0, 5])
        line = fan(style, rng, count + extra_cards, min_spacing=rng.uniform(0.6, 1.0))
    else:
        line = row(style, rng, count, min_spacing=0.8)
    return with_a_sliver(line, style, rng) if rng.random() < _SLIVER_SHARE else line


def _place_starter(layout: str, hand: list[Placement], style: DeckStyle, rng: Rng) -> Placement:
    """Return the starter's place beside a hand of four, in one of the `STARTER_LAYOUTS`."""
    side = pick(rng, [-1, 1])
    hand_end = max(side * placement.x for placement in hand)
    if layout == "above":
        x, y = rng.uniform(-hand_end, hand_end), -rng.uniform(1.15, 1.7)
        return Placement(x, y, angle=rng.normal(0, 0.12))
    if layout == "gap":
        hand_spacing = 2 * hand_end / 3
        x = hand_end + max(hand_spacing, style.aspect + 0.1) + rng.uniform(0.45, 1.0)
        return Placement(side * x, rng.normal(0, 0.06), angle=rng.normal(0, 0.06))
    if layout == "crosswise":
        x = hand_end + rng.uniform(1.0, 1.3)
        return Placement(side * x, rng.normal(0, 0.1), angle=np.pi / 2 + rng.normal(0, 0.12))
    bearing, distance = rng.uniform(0, np.pi), rng.uniform(1.4, 2.1)
    return Placement(
        x=(hand_end + distance) * np.cos(bearing),
        y=-distance * np.sin(bearing),
        angle=rng.uniform(-np.pi, np.pi),
        scale=rng.uniform(0.7, 1.1),
        on_pack=True,
        blur=pick(rng, [0, 0, rng.uniform(0.01, 0.05)]),
    )


def five_cards(layout: str, style: DeckStyle, rng: Rng) -> list[Placement]:
    """Return a hand and its starter. In the `STARTER_LAYOUTS` the starter comes first.

    A deck that cannot be read in a fan is laid in a row instead, as its owner would lay it.
    """
    fan_or_row = fan if style.can_be_fanned else row
    if layout == "scatter":
        return scatter(rng, 5)
    if layout == "row":
        return row(style, rng, 5)
    if layout == "fan":
        return fan_or_row(style, rng, 5)
    arrange = pick(rng, [fan_or_row, row])
    hand = arrange(style, rng, 4)
    return [_place_starter(layout, hand, style, rng), *hand]
