"""Drawing the face of one card of a pack."""

from dataclasses import dataclass

import cv2
import numpy as np

from scorer.cards import Card, Rank, Suit
from vision.affine import Array
from vision.training.art import Rng, pick
from vision.training.packs import Blackness, Colour, Lettering, Pack

PROBES = 20  # points on the ink of a rank, and of a suit, that show how much of it is in sight

# Pips as (column, row), each from -1 to 1.
_FOUR = [(x, y) for x in (-1.0, 1.0) for y in (-1.0, 1.0)]
_SIX = [*_FOUR, (-1, 0), (1, 0)]
_EIGHT = _FOUR + [(x, y / 3) for x, y in _FOUR]
PIP_LAYOUTS: dict[int, list[tuple[float, float]]] = {
    1: [(0, 0)],
    2: [(0, -1), (0, 1)],
    3: [(0, -1), (0, 0), (0, 1)],
    4: _FOUR,
    5: [*_FOUR, (0, 0)],
    6: _SIX,
    7: [*_SIX, (0, -0.5)],
    8: [*_SIX, (0, -0.5), (0, 0.5)],
    9: [*_EIGHT, (0, 0)],
    10: [*_EIGHT, (0, -0.66), (0, 0.66)],
}


@dataclass(frozen=True)
class Print:
    """What a card's indices say. Each of `boxes` is x0 y0 x1 y1 in the face's own pixels."""

    card: Card
    mark: int  # a position in MARKS
    beside: bool
    boxes: list[Array]
    probes: Array  # the rank's and then the suit's, in index coordinates


@dataclass(frozen=True)
class Face:
    """Anything flat that lies on the table."""

    picture: Array
    print: Print | None = None


def resized(picture: Array, width: float, height: float) -> Array:
    target = max(1, round(width)), max(1, round(height))
    while picture.shape[0] > 2 * target[1] and picture.shape[1] > 2 * target[0]:
        picture = cv2.pyrDown(picture)
    return cv2.resize(picture, target, interpolation=cv2.INTER_LINEAR)


def stamp(picture: Array, mask: Array, x: float, y: float, ink: Colour) -> None:
    """Print a mask with its middle at (x, y), cut off at the picture's edges."""
    left, top = round(x - mask.shape[1] / 2), round(y - mask.shape[0] / 2)
    area = picture[max(top, 0) : max(top + mask.shape[0], 0)]
    area = area[:, max(left, 0) : max(left + mask.shape[1], 0)]
    cover = mask[max(-top, 0) :, max(-left, 0) :][: area.shape[0], : area.shape[1], None]
    area[:] = area + (np.array(ink, np.float32) - area) * (cover * np.float32(1 / 255))


def _weighted(mask: Array, weight: float) -> Array:
    """Bolder strokes for a positive weight, and thinner ones for a negative."""
    reach = max(1, round(mask.shape[0] * 0.045))
    padded = np.pad(mask, reach)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * reach + 1, 2 * reach + 1))
    changed = cv2.dilate(padded, disc) if weight > 0 else cv2.erode(padded, disc)
    return cv2.addWeighted(padded, 1 - abs(weight), changed, abs(weight), 0)


def _suit_mask(style: Lettering, card: Card) -> Array:
    mask = style.suits[str(card)[1]]
    if not style.hollow or card.suit in (Suit.HEARTS, Suit.DIAMONDS):
        return mask
    side = 2 * max(1, mask.shape[0] // 10) + 1
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))
    return cv2.subtract(mask, cv2.erode(mask, disc, borderValue=(0,)))


