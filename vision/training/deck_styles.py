"""This module invents the deck for a scene: one from the art, or one re-lettered in a new style.

Re-lettering replaces a deck's indices with other glyphs in other proportions. It turns a few dozen
real decks into endless ones, so that the networks cannot learn any of them by heart.
"""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from scorer.cards import RANK_LETTERS, Card, Suit
from vision.image.affine import Array
from vision.rank_glyphs import ALPHABETS, CYRILLIC_DE, RANK_GLYPHS, UNKNOWN_GLYPH
from vision.training.art import Art, Deck, GlyphSet, can_print, render_text
from vision.training.drawing import Colour, join_side_by_side, reshape, resize
from vision.training.large_print import Family, LargePrint, choose_large_print
from vision.training.randomness import Rng, pick
from vision.training.suit_shapes import draw_suits

# An alphabet is what a deck prints for each rank, from the ace to the king.
Alphabet = tuple[str, ...]

ENGLISH = ALPHABETS["English"]
# These are taught as glyphs that mean no rank. The benchmark uses others, which are never taught.
UNKNOWN_GLYPHS = (
    *"CFLMPSUWXZCFLMPSUWXZabdefhkmnrtyΓΘΛΞΠΨΩБИЛЦЧШЭЮЯ#%@$§£€+*=",
    *"ßßδδθφξ∂§",  # These are much like an 8 or a 6.
    "11", "12", "13", "Cv", "As", "Re", "Ob", "Jr",
)  # fmt: skip

# The share of training decks that are large print, and the families, the commoner ones repeated.
_LARGE_PRINT_SHARE = 0.3
_LARGE_PRINT_FAMILIES = (
    *[Family.SPLIT] * 5,
    *[Family.CASINO] * 3,
    *[Family.MAGNUM] * 2,
    *[Family.BAR_CODE] * 2,
    Family.CENTRED,
)
# The shares of the other training decks that have each feature.
_FOREIGN_SHARE = 0.25
_FOREIGN_ALPHABETS = (
    "French",
    "French",
    "German",
    "Dutch",
    "Swedish",
    "Swedish",
    "Russian",
    "Russian",
)
_UNKNOWN_ALPHABET_SHARE = 0.055
_BLACK_SHARE = 0.11
_SUIT_BESIDE_RANK_SHARE = 0.15
_NO_INDEX_SHARE = 0.07
_RELETTERED_SHARE = 0.6  # of the decks that do not have to be re-lettered
_TRIANGULAR_DE_SHARE = 0.35  # of Russian decks

# The shares of letterings that have each feature.
_DRAWN_SUITS_SHARE = 0.55
_SMALL_SUIT_SHARE = 0.3
_RESHAPED_RANKS_SHARE = 0.4
_FOUR_COLOUR_SHARE = 0.09
_LARGE_PRINT_FOUR_COLOUR_SHARE = 0.3
_PHOTOGRAPHED_ONLY_SHARE = 0.3  # This share of decks is picked from the photographed ones alone.
_WIDEST_RANK = 1.15  # as a multiple of an 8's width
_WIDEST_LARGE_RANK = 0.42  # as a share of the card's width
_WHITE, _SILVER, _GOLD = (250, 250, 250), (185, 188, 195), (225, 190, 110)
_BRONZE = (190, 135, 60)
_PANEL_TINTS = ((250, 240, 190), (215, 232, 245))


@dataclass(frozen=True)
class Lettering:
    """This is how a re-lettered deck is printed. Lengths are in card heights."""

    alphabet: Alphabet
    rank_masks: list[Array]  # the ink of each glyph in the alphabet
    suit_masks: GlyphSet
    inks: dict[Suit, Colour]
    index_height: float
    rank_share: float  # of the index's height
    gap_share: float  # between the rank and the suit, which has the rest of the height
    rank_aspect: float  # an 8's width over its height
    ten_widening: float  # a 10's width over an 8's
    squeeze: float  # A glyph's width over an 8's is raised to this power, if it is the wider.
    suit_scale: float  # Below 1, the suit does not fill its share of the height.
    suit_aspect: float
    boldness: float  # from -1 to 1
    margin: tuple[float, float]  # from the card's left and top edges to the index
    corners: int  # how many have an index: 2 or 4, or none on an old-fashioned deck
    suit_beside_rank: bool
    hollow_black_suits: bool  # Clubs and spades are outlines.
    engraved_pips: bool  # A pip has a pattern inside it.
    border: bool  # A line runs round the card, outside its indices.
    body_scale: float  # of the picture or pips in the card's middle
    # If the pips are drawn anew, these are their size and their x and y offsets from the centre.
    pip_geometry: tuple[float, float, float] | None
    panel_tint: Colour | None  # of a rectangle behind the pips

    @property
    def suit_share(self) -> float:
        return 1 - self.rank_share - self.gap_share


