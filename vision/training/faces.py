"""This module draws the face of one card in a deck's style, and labels its indices.

The *body* of a card is its pips or its picture: everything but the indices. An index is drawn from
two masks of the same size, the first for its rank and the second for its suit.
"""

import cv2
import numpy as np

from scorer.cards import Card, Rank, Suit
from vision.image.affine import Array
from vision.training.deck_styles import BlackPaper, DeckStyle, Lettering
from vision.training.drawing import (
    Colour,
    disc,
    embolden,
    invert_lightness,
    join_side_by_side,
    join_stacked,
    resize,
    stamp,
)
from vision.training.ground_truth import CardLabel, Face, sample_ink_points
from vision.training.large_faces import LargeFaceDrawer
from vision.training.randomness import Rng, pick

# The pips of each number card, as (x, y) from -1 to 1.
_FOUR = [(x, y) for x in (-1.0, 1.0) for y in (-1.0, 1.0)]
_SIX = [*_FOUR, (-1, 0), (1, 0)]
_TWO_COLUMNS_OF_FOUR = _FOUR + [(x, y / 3) for x, y in _FOUR]
PIP_LAYOUTS: dict[int, list[tuple[float, float]]] = {
    1: [(0, 0)],
    2: [(0, -1), (0, 1)],
    3: [(0, -1), (0, 0), (0, 1)],
    4: _FOUR,
    5: [*_FOUR, (0, 0)],
    6: _SIX,
    7: [*_SIX, (0, -0.5)],
    8: [*_SIX, (0, -0.5), (0, 0.5)],
    9: [*_TWO_COLUMNS_OF_FOUR, (0, 0)],
    10: [*_TWO_COLUMNS_OF_FOUR, (0, -0.66), (0, 0.66)],
}

_PIP_NARROWING = 0.92
_GAP_RANGE = (0.42, 0.68)  # where a printed rank may end, as shares of its index's height
_MIN_BLUE_INK = 140  # An ink with more blue than this is a four-colour deck's blue.
_SCUFF_COLOUR, _STAIN_COLOUR = (240, 238, 230), (170, 150, 120)