def _index_parts(style: Lettering, card: Card, height: float, rng: Rng) -> Array:
    """The ink of the rank and of the suit, as two masks of one size."""
    rank, eight = style.ranks[card.rank - 1], style.ranks[Rank.EIGHT - 1]
    rank_height = height * style.rank_share
    suit_height = height * (1 - style.rank_share - style.gap_share)
    natural = rank.shape[1] / rank.shape[0] * eight.shape[0] / eight.shape[1]
    widening = min(natural, natural**0.5) * (1.1 if natural > 1.6 else 1)
    if card.rank == Rank.TEN:
        widening = style.ten_widening
    rank_width = rank_height * style.rank_aspect * widening * rng.uniform(0.94, 1.06)
    narrowing = rng.uniform(0.8, 1) if card.suit == Suit.DIAMONDS else 1
    first = resized(_weighted(rank, style.weight), rank_width, rank_height)
    second = resized(
        _suit_mask(style, card), suit_height * style.suit_aspect * narrowing, suit_height
    )
    sizes = np.array([first.shape, second.shape])
    if style.beside:
        whole = sizes[:, 0].max(), sizes[:, 1].sum() + round(height * style.gap_share)
    else:
        whole = round(height), sizes[:, 1].max()
    starts = (whole - sizes) // 2
    along = int(style.beside)
    starts[:, along] = 0, whole[along] - sizes[1, along]
    parts = np.zeros((2, *whole), np.uint8)
    for part, ink, (top, left) in zip(parts, (first, second), starts, strict=True):
        part[top : top + ink.shape[0], left : left + ink.shape[1]] = ink
    return parts


def _printed_parts(picture: Array, box: Array) -> Array:
    """The same for an index that is already on a card, parted at its emptiest middle row."""
    x0, y0, x1, y1 = box.round().astype(int)
    lightness = picture[y0:y1, x0:x1].min(axis=2)
    ink = lightness.max() - lightness
    first, last = round(len(ink) * 0.42), round(len(ink) * 0.68)
    gap = first + ink[first:last].sum(axis=1).argmin()
    above = np.arange(len(ink))[:, None] < gap
    return np.stack([ink * above, ink * ~above])


def _probes(parts: Array, index_height: float) -> Array:
    inks = [np.argwhere(part >= part.max() / 2) for part in parts]
    points = np.array([ink[np.linspace(0, len(ink) - 1, PROBES).astype(int)] for ink in inks])
    return np.asarray((points - (np.array(parts.shape[1:]) - 1) / 2)[..., ::-1] / index_height)


