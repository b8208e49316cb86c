"""This module draws the face of a large-print card, to a design from `large_print.py`."""

import cv2
import numpy as np

from scorer.cards import Card, Rank
from vision.image.affine import Array
from vision.training.deck_styles import DeckStyle, Lettering
from vision.training.drawing import disc, embolden, join_side_by_side, join_stacked, resize, stamp
from vision.training.ground_truth import CardLabel, Face, sample_ink_points
from vision.training.large_print import RANK_OFFSET_IN_PATCH, Family, LargePrint
from vision.training.randomness import Rng

_BLACK, _WHITE = (20, 20, 22), (245, 245, 245)
# A rank is narrowed if it would take more than this share of the card's width.
_MAX_RANK_WIDTH = {
    Family.MAGNUM: 0.46,
    Family.BAR_CODE: 0.36,
    Family.CENTRED: 0.8,
    Family.SPLIT: 0.48,
    Family.CASINO: 0.42,
}
_MAX_CORNER_SUIT_WIDTH = 0.4  # as a share of the card's width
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
        self._draw_bar_codes(rng)
        if self._design.corner_suit_height:
            suit = self._suit_mask(self._design.corner_suit_height)
            x = self._width - self._margin_x - suit.shape[1] / 2
            self._print_at_both_ends(suit, x, self._margin_y + len(suit) / 2)
        if self._design.family.has_suit_beside_rank:
            return Face(self._picture, self._draw_indices_side_by_side())
        return Face(self._picture, self._draw_stacked_indices())

    def _draw_ground(self) -> None:
        border = round(self._design.white_border * self._height)
        far_corner = self._width - 1 - border, self._height - 1 - border
        ground = self._design.grounds[self._card.suit]
        cv2.rectangle(self._picture, (border, border), far_corner, ground, cv2.FILLED)
        if self._design.dividing_line:
            left, y = round(self._margin_x), self._height // 2
            thickness = 1 + int(self._design.dividing_line * self._height)
            cv2.line(self._picture, (left, y), (self._width - left, y), self._ink, thickness)
        if self._design.border_line:
            x, y = round(self._margin_x / 2), round(self._margin_y / 2)
            far_corner = self._width - 1 - x, self._height - 1 - y
            cv2.rectangle(self._picture, (x, y), far_corner, self._ink, 1 + self._height // 200)

    def _draw_centre(self) -> None:
        """Draw a small copy of the ordinary card's picture, or one pip on a number card."""
        scale = self._design.centre_scale
        if self._card.rank <= Rank.TEN and not self._design.bar_codes:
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

    def _draw_bar_codes(self, rng: Rng) -> None:
        """Draw pairs of strips of bars, in the places that the design names."""
        bars = np.where(rng.random((_BAR_CODE_BITS, 1)) < 0.5, 255, 0).astype(np.uint8)
        width, height, thickness = self._width, self._height, self._design.bar_length * self._height
        is_beside = self._design.family.has_suit_beside_rank
        # Each place has the centre of a strip, its length, and whether it runs across the card.
        places = {
            "sides": (thickness * 0.6, height * (0.5 if is_beside else 0.7), height * 0.3, False),
            "ends": (width * (0.5 if is_beside else 0.65), self._margin_y / 4, width * 0.55, True),
            "middle": (width / 2, (height - thickness) / 2, width * 0.8, True),
            "corners": (width * 0.72, height * 0.4, width * 0.4, True),
        }
        for place in self._design.bar_codes:
            x, y, length, is_across = places[place]
            size = max(1, round(thickness)), round(length)
            strip = cv2.resize(bars, size, interpolation=cv2.INTER_NEAREST)
            strip = strip.T if is_across else strip
            stamp(self._picture, strip, x, y, _BLACK)
            stamp(self._picture, strip[::-1, ::-1], width - x, height - y, _BLACK)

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

    def _draw_stacked_indices(self) -> CardLabel:
        rank, suit = self._rank_mask(), self._suit_mask(self._design.suit_height)
        masks = join_stacked(rank, suit, round(self._design.patch_height * self._height))
        _, rows, columns = masks.shape
        if self._design.family is Family.CENTRED:
            # A centre just above the card's own marks the index as upright.
            x, y = self._width / 2, self._height / 2 - 1
        else:
            x, y = self._margin_x + columns / 2, self._margin_y + rows / 2
        return self._draw_indices(masks, x, y, patch_offset=0)

    def _draw_indices_side_by_side(self) -> CardLabel:
        rank, suit = self._rank_mask(), self._suit_mask(self._design.suit_height)
        narrowest, widest = rank.shape[1] + suit.shape[1], self._width - 2 * self._margin_x
        columns = round(narrowest + self._design.spread * max(0, widest - narrowest))
        to_rank = (rank.shape[1] - columns) / 2
        if self._design.suit_first:
            masks, to_rank = join_side_by_side(suit, rank, columns)[::-1], -to_rank
        else:
            masks = join_side_by_side(rank, suit, columns)
        x, y = self._margin_x + columns / 2, self._margin_y + masks.shape[1] / 2
        to_patch = to_rank + RANK_OFFSET_IN_PATCH * self._design.patch_height * self._height
        return self._draw_indices(masks, x, y, to_patch)

    def _draw_indices(self, masks: Array, x: float, y: float, patch_offset: float) -> CardLabel:
        """Print an index at (x, y), and label it with a patch whose centre is to the right."""
        centres = self._print_at_both_ends(masks.max(axis=0), x, y)
        height = self._design.patch_height * self._height
        half_size = np.array([masks.shape[2], height]) / 2
        centres = [
            centre + np.array([patch_offset * (-1) ** i, 0]) for i, centre in enumerate(centres)
        ]
        return CardLabel(
            card=self._card,
            glyph=self._style.glyph_class(self._card),
            suit_beside_rank=self._design.family.has_suit_beside_rank,
            boxes=[np.concatenate([centre - half_size, centre + half_size]) for centre in centres],
            ink_points=sample_ink_points(masks, height) - (patch_offset / height, 0),
            large_print=True,
        )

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
