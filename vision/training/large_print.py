"""This module chooses the design of a large-print deck, as sold for casinos and for poor sight.

Each family is labelled as one of the two kinds of index that ordinary decks have: a rank over its
suit, or a rank beside its suit. `large_faces.py` draws the designs. Lengths are in card heights.
"""

from dataclasses import dataclass
from enum import Enum

from scorer.cards import Suit
from vision.training.drawing import Colour
from vision.training.randomness import Rng, pick

# In a fan, a rank that has its suit beside it shows alone. So the patch of such an index goes by
# the rank, which is this share of the patch's height, and this far to the left of its centre.
RANK_SHARE_OF_PATCH = 0.48
RANK_OFFSET_IN_PATCH = 0.22

_PALE_GROUNDS = ((250, 235, 90), (252, 240, 175), (205, 228, 248), (250, 215, 215), (205, 238, 205))


class Family(Enum):
    """These are the ways in which large-print decks lay out a rank and a suit."""

    MAGNUM = "magnum"  # A corner index is up to half as tall as the card.
    BAR_CODE = "bar code"  # A casino's card has a jumbo index, and a bar code.
    CENTRED = "centred"  # One huge rank stands over one huge suit, in the middle of the card.
    SPLIT = "split"  # The rank fills one top corner, and the suit fills the other.
    CASINO = "casino"  # The same a little smaller, with a bar code.

    @property
    def has_suit_beside_rank(self) -> bool:
        return self in (Family.SPLIT, Family.CASINO)


# The share of each family's decks that have a picture or a pip in the middle, if there is room.
_CENTRE_SHARES = {
    Family.MAGNUM: 0.8,
    Family.BAR_CODE: 0.85,
    Family.CENTRED: 0,
    Family.SPLIT: 0.3,
    Family.CASINO: 0.4,
}
_MAX_RANK_WITH_A_CENTRE = 0.3
_BAR_CODE_PLACES = (
    ("sides",), ("sides", "ends"), ("middle",), ("middle", "sides"), ("ends",), ("corners",),
)  # fmt: skip


@dataclass(frozen=True)
class LargePrint:
    """This is what a large-print deck has beyond an ordinary deck's lettering."""

    family: Family
    rank_height: float
    suit_height: float
    gap: float  # between a rank and the suit below it
    spread: float  # A suit beside its rank is next to it at 0, and at the card's far side at 1.
    grounds: dict[Suit, Colour]  # the colour of each suit's paper
    inks: dict[Suit, Colour]
    white_border: float  # the width of the border around a coloured ground
    outlined: bool  # the glyphs have a black outline
    double_ended: bool  # the bottom half repeats the top half, upside down
    suit_first: bool  # a suit beside its rank is on the left
    dividing_line: float  # the thickness of a rule across the middle of the card, or 0
    border_line: bool  # a line runs round the card
    corner_suit_height: float  # of one more suit in a stacked card's top right corner, or 0
    centre_scale: float  # of the ordinary picture or the one pip in the card's middle, or 0
    bar_codes: tuple[str, ...]  # where they are printed
    bar_length: float

    @property
    def patch_height(self) -> float:
        """This is the height of an index's patch."""
        if self.family.has_suit_beside_rank:
            return self.rank_height / RANK_SHARE_OF_PATCH
        return self.rank_height + self.gap + self.suit_height


def _choose_glyph_heights(family: Family, rng: Rng) -> tuple[float, float]:
    """Return the heights of the rank and of the suit."""
    if family.has_suit_beside_rank:
        rank_height = rng.uniform(0.2, 0.4) if family is Family.SPLIT else rng.uniform(0.15, 0.32)
        return rank_height, min(rank_height * rng.uniform(0.55, 1.15), 0.33)
    if family is Family.CENTRED:
        return rng.uniform(0.3, 0.45), rng.uniform(0.24, 0.37)
    if family is Family.BAR_CODE:
        return rng.uniform(0.14, 0.28), rng.uniform(0.1, 0.19)
    return rng.uniform(0.2, 0.37), rng.uniform(0.1, 0.2)


def _choose_colours(
    suit_colours: dict[Suit, Colour], rng: Rng
) -> tuple[dict[Suit, Colour], dict[Suit, Colour]]:
    """Return each suit's ground and ink."""
    red, green, blue = rng.uniform(238, 250) + rng.uniform(-5, 5, 3)
    white = dict.fromkeys(Suit, (red, green, blue))
    roll = rng.random()
    if roll < 0.07:  # The print is white, on the suit's own colour.
        return suit_colours, white
    if roll < 0.09:  # Only the red suits are printed in that way.
        red_suits = (Suit.HEARTS, Suit.DIAMONDS)
        grounds = white | {suit: suit_colours[suit] for suit in red_suits}
        return grounds, suit_colours | {suit: white[suit] for suit in red_suits}
    if roll < 0.14:
        return dict.fromkeys(Suit, pick(rng, _PALE_GROUNDS)), suit_colours
    if roll < 0.17:
        return {suit: pick(rng, _PALE_GROUNDS) for suit in Suit}, suit_colours
    return white, suit_colours


def choose_large_print(family: Family, suit_colours: dict[Suit, Colour], rng: Rng) -> LargePrint:
    """Return a random design of one family."""
    rank_height, suit_height = _choose_glyph_heights(family, rng)
    grounds, inks = _choose_colours(suit_colours, rng)
    has_corner_suit = family in (Family.MAGNUM, Family.BAR_CODE) and rng.random() < 0.4
    has_centre = rng.random() < _CENTRE_SHARES[family] and rank_height < _MAX_RANK_WITH_A_CENTRE
    has_rule = family is not Family.CENTRED and not has_centre and rng.random() < 0.6
    has_bar_code = family in (Family.BAR_CODE, Family.CASINO)
    return LargePrint(
        family=family,
        rank_height=rank_height,
        suit_height=suit_height,
        gap=rng.uniform(0.015, 0.07 if family is Family.CENTRED else 0.04),
        spread=min(1, rng.uniform(0.1, 2.5)),
        grounds=grounds,
        inks=inks,
        white_border=pick(rng, [0, rng.uniform(0.01, 0.025)]),
        outlined=rng.random() < 0.15,
        double_ended=family is not Family.CENTRED and rng.random() < 0.95,
        suit_first=family.has_suit_beside_rank and rng.random() < 0.12,
        dividing_line=rng.uniform(0.004, 0.022) if has_rule else 0,
        border_line=rng.random() < 0.15,
        corner_suit_height=rng.uniform(0.12, 0.24) if has_corner_suit else 0,
        centre_scale=rng.uniform(0.8, 1.3) * (0.55 - rank_height) if has_centre else 0,
        bar_codes=pick(rng, _BAR_CODE_PLACES) if has_bar_code else (),
        bar_length=rng.uniform(0.03, 0.09),
    )