@dataclass(frozen=True)
class BlackPaper:
    """These are the colours of a deck that is printed in light ink on black."""

    paper: Colour
    ink: Colour  # what black ink becomes
    red_ink: Colour | None  # what red ink becomes, if it does not stay red


@dataclass(frozen=True)
class DeckStyle:
    """This is everything about how a scene's cards look. Lengths are in card heights."""

    deck: Deck
    aspect: float  # a card's width
    lettering: Lettering | None  # With None, the deck keeps its own indices.
    black_paper: BlackPaper | None = None
    large_print: LargePrint | None = None  # This takes its glyphs and margins from `lettering`.

    @property
    def alphabet(self) -> Alphabet:
        return self.lettering.alphabet if self.lettering else ENGLISH

    def glyph_class(self, card: Card) -> int:
        """Return the position in `RANK_GLYPHS` of the glyph that a card bears."""
        glyph = self.alphabet[card.rank - 1]
        return RANK_GLYPHS.index(glyph if glyph in RANK_GLYPHS else UNKNOWN_GLYPH)

    @property
    def can_be_fanned(self) -> bool:
        """This is true when a card's left side shows both its rank and its suit."""
        if self.large_print:
            return self.large_print.double_ended
        return not self.lettering or self.lettering.corners > 0

    @property
    def index_height(self) -> float:
        """This is the height of an index's patch."""
        if not self.lettering:
            _, top, _, bottom = self.deck.boxes["5H"]["tl"]
            return bottom - top
        return self.large_print.patch_height if self.large_print else self.lettering.index_height

    @property
    def index_right_edge(self) -> float:
        """This is how far from the card's left edge its index ends, or a large-print rank does."""
        lettering = self.lettering
        if not lettering:
            _, _, right, _ = self.deck.boxes["5H"]["tl"]
            return right * self.aspect
        left = lettering.margin[0]
        if self.large_print:
            rank_width = self.large_print.rank_height * lettering.rank_aspect * _WIDEST_RANK
            return left + min(rank_width, self.aspect * _WIDEST_LARGE_RANK)
        rank_width = lettering.rank_share * lettering.rank_aspect * _WIDEST_RANK
        suit_width = lettering.suit_share * lettering.suit_aspect
        if lettering.suit_beside_rank:
            return left + lettering.index_height * (rank_width + lettering.gap_share + suit_width)
        return left + lettering.index_height * max(rank_width, suit_width)


def _choose_inks(rng: Rng, four_colour_share: float) -> dict[Suit, Colour]:
    """Return the colour of each suit."""
    grey = rng.uniform(0, 55)
    black = (grey + rng.uniform(0, 12), grey + rng.uniform(0, 8), grey + rng.uniform(0, 22))
    paleness = rng.uniform(0, 65)
    red = (rng.uniform(150, 250), paleness, max(0, paleness + rng.uniform(-20, 35)))
    inks = {Suit.CLUBS: black, Suit.SPADES: black, Suit.HEARTS: red, Suit.DIAMONDS: red}
    if rng.random() >= four_colour_share:
        return inks
    blue = (rng.uniform(0, 40), rng.uniform(40, 130), rng.uniform(150, 240))
    green = (rng.uniform(0, 40), rng.uniform(100, 170), rng.uniform(20, 90))
    orange = (235, rng.uniform(110, 180), 20)
    if rng.random() < 0.25:  # German tournament decks are coloured like this.
        return inks | {Suit.SPADES: green, Suit.DIAMONDS: orange}
    return inks | {Suit.CLUBS: green, Suit.DIAMONDS: blue if rng.random() < 0.8 else orange}


def _choose_black_paper(rng: Rng) -> BlackPaper:
    red, green, blue = rng.uniform(5, 50) + rng.uniform(0, 12, 3)
    ink = pick(rng, [_WHITE, _WHITE, _WHITE, _WHITE, _SILVER, _GOLD])
    return BlackPaper((red, green, blue), ink, pick(rng, [None, None, None, ink, _GOLD, _BRONZE]))


def fonts_that_print(art: Art, alphabet: Alphabet) -> list[Path]:
    """Return the rank fonts that have every glyph of an alphabet."""
    return [font for font in art.rank_fonts if all(can_print(font, glyph) for glyph in alphabet)]


