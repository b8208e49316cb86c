"""This module draws the face of a large-print card, to a design from `large_print.py`."""

import cv2
import numpy as np

from scorer.cards import Card, Rank
from vision.affine import Array
from vision.training.deck_styles import DeckStyle, Lettering
from vision.training.drawing import disc, embolden, join_side_by_side, join_stacked, resize, stamp
from vision.training.ground_truth import CardLabel, Face, sample_ink_points
from vision.training.large_print import SPLIT_INDEX_WIDTH, Family, LargePrint
from vision.training.randomness import Rng

_BLACK, _WHITE = (20, 20, 22), (245, 245, 245)
# A rank is narrowed if it would take more than this share of the card's width.
_MAX_RANK_WIDTH = {
    Family.MAGNUM: 0.46,
    Family.BAR_CODE: 0.3,
    Family.CENTRED: 0.8,
    Family.SPLIT: 0.46,
}
_MAX_CORNER_SUIT_WIDTH = 0.38  # as a share of the card's width
_BAR_CODE_BITS = 28


class LargeFaceDrawer:
    """This draws one card. Its lengths are in pixels."""

    def __init__(
        self, style: DeckStyle, lettering: Lettering, design: LargePrint, card: Card, height: int
    ) -> None:
        self._style, self._lettering, self._design, self._card = style, lettering, design, card
        self._height, self._width = height, round(height * style.aspect)
        self._margin_x, self._margin_y = np.array(lettering.margin) * height
        self._ink = design.inks[card.suit]
        self._picture = np.full((height, self._width, 3), _WHITE, np.uint8)

    def draw(self, rng: Rng) -> Face:
        """Return the finished face with its label."""
        self._draw_ground()
        if self._design.centre_scale:
            self._draw_centre()
        if self._design.family is Family.BAR_CODE:
            self._draw_bar_code(rng)
        if self._design.corner_suit_height:
            suit = self._suit_mask(self._design.corner_suit_height)
            x = self._width - self._margin_x - suit.shape[1] / 2
            self._print_at_both_ends(suit, x, self._margin_y + len(suit) / 2)
        return Face(self._picture, self._draw_indices())

    def _draw_ground(self) -> None:
        border = round(self._design.white_border * self._height)
        far_corner = self._width - 1 - border, self._height - 1 - border
        ground = self._design.grounds[self._card.suit]
        cv2.rectangle(self._picture, (border, border), far_corner, ground, cv2.FILLED)
        if self._design.dividing_line:
            left, y = round(self._margin_x), self._height // 2
            thickness = 1 + self._height // 130
            cv2.line(self._picture, (left, y), (self._width - left, y), self._ink, thickness)

    def _draw_centre(self) -> None:
        """Draw a small copy of the ordinary card's picture, or one pip on a number card."""
        scale = self._design.centre_scale
        if self._card.rank <= Rank.TEN and self._design.family is not Family.BAR_CODE:
            pip = self._suit_mask(scale / 2)
            stamp(self._picture, pip, self._width / 2, self._height / 2, self._ink)
            return
        ordinary = self._style.deck.picture(str(self._card))
        rows, columns = ordinary.shape[:2]
        without_indices = ordinary[rows // 14 : -rows // 14, columns // 5 : -columns // 5]
        centre = resize(without_indices, self._width * scale * 0.85, self._height * scale)
        rows, columns = centre.shape[:2]
        top, left = (self._height - rows) // 2, (self._width - columns) // 2
        self._picture[top : top + rows, left : left + columns] = centre

    def _draw_bar_code(self, rng: Rng) -> None:
        """Draw a strip of bars along the long edges, clear of the indices."""
        bars = np.where(rng.random((_BAR_CODE_BITS, 1)) < 0.5, 255, 0).astype(np.uint8)
        size = round(self._height * rng.uniform(0.03, 0.08)), round(self._height * 0.4)
        strip = cv2.resize(bars, size, interpolation=cv2.INTER_NEAREST)
        x, y = self._margin_x / 2 + size[0] / 2, self._height * 0.72
        stamp(self._picture, strip, x, y, _BLACK)
        stamp(self._picture, strip[::-1], self._width - x, self._height - y, _BLACK)

    def _rank_mask(self) -> Array:
        glyph = self._lettering.rank_masks[self._card.rank - 1]
        eight = self._lettering.rank_masks[Rank.EIGHT - 1]
        height = self._design.rank_height * self._height
        width_over_eights = (glyph.shape[1] / len(glyph)) / (eight.shape[1] / len(eight))
        width = height * self._lettering.rank_aspect * width_over_eights**0.75
        max_width = _MAX_RANK_WIDTH[self._design.family] * self._width
        return resize(embolden(glyph, self._lettering.boldness), min(width, max_width), height)

    def _suit_mask(self, card_heights: float) -> Array:
        height = card_heights * self._height
        width = height * self._lettering.suit_aspect
        if self._design.family is not Family.CENTRED:
            width = min(width, _MAX_CORNER_SUIT_WIDTH * self._width)
        return resize(self._lettering.suit_masks[str(self._card)[1]], width, height)

    def _index_masks(self) -> Array:
        """Return the rank and the suit, each in its place on a mask of the whole index."""
        rank, suit = self._rank_mask(), self._suit_mask(self._design.suit_height)
        if self._design.family is Family.SPLIT:
            width = round(self._width - 2 * self._margin_x)
            if self._design.suit_first:
                return join_side_by_side(suit, rank, width)[::-1]
            return join_side_by_side(rank, suit, width)
        return join_stacked(rank, suit, round(self._design.stacked_height * self._height))

    def _draw_indices(self) -> CardLabel:
        """Draw the index at one end or at both, and return what it says and where it is."""
        masks = self._index_masks()
        _, rows, columns = masks.shape
        if self._design.family is Family.CENTRED:
            # A centre just above the card's own marks the index as upright.
            x, y = self._width / 2, self._height / 2 - 1
        else:
            x, y = self._margin_x + columns / 2, self._margin_y + rows / 2
        centres = self._print_at_both_ends(masks.max(axis=0), x, y)

        is_split = self._design.family is Family.SPLIT
        index_height = columns / SPLIT_INDEX_WIDTH if is_split else rows
        half_size = np.array([columns, index_height]) / 2
        boxes = [np.concatenate([centre - half_size, centre + half_size]) for centre in centres]
        glyph = self._style.glyph_class(self._card)
        points = sample_ink_points(masks, index_height)
        return CardLabel(self._card, glyph, is_split, boxes, points, large_print=True)

    def _print_at_both_ends(self, mask: Array, x: float, y: float) -> list[Array]:
        """Print a mask, and its upside-down twin if the deck has one. Return their centres."""
        copies = [(mask, (x, y))]
        if self._design.double_ended:
            copies.append((mask[::-1, ::-1], (self._width - x, self._height - y)))
        for copy, centre in copies:
            if self._design.outlined:
                radius = 1 + self._height // 150
                outline = cv2.dilate(np.pad(copy, radius), disc(radius))
                stamp(self._picture, outline, *centre, _BLACK)
            stamp(self._picture, copy, *centre, self._ink)
        return [np.array(centre) for _, centre in copies]