def _body(pack: Pack, style: Lettering, card: Card, width: int, height: int) -> Array:
    """The middle of the card, with its own indices wiped off."""
    scale = style.body_scale
    body = resized(pack.deck.picture(str(card)), width * scale, height * scale)
    rows, columns = body.shape[:2]
    paper = np.percentile(body[::7, ::7].reshape(-1, 3), 88, axis=0).tolist()
    face = np.empty((height, width, 3), np.uint8)
    cv2.rectangle(face, (0, 0), (width, height), paper, -1)
    if style.own_pips and card.rank <= Rank.TEN:
        side, across, down = (length * scale for length in style.own_pips)
        pip = resized(_suit_mask(style, card), side * height * 0.85, side * height)
        for x, y in PIP_LAYOUTS[card.rank]:
            middle = width * (0.5 + x * across), height * (0.5 + y * down)
            stamp(face, pip[::-1] if y > 0 else pip, *middle, style.inks[card.suit])
    else:
        for box in pack.deck.boxes[str(card)].values():
            x0, y0, x1, y1 = np.array(box) * (columns, rows, columns, rows) + (-2, -2, 2, 2)
            cv2.rectangle(body, (round(x0), round(y0)), (round(x1), round(y1)), paper, -1)
        cv2.rectangle(body, (0, 0), (columns - 1, rows - 1), paper, max(2, rows // 22))
        if card.suit == Suit.DIAMONDS and style.inks[card.suit][2] > 140:
            body = body[..., ::-1]
        top, left = (height - rows) // 2, (width - columns) // 2
        face[top : top + rows, left : left + columns] = body
    if style.panel:
        inset = round((pack.index_reach + 0.01) * height)
        panel = face[height // 9 : -height // 9, inset:-inset]
        panel[:] = panel * (np.array(style.panel) / 255)
    if style.beside:
        reach = np.array([pack.index_reach + 0.02, style.margin[1] + style.height * 0.7]) * height
        across, down = reach.astype(int)
        face[:down, :across] = face[-down:, -across:] = paper
    if style.border and (card.rank > Rank.TEN or style.panel):
        x, y = (np.array(style.margin) * height * 0.6).round().astype(int).tolist()
        line = (x, y), (width - 1 - x, height - 1 - y), style.inks[Suit.SPADES]
        cv2.rectangle(face, *line, 1 + height // 200)
    return face


def negative(picture: Array) -> Array:
    """Light and dark swapped, and the hues kept."""
    red, green, blue = cv2.split(picture)
    darkest, lightest = cv2.min(cv2.min(red, green), blue), cv2.max(cv2.max(red, green), blue)
    return cv2.merge([plane - darkest + (255 - lightest) for plane in (red, green, blue)])


def _blackened(picture: Array, black: Blackness) -> Array:
    light = negative(picture)
    if black.one_ink:
        light = cv2.merge([cv2.max(cv2.max(light[..., 0], light[..., 1]), light[..., 2])] * 3)
    paper = np.percentile(light[::7, ::7], 15)
    levels = [
        np.interp(range(256), (paper, 235), ends)
        for ends in zip(black.paper, black.ink, strict=True)
    ]
    return cv2.LUT(light, np.column_stack(levels).astype(np.uint8)[None])


def _as_printed(pack: Pack, card: Card, width: int, height: int) -> tuple[Array, Print]:
    corners = pack.deck.boxes[str(card)]
    boxes = {name: np.array(box) * (width, height, width, height) for name, box in corners.items()}
    picture = resized(pack.deck.picture(str(card)), width, height)
    parts = _printed_parts(picture, boxes["tl"])
    probes = _probes(parts, parts.shape[1])
    return picture, Print(card, pack.mark(card), False, list(boxes.values()), probes)


def _relettered(
    pack: Pack, style: Lettering, card: Card, width: int, height: int, rng: Rng
) -> tuple[Array, Print]:
    picture = _body(pack, style, card, width, height)
    index_height = round(style.height * height)
    parts = _index_parts(style, card, index_height, rng)
    mask = parts.max(axis=0)
    x, y = np.array(style.margin) * height + np.array(mask.shape[::-1]) / 2
    middles = [(x, y), (width - x, height - y), (width - x, y), (x, height - y)]
    # A suit beside its rank gets the frame that it would have had below it, about their middle.
    half = np.array([mask.shape[1], index_height]) / 2
    boxes = []
    for middle in middles[: 4 if style.four_corners else 2]:
        upright = middle[1] < height / 2
        stamp(picture, mask if upright else mask[::-1, ::-1], *middle, style.inks[card.suit])
        boxes.append(np.concatenate([middle - half, middle + half]))
    return picture, Print(card, pack.mark(card), style.beside, boxes, _probes(parts, index_height))


def draw_face(pack: Pack, card: Card, height: int, rng: Rng) -> Face:
    width = round(height * pack.aspect)
    if pack.lettering:
        picture, printed = _relettered(pack, pack.lettering, card, width, height, rng)
    else:
        picture, printed = _as_printed(pack, card, width, height)
    return Face(_blackened(picture, pack.black) if pack.black else picture, printed)


def wear(face: Face, rng: Rng) -> None:
    """Scuff the ink, and add creases and stains."""
    height, width = face.picture.shape[:2]
    marks = face.picture.copy()
    for _ in range(rng.integers(4, 30)):
        start = rng.uniform(0, (width, height))
        end = start + rng.normal(0, height * rng.uniform(0.01, 0.2), 2)
        shade = pick(rng, [(240, 238, 230), (240, 238, 230), (170, 150, 120)])
        cv2.line(
            marks, start.astype(int).tolist(), end.astype(int).tolist(), shade, 1 + height // 170
        )
    strength = rng.uniform(0.3, 0.8)
    cv2.addWeighted(face.picture, 1 - strength, marks, strength, 0, face.picture)
