"""This module draws whole decks in code: faces lettered from fonts, a joker and a back."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from scorer.cards import DECK, Card, Rank, Suit
from vision.image.affine import Array
from vision.training.art import render_text
from vision.training.art_builder.packaged_decks import CARD_HEIGHT, CARD_WIDTH, DeckImages
from vision.training.deck_styles import ENGLISH
from vision.training.drawing import resize, stamp
from vision.training.faces import PIP_LAYOUTS
from vision.training.randomness import Rng, pick

_BLACK, _RED, _GOLD, _BLUE = (20, 20, 24), (205, 25, 40), (235, 185, 50), (35, 65, 150)
_WHITE, _SKIN = (255, 255, 255), (245, 215, 185)
_SUIT_SYMBOLS = {Suit.CLUBS: "♣", Suit.DIAMONDS: "♦", Suit.HEARTS: "♥", Suit.SPADES: "♠"}
_MARGIN = 14  # pixels between an index and the card's edges
_CENTRE_X, _CENTRE_Y = CARD_WIDTH // 2, CARD_HEIGHT // 2
_ROBE_PATCHES = 40


@dataclass(frozen=True)
class DeckDesign:
    """The fonts and the index size of a drawn deck."""

    rank_font: str
    suit_font: str
    index_height: int  # pixels

    @property
    def index_width(self) -> int:
        """The width in pixels of the column that holds the index."""
        return round(self.index_height * 0.42)


DESIGNS = {
    "drawn-gothic": DeckDesign("routed-gothic", "DejaVuSans", 80),
    "drawn-serif": DeckDesign("LiberationSerif-Bold", "LiberationSans-Regular", 92),
    "drawn-jumbo": DeckDesign("DejaVuSerif-Bold", "DejaVuSans", 140),
}


def _make_blank_card() -> Array:
    return np.full((CARD_HEIGHT, CARD_WIDTH, 3), 255, np.uint8)


def _copy_top_half_to_bottom(face: Array) -> None:
    face[_CENTRE_Y:] = face[:_CENTRE_Y][::-1, ::-1]


def _draw_figure(face: Array, half_width: int, rng: Rng) -> None:
    """Draw the top half of a court figure: a patchwork robe, a head and a crown, in a frame."""
    left, right, top = _CENTRE_X - half_width, _CENTRE_X + half_width, 50
    robe = face[top + 85 : _CENTRE_Y, left:right]
    for _ in range(_ROBE_PATCHES):
        corners = rng.integers(0, robe.shape[1::-1], (3, 2)).astype(np.int32)
        cv2.fillPoly(robe, [corners], pick(rng, [_BLACK, _RED, _GOLD, _BLUE]), cv2.LINE_AA)
    cv2.ellipse(face, (_CENTRE_X, top + 65), (24, 32), 0, 0, 360, _SKIN, -1, cv2.LINE_AA)
    for eye_x in (_CENTRE_X - 9, _CENTRE_X + 9):
        cv2.circle(face, (eye_x, top + 60), 3, _BLACK, -1, cv2.LINE_AA)
    crown = np.array([(-24, 45), (-32, 10), (-12, 28), (0, 6), (12, 28), (32, 10), (24, 45)])
    cv2.fillPoly(face, [(crown + np.array([_CENTRE_X, top])).astype(np.int32)], _GOLD, cv2.LINE_AA)
    cv2.rectangle(face, (left, top), (right, CARD_HEIGHT), _BLUE, 2)


def _draw_face(design: DeckDesign, fonts: Mapping[str, Path], card: Card, rng: Rng) -> Array:
    """Draw one card, with its index in two corners."""
    face = _make_blank_card()
    ink = _RED if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else _BLACK
    rank = render_text(fonts[design.rank_font], ENGLISH[card.rank - 1])
    suit = render_text(fonts[design.suit_font], _SUIT_SYMBOLS[card.suit])

    rank_height, suit_height = design.index_height * 0.54, design.index_height * 0.38
    rank_width = min(design.index_width, rank_height * rank.shape[1] / rank.shape[0])
    x = _MARGIN + design.index_width / 2
    stamp(face, resize(rank, rank_width, rank_height), x, _MARGIN + rank_height / 2, ink)
    suit_y = _MARGIN + design.index_height - suit_height / 2
    stamp(face, resize(suit, suit_height * 0.85, suit_height), x, suit_y, ink)

    body_half_width = _CENTRE_X - design.index_width - 2 * _MARGIN
    if card.rank > Rank.TEN:
        _draw_figure(face, body_half_width, rng)
    _copy_top_half_to_bottom(face)
    pip = resize(suit, body_half_width * 0.62, body_half_width * 0.72)
    for column, row in PIP_LAYOUTS.get(card.rank, []):
        x = _CENTRE_X + column * body_half_width * 0.68
        y = _CENTRE_Y + row * CARD_HEIGHT * 0.3
        stamp(face, pip[::-1] if row > 0 else pip, x, y, ink)
    return face


def _draw_joker(font: Path, rng: Rng) -> Array:
    """Draw a figure with the word JOKER down its side."""
    face = _make_blank_card()
    _draw_figure(face, CARD_WIDTH // 4, rng)
    for row, letter in enumerate("JOKER"):
        stamp(face, resize(render_text(font, letter), 22, 26), 2 * _MARGIN, 30 + 32 * row, _RED)
    _copy_top_half_to_bottom(face)
    return face


def _draw_back(rng: Rng) -> Array:
    """Draw a lattice of rings inside a white border."""
    back = _make_blank_card()
    panel = back[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN]
    panel[:] = pick(rng, [_RED, _BLUE])
    spacing = int(rng.integers(14, 40))
    for x in range(0, CARD_WIDTH, spacing):
        for y in range(0, CARD_HEIGHT, spacing):
            cv2.circle(panel, (x, y), spacing * 2 // 3, _WHITE, 1, cv2.LINE_AA)
    return back


def draw_deck(design: DeckDesign, fonts: Mapping[str, Path], rng: Rng) -> DeckImages:
    """Draw a deck. `fonts` gives the file of each font that the design names."""
    faces = {str(card): _draw_face(design, fonts, card, rng) for card in DECK}
    return DeckImages(faces, _draw_joker(fonts[design.rank_font], rng), _draw_back(rng))