def _render_rank(font: Path, glyph: str, rng: Rng) -> Array:
    if glyph == "1" and rng.random() < 0.25:
        return render_text(font, "I")  # Many French aces bear a Roman one.
    if glyph == "Kn" and rng.random() < 0.5:  # The n is often smaller than a font's.
        capital, small = render_text(font, "K"), render_text(font, "n")
        small = resize(small, *np.array(small.shape[::-1]) * rng.uniform(0.6, 1, 2))
        small = np.pad(small, ((max(0, len(capital) - len(small)), 0), (0, 0)))
        return np.asarray(
            join_side_by_side(capital, small, capital.shape[1] + small.shape[1]).max(axis=0)
        )
    return render_text(font, glyph)


def _choose_rank_masks(art: Art, alphabet: Alphabet, rng: Rng) -> list[Array]:
    """Return the ink of each rank, cut from a real deck or set in a font."""
    fonts = fonts_that_print(art, alphabet)
    glyph_set = pick(rng, art.rank_glyph_sets)
    from_deck = [glyph_set[letter] for letter in RANK_LETTERS]
    if alphabet == ENGLISH and (not fonts or rng.random() < 0.5):
        return from_deck
    font = pick(rng, fonts)
    from_font = [_render_rank(font, glyph, rng) for glyph in alphabet]
    if rng.random() < 0.75 or alphabet == ENGLISH:
        return from_font
    # The two are mixed, or a real deck's digits would be taken as proof that it is English.
    return [
        from_deck[i] if glyph == ENGLISH[i] else from_font[i] for i, glyph in enumerate(alphabet)
    ]


def _choose_lettering(
    art: Art, rng: Rng, alphabet: Alphabet, suit_beside_rank: bool, black: bool
) -> Lettering:
    """Return a random lettering. Continental decks have small, wide indices in four corners."""
    is_continental = alphabet != ENGLISH or rng.random() < 0.2
    is_jumbo = not suit_beside_rank and rng.random() < (0.06 if is_continental else 0.16)
    has_wide_ranks = is_continental and not suit_beside_rank
    has_room_for_four = not is_jumbo and not suit_beside_rank

    index_heights = (0.115, 0.22) if is_continental else (0.15, 0.25)
    body_scales = (0.6, 0.85) if suit_beside_rank else (0.86, 1.0)
    if is_jumbo:
        index_heights, body_scales = (0.26, 0.4), (0.48, 0.62)
    pip_geometry = (rng.uniform(0.11, 0.21), rng.uniform(0.17, 0.24), rng.uniform(0.27, 0.37))
    rank_masks = _choose_rank_masks(art, alphabet, rng)
    if rng.random() < _RESHAPED_RANKS_SHARE:
        rank_masks = [reshape(mask, *rng.normal(0, 0.05, 2)) for mask in rank_masks]
    has_drawn_suits = rng.random() < _DRAWN_SUITS_SHARE
    has_four = has_room_for_four and rng.random() < (0.65 if is_continental else 0.3)
    return Lettering(
        alphabet=alphabet,
        rank_masks=rank_masks,
        suit_masks=draw_suits(rng) if has_drawn_suits else pick(rng, art.suit_glyph_sets),
        inks=_choose_inks(rng, _FOUR_COLOUR_SHARE),
        index_height=rng.uniform(*index_heights),
        rank_share=rng.uniform(0.4, 0.63) if has_wide_ranks else rng.uniform(0.46, 0.64),
        gap_share=rng.uniform(0.03, 0.13),
        rank_aspect=rng.uniform(0.5, 0.92) if has_wide_ranks else rng.uniform(0.45, 0.82),
        ten_widening=rng.uniform(1.0, 1.55),
        squeeze=rng.uniform(0.4, 0.9),
        suit_scale=rng.uniform(0.6, 0.9) if rng.random() < _SMALL_SUIT_SHARE else 1,
        suit_aspect=rng.uniform(0.72, 1.12),
        boldness=rng.uniform(-0.35, 0.8),
        margin=(rng.uniform(0.012, 0.05), rng.uniform(0.025, 0.07)),
        corners=4 if has_four else 2,
        suit_beside_rank=suit_beside_rank,
        hollow_black_suits=black and rng.random() < 0.2,
        engraved_pips=rng.random() < (0.3 if black else 0.05),
        border=rng.random() < (0.4 if is_continental else 0.08),
        body_scale=rng.uniform(*body_scales),
        pip_geometry=pip_geometry if rng.random() < 0.65 else None,
        panel_tint=pick(rng, _PANEL_TINTS) if rng.random() < 0.1 else None,
    )


