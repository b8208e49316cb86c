"""The photo as a count shows it: cut down to its cards, each of which can be lit by itself."""

from collections.abc import Sequence
from dataclasses import dataclass

from vision import SeenCard
from webapp.page.photo_labels import Box, Label, place_labels

_MARGIN = 0.04  # as a share of the long side in view
_MIN_SIDE_SHARE = 0.4  # The photo is a small copy, so it is enlarged no further than to this share.

Outline = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Spot:
    """This is what shows of one card: its outline, less those of the cards that lie over it."""

    seen: SeenCard
    outline: Outline
    covers: list[Outline]


@dataclass(frozen=True)
class PhotoScene:
    view_box: tuple[int, int, int, int]  # left, top, width and height
    spots: list[Spot]
    labels: list[Label]


def _outline(seen: SeenCard) -> Outline:
    left, top, right, bottom = seen.box
    return seen.outline or ((left, top), (right, top), (right, bottom), (left, bottom))


def _lies_over(upper: SeenCard, lower: SeenCard) -> bool:
    """An index that was read is in view, so its card is above any whose outline holds it."""
    x, y = (upper.box[0] + upper.box[2]) / 2, (upper.box[1] + upper.box[3]) / 2
    corners = _outline(lower)
    sides = zip(corners, (*corners[1:], corners[0]), strict=True)
    return len({(x1 - x0) * (y - y0) > (y1 - y0) * (x - x0) for (x0, y0), (x1, y1) in sides}) == 1


def _covers(seen: SeenCard, cards: Sequence[SeenCard]) -> list[Outline]:
    """In a fan only neighbours may overlap at an index, so what covers a cover is above too."""
    above = [seen]
    for lower in above:
        above += [c for c in cards if c not in above and _lies_over(c, lower)]
    return [_outline(other) for other in above[1:] if not _lies_over(seen, other)]


def _bounds(boxes: Sequence[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def photo_scene(cards: Sequence[SeenCard], width: int, height: int, is_whole: bool) -> PhotoScene:
    """Lay a photo out. It `is_whole` where a card may be missing, and so be anywhere in it."""
    cards = [seen for seen in cards if any(seen.box)]
    spots = [Spot(seen, _outline(seen), _covers(seen, cards)) for seen in cards]
    if is_whole or not cards:
        return PhotoScene((0, 0, width, height), spots, place_labels(cards, width, height))
    corners: list[Box] = [(x, y, x, y) for spot in spots for x, y in spot.outline]
    left, top, right, bottom = _bounds(corners)
    side = max(right - left, bottom - top, _MIN_SIDE_SHARE * max(width, height))
    labels = place_labels(cards, width, height, side)
    left, top, right, bottom = _bounds([*corners, *(label.box for label in labels)])
    margin = _MARGIN * side
    across = max(margin, (side - (right - left)) / 2)
    left, top = max(0, round(left - across)), max(0, round(top - margin))
    right, bottom = min(width, round(right + across)), min(height, round(bottom + margin))
    return PhotoScene((left, top, max(1, right - left), max(1, bottom - top)), spots, labels)