def _suit_mask(lettering: Lettering, card: Card) -> Array:
    mask = lettering.suit_masks[str(card)[1]]
    if not lettering.hollow_black_suits or card.suit in (Suit.HEARTS, Suit.DIAMONDS):
        return mask
    interior = cv2.erode(mask, disc(max(1, len(mask) // 10)), borderValue=(0,))
    return cv2.subtract(mask, interior)


def _relative_rank_width(lettering: Lettering, rank: Rank) -> float:
    """Return a rank's width over an 8's. Decks squeeze their wide glyphs, so this does too."""
    if rank == Rank.TEN:
        return lettering.ten_widening
    rows, columns = lettering.rank_masks[rank - 1].shape
    eight_rows, eight_columns = lettering.rank_masks[Rank.EIGHT - 1].shape
    natural = columns / rows * eight_rows / eight_columns
    return float(min(natural, natural**lettering.squeeze))


def _draw_index_masks(lettering: Lettering, card: Card, height: int, rng: Rng) -> Array:
    """Return the two masks of a new index."""
    rank_height = height * lettering.rank_share
    rank_width = rank_height * lettering.rank_aspect * _relative_rank_width(lettering, card.rank)
    rank_width *= rng.uniform(0.94, 1.06)
    bold_rank = embolden(lettering.rank_masks[card.rank - 1], lettering.boldness)
    rank = resize(bold_rank, rank_width, rank_height)

    suit_height = height * lettering.suit_share * lettering.suit_scale
    suit_width = suit_height * lettering.suit_aspect
    if card.suit == Suit.DIAMONDS:
        suit_width *= rng.uniform(0.8, 1)
    suit = resize(_suit_mask(lettering, card), suit_width, suit_height)

    if lettering.suit_beside_rank:
        gap = round(height * lettering.gap_share)
        return join_side_by_side(rank, suit, rank.shape[1] + gap + suit.shape[1])
    return join_stacked(rank, suit, height)


def _extract_index_masks(picture: Array, box: Array) -> Array:
    """Return the two masks of an index that is on a card, parted at its emptiest middle row."""
    x0, y0, x1, y1 = box.round().astype(int)
    lightness = picture[y0:y1, x0:x1].min(axis=2)
    ink = lightness.max() - lightness
    first_row, last_row = (round(len(ink) * share) for share in _GAP_RANGE)
    gap_row = first_row + ink[first_row:last_row].sum(axis=1).argmin()
    masks = np.stack([ink, ink])
    masks[0, gap_row:] = 0
    masks[1, :gap_row] = 0
    return masks


def _draw_pips(
    face: Array, lettering: Lettering, card: Card, geometry: tuple[float, float, float]
) -> None:
    height, width = face.shape[:2]
    size, x_offset, y_offset = (length * lettering.body_scale for length in geometry)
    mask = _suit_mask(lettering, card)
    if lettering.engraved_pips:
        inside = cv2.erode(mask, disc(max(1, len(mask) // 12)), borderValue=(0,))
        mask = cv2.subtract(mask, inside // 2)
    pip = resize(mask, size * height * lettering.suit_aspect * _PIP_NARROWING, size * height)
    for column, row in PIP_LAYOUTS[card.rank]:
        x, y = width * (0.5 + column * x_offset), height * (0.5 + row * y_offset)
        stamp(face, pip[::-1] if row > 0 else pip, x, y, lettering.inks[card.suit])


def _wipe_indices(body: Array, boxes: dict[str, list[float]], paper: Colour) -> None:
    """Paint out a card's own indices, and the line round its edge."""
    rows, columns = body.shape[:2]
    for box in boxes.values():
        x0, y0, x1, y1 = np.array(box) * (columns, rows, columns, rows) + (-2, -2, 2, 2)
        cv2.rectangle(body, (round(x0), round(y0)), (round(x1), round(y1)), paper, cv2.FILLED)
    cv2.rectangle(body, (0, 0), (columns - 1, rows - 1), paper, max(2, rows // 22))


def _decorate(
    face: Array, style: DeckStyle, lettering: Lettering, card: Card, paper: Colour
) -> None:
    """Add any tinted panel and border, and clear the corners for a wide index."""
    height, width = face.shape[:2]
    if lettering.panel_tint:
        inset = round((style.index_right_edge + 0.01) * height)
        panel = face[height // 9 : -height // 9, inset:-inset]
        panel[:] = panel * (np.array(lettering.panel_tint) / 255)
    if lettering.suit_beside_rank:
        columns = int((style.index_right_edge + 0.02) * height)
        rows = int((lettering.margin[1] + lettering.index_height * 0.7) * height)
        face[:rows, :columns] = face[-rows:, -columns:] = paper
    if lettering.border and (card.rank > Rank.TEN or lettering.panel_tint):
        x, y = (np.array(lettering.margin) * height * 0.6).round().astype(int).tolist()
        far_corner = width - 1 - x, height - 1 - y
        cv2.rectangle(face, (x, y), far_corner, lettering.inks[Suit.SPADES], 1 + height // 200)


def _draw_body(
    style: DeckStyle, lettering: Lettering, card: Card, width: int, height: int
) -> Array:
    """Return a card's face without any indices."""
    scale = lettering.body_scale
    body = resize(style.deck.picture(str(card)), width * scale, height * scale)
    paper = np.percentile(body[::7, ::7].reshape(-1, 3), 88, axis=0).tolist()
    face = np.empty((height, width, 3), np.uint8)
    cv2.rectangle(face, (0, 0), (width, height), paper, cv2.FILLED)
    if lettering.pip_geometry and card.rank <= Rank.TEN:
        _draw_pips(face, lettering, card, lettering.pip_geometry)
    else:
        _wipe_indices(body, style.deck.boxes[str(card)], paper)
        _, _, blue = lettering.inks[card.suit]
        if card.suit == Suit.DIAMONDS and blue > _MIN_BLUE_INK:
            body = body[..., ::-1]  # Swapping the channels turns red pips blue.
        rows, columns = body.shape[:2]
        top, left = (height - rows) // 2, (width - columns) // 2
        face[top : top + rows, left : left + columns] = body
    _decorate(face, style, lettering, card, paper)
    return face


def _draw_relettered(
    style: DeckStyle, lettering: Lettering, card: Card, width: int, height: int, rng: Rng
) -> Face:
    picture = _draw_body(style, lettering, card, width, height)
    index_height = round(lettering.index_height * height)
    masks = _draw_index_masks(lettering, card, index_height, rng)
    mask = masks.max(axis=0)
    x, y = np.array(lettering.margin) * height + np.array(mask.shape[::-1]) / 2
    centres = [(x, y), (width - x, height - y), (width - x, y), (x, height - y)]
    # An index with its suit beside its rank gets as tall a patch as one with its suit below.
    half_size = np.array([mask.shape[1], index_height]) / 2
    boxes = []
    for centre in centres[: lettering.corners]:
        is_upright = centre[1] < height / 2
        stamp(picture, mask if is_upright else mask[::-1, ::-1], *centre, lettering.inks[card.suit])
        boxes.append(np.concatenate([centre - half_size, centre + half_size]))
    points = sample_ink_points(masks, index_height)
    glyph = style.glyph_class(card)
    return Face(picture, CardLabel(card, glyph, lettering.suit_beside_rank, boxes, points))


def _draw_as_printed(style: DeckStyle, card: Card, width: int, height: int) -> Face:
    picture = resize(style.deck.picture(str(card)), width, height)
    boxes = {
        corner: np.array(box) * (width, height, width, height)
        for corner, box in style.deck.boxes[str(card)].items()
    }
    masks = _extract_index_masks(picture, boxes["tl"])
    label = CardLabel(
        card=card,
        glyph=style.glyph_class(card),
        suit_beside_rank=False,
        boxes=list(boxes.values()),
        ink_points=sample_ink_points(masks, index_height=masks.shape[1]),
    )
    return Face(picture, label)


def _recolour_as_black(picture: Array, colours: BlackPaper, suit: Suit) -> Array:
    inverted = invert_lightness(picture)
    paper_level, ink_level = np.percentile(inverted[::7, ::7].min(axis=2), 15), 235
    ink = colours.ink
    if colours.red_ink:  # All of a card is then printed in one ink.
        lightest = inverted.max(axis=2)
        inverted = cv2.merge([lightest, lightest, lightest])
        ink = colours.red_ink if suit in (Suit.HEARTS, Suit.DIAMONDS) else ink
    tone_curves = [
        np.interp(range(256), (paper_level, ink_level), new_levels)
        for new_levels in zip(colours.paper, ink, strict=True)
    ]
    return cv2.LUT(inverted, np.column_stack(tone_curves).astype(np.uint8)[None])


def draw_face(style: DeckStyle, card: Card, height: int, rng: Rng) -> Face:
    """Return the labelled face of a card, `height` pixels tall."""
    width = round(height * style.aspect)
    if not style.lettering:
        face = _draw_as_printed(style, card, width, height)
    elif style.large_print:
        face = LargeFaceDrawer(style, style.lettering, style.large_print, card, height).draw(rng)
    else:
        face = _draw_relettered(style, style.lettering, card, width, height, rng)
    if style.black_paper:
        return Face(_recolour_as_black(face.picture, style.black_paper, card.suit), face.label)
    return face


def add_wear(face: Face, rng: Rng) -> None:
    """Scuff a face's ink, and add creases and stains."""
    height, width = face.picture.shape[:2]
    thickness = 1 + height // 170
    scratched = face.picture.copy()
    for _ in range(rng.integers(4, 30)):
        start = rng.uniform(0, (width, height))
        end = start + rng.normal(0, height * rng.uniform(0.01, 0.2), 2)
        colour = pick(rng, [_SCUFF_COLOUR, _SCUFF_COLOUR, _STAIN_COLOUR])
        cv2.line(scratched, start.astype(int).tolist(), end.astype(int).tolist(), colour, thickness)
    strength = rng.uniform(0.3, 0.8)
    cv2.addWeighted(face.picture, 1 - strength, scratched, strength, 0, face.picture)