def random_style(
    art: Art,
    rng: Rng,
    relettered_share: float,
    *,
    alphabet: Alphabet = ENGLISH,
    black: bool = False,
    suit_beside_rank: bool = False,
) -> DeckStyle:
    """Return a random style. Another alphabet, or a suit beside the rank, is always re-lettered."""
    photographed = [deck for deck in art.decks if deck.photographed]
    photographed_only = photographed and rng.random() < _PHOTOGRAPHED_ONLY_SHARE
    deck = pick(rng, photographed if photographed_only else art.decks)
    lettering = None
    if rng.random() < relettered_share or suit_beside_rank or alphabet != ENGLISH:
        lettering = _choose_lettering(art, rng, alphabet, suit_beside_rank, black)
    aspect = rng.uniform(0.63, 0.73)
    return DeckStyle(deck, aspect, lettering, _choose_black_paper(rng) if black else None)


def large_print_style(art: Art, rng: Rng, family: Family) -> DeckStyle:
    """Return a random English deck of one large-print family."""
    style = random_style(art, rng, relettered_share=1)
    assert style.lettering
    max_side_margin = 0.075 if family.has_suit_beside_rank else 0.05
    lettering = replace(
        style.lettering,
        rank_aspect=rng.uniform(0.42, 0.9),
        boldness=rng.uniform(-0.1, 1),
        margin=(rng.uniform(0.02, max_side_margin), rng.uniform(0.03, 0.08)),
    )
    design = choose_large_print(family, _choose_inks(rng, _LARGE_PRINT_FOUR_COLOUR_SHARE), rng)
    return replace(style, lettering=lettering, large_print=design)


def style_without_indices(art: Art, rng: Rng) -> DeckStyle:
    """Return an old-fashioned deck, whose pips have the whole card to themselves."""
    style = random_style(art, rng, relettered_share=1)
    assert style.lettering
    pip_geometry = (rng.uniform(0.1, 0.22), rng.uniform(0.2, 0.32), rng.uniform(0.3, 0.4))
    lettering = replace(style.lettering, corners=0, body_scale=1, pip_geometry=pip_geometry)
    return replace(style, lettering=lettering)


def _with_triangular_de(lettering: Lettering, art: Art, rng: Rng) -> Lettering:
    """Return a Russian lettering whose queen is a triangle on two feet.

    Many decks print it so, and few fonts do. It is easily taken for an A.
    """
    fonts = fonts_that_print(art, ("Δ",))
    if not fonts:
        return lettering
    triangle = render_text(pick(rng, fonts), "Δ")
    rows, columns = triangle.shape
    foot_height = round(rows * rng.uniform(0.1, 0.25))
    overhang = round(columns * rng.uniform(0.02, 0.12))
    stroke = round(rows * rng.uniform(0.07, 0.15))
    mask = np.pad(triangle, ((0, foot_height), (overhang, overhang)))
    mask[rows - stroke : rows] = 255
    mask[rows:, :stroke] = mask[rows:, -stroke:] = 255
    rank_masks = list(lettering.rank_masks)
    rank_masks[lettering.alphabet.index(CYRILLIC_DE)] = mask
    return replace(lettering, rank_masks=rank_masks)


def _choose_training_alphabet(art: Art, rng: Rng) -> Alphabet:
    """Return English, another real alphabet, or one with meaningless glyphs among its ranks."""
    roll = rng.random()
    if roll < _FOREIGN_SHARE:
        alphabet = ALPHABETS[pick(rng, _FOREIGN_ALPHABETS)]
        return alphabet if fonts_that_print(art, alphabet) else ENGLISH
    if roll < _FOREIGN_SHARE + _UNKNOWN_ALPHABET_SHARE and art.rank_fonts:
        font = pick(rng, art.rank_fonts)
        unknown = [glyph for glyph in UNKNOWN_GLYPHS if can_print(font, glyph)]
        return tuple(
            pick(rng, unknown) if glyph.isalpha() or rng.random() < 0.3 else glyph
            for glyph in ENGLISH
        )
    return ENGLISH


def training_style(art: Art, rng: Rng) -> DeckStyle:
    """Return a style from the whole mixture that the networks are trained on."""
    if rng.random() < _LARGE_PRINT_SHARE:
        return large_print_style(art, rng, pick(rng, _LARGE_PRINT_FAMILIES))
    if rng.random() < _NO_INDEX_SHARE:
        return style_without_indices(art, rng)
    style = random_style(
        art,
        rng,
        _RELETTERED_SHARE,
        alphabet=_choose_training_alphabet(art, rng),
        black=rng.random() < _BLACK_SHARE,
        suit_beside_rank=rng.random() < _SUIT_BESIDE_RANK_SHARE,
    )
    if style.lettering and CYRILLIC_DE in style.alphabet and rng.random() < _TRIANGULAR_DE_SHARE:
        return replace(style, lettering=_with_triangular_de(style.lettering, art, rng))
    return style
