"""Card faces: a deck as it is printed, or re-lettered into one that nobody has printed yet."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from scorer.cards import Card, Rank, Suit
from vision.frames import Array
from vision.training.art import Art, Deck, Rng, pick

Colour = tuple[float, float, float]

# Pips as (column, row), each from -1 to 1.
_FOUR = [(x, y) for x in (-1.0, 1.0) for y in (-1.0, 1.0)]
_SIX = [*_FOUR, (-1, 0), (1, 0)]
_EIGHT = _FOUR + [(x, y / 3) for x, y in _FOUR]
_PIPS: dict[int, list[tuple[float, float]]] = {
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
class Face:
    """Anything flat that lies on the table. `indices` holds x0 y0 x1 y1 in its own pixels."""

    picture: Array
    card: Card | None = None
    indices: list[Array] = field(default_factory=list)


@dataclass(frozen=True)
class Lettering:
    """A made-up deck's style. Lengths are fractions of the card's height."""

    ranks: dict[str, Array]
    suits: dict[str, Array]
    inks: dict[Suit, Colour]
    height: float
    rank_share: float
    gap_share: float
    rank_aspect: float
    ten_widening: float
    suit_aspect: float
    weight: float
    margin: tuple[float, float]
    four_corners: bool
    body_scale: float
    own_pips: tuple[float, float, float] | None  # size, and reach across and down
    panel: Colour | None


@dataclass(frozen=True)
class Pack:
    deck: Deck
    aspect: float
    lettering: Lettering | None

    @property
    def index_height(self) -> float:
        if self.lettering:
            return self.lettering.height
        _, top, _, foot = self.deck.boxes["5H"]["tl"]
        return foot - top

    @property
    def index_reach(self) -> float:
        """How far from the card's left edge the index ends."""
        if style := self.lettering:
            return style.margin[0] + style.height * style.rank_share * style.rank_aspect * 1.15
        return self.deck.boxes["5H"]["tl"][2] * self.aspect


def _inks(rng: Rng) -> dict[Suit, Colour]:
    grey = rng.uniform(0, 55)
    black = (grey + rng.uniform(0, 12), grey + rng.uniform(0, 8), grey + rng.uniform(0, 22))
    green = rng.uniform(0, 65)
    red = (rng.uniform(150, 250), green, max(0, green + rng.uniform(-20, 35)))
    inks = {Suit.CLUBS: black, Suit.SPADES: black, Suit.HEARTS: red, Suit.DIAMONDS: red}
    if rng.random() < 0.09:
        blue = (rng.uniform(0, 40), rng.uniform(40, 130), rng.uniform(150, 240))
        inks[Suit.CLUBS] = (rng.uniform(0, 40), rng.uniform(100, 170), rng.uniform(20, 90))
        inks[Suit.DIAMONDS] = blue if rng.random() < 0.8 else (235, rng.uniform(110, 160), 20)
    return inks


def random_pack(art: Art, rng: Rng, relettered_share: float = 0.65) -> Pack:
    photographed = [deck for deck in art.decks if deck.photographed]
    deck = pick(rng, photographed if photographed and rng.random() < 0.3 else art.decks)
    aspect = rng.uniform(0.63, 0.73)
    if rng.random() >= relettered_share:
        return Pack(deck, aspect, None)
    jumbo = rng.random() < 0.16
    height = rng.uniform(0.26, 0.4) if jumbo else rng.uniform(0.15, 0.25)
    body_scale = rng.uniform(0.48, 0.62) if jumbo else rng.uniform(0.86, 1.0)
    pips = (rng.uniform(0.13, 0.21), rng.uniform(0.17, 0.23), rng.uniform(0.27, 0.34))
    from_font = art.font_ranks and rng.random() < 0.5
    lettering = Lettering(
        ranks=pick(rng, art.font_ranks if from_font else art.cut_ranks),
        suits=pick(rng, art.suits),
        inks=_inks(rng),
        height=height,
        rank_share=rng.uniform(0.46, 0.6),
        gap_share=rng.uniform(0.03, 0.13),
        rank_aspect=rng.uniform(0.45, 0.82),
        ten_widening=rng.uniform(1.0, 1.55),
        suit_aspect=rng.uniform(0.72, 1.05),
        weight=rng.uniform(-0.35, 0.8),
        margin=(rng.uniform(0.012, 0.05), rng.uniform(0.025, 0.07)),
        four_corners=not jumbo and rng.random() < 0.35,
        body_scale=body_scale,
        own_pips=pips if rng.random() < 0.55 else None,
        panel=pick(rng, [(250, 240, 190), (215, 232, 245)]) if rng.random() < 0.1 else None,
    )
    return Pack(deck, aspect, lettering)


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


def _index_mask(style: Lettering, card: Card, height: float, rng: Rng) -> Array:
    rank, suit = str(card)[0], str(card)[1]
    rank_height = height * style.rank_share
    suit_height = height * (1 - style.rank_share - style.gap_share)
    natural = style.ranks[rank].shape[1] / style.ranks[rank].shape[0]
    digit = style.ranks["8"].shape[1] / style.ranks["8"].shape[0]
    widening = style.ten_widening if rank == "T" else (natural / digit) ** 0.5
    rank_width = rank_height * style.rank_aspect * widening * rng.uniform(0.94, 1.06)
    suit_width = suit_height * style.suit_aspect * (rng.uniform(0.8, 1) if suit == "D" else 1)
    upper = resized(_weighted(style.ranks[rank], style.weight), rank_width, rank_height)
    lower = resized(style.suits[suit], suit_width, suit_height)
    mask = np.zeros((round(height), max(upper.shape[1], lower.shape[1])), np.uint8)
    for part, top in ((upper, 0), (lower, mask.shape[0] - lower.shape[0])):
        left = (mask.shape[1] - part.shape[1]) // 2
        mask[top : top + part.shape[0], left : left + part.shape[1]] = part
    return mask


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
        pip = resized(style.suits[str(card)[1]], side * height * 0.85, side * height)
        for x, y in _PIPS[card.rank]:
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
    return face


def draw_face(pack: Pack, card: Card, height: int, rng: Rng) -> Face:
    width, style = round(height * pack.aspect), pack.lettering
    if style is None:
        boxes = pack.deck.boxes[str(card)].values()
        picture = resized(pack.deck.picture(str(card)), width, height)
        return Face(picture, card, [np.array(b) * (width, height, width, height) for b in boxes])
    picture = _body(pack, style, card, width, height)
    mask = _index_mask(style, card, style.height * height, rng)
    half = np.array(mask.shape[::-1]) / 2
    x, y = np.array(style.margin) * height + half
    middles = [(x, y), (width - x, height - y), (width - x, y), (x, height - y)]
    indices = []
    for middle in middles[: 4 if style.four_corners else 2]:
        upright = middle[1] < height / 2
        stamp(picture, mask if upright else mask[::-1, ::-1], *middle, style.inks[card.suit])
        indices.append(np.concatenate([middle - half, middle + half]))
    return Face(picture, card, indices)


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
