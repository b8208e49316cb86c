"""This module renders tables of five cards each, in one of many named kinds.

Fusion is fitted on such tables and the benchmarks measure on others. Both draw them from the
art that is kept out of training.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import cv2
import numpy as np

from scorer.cards import Card, Suit
from vision.image import affine
from vision.image.affine import Array
from vision.indices.outputs import OUTLINE
from vision.rank_glyphs import ALPHABETS
from vision.training.art import Art, ArtError
from vision.training.canvas import Canvas
from vision.training.deck_styles import (
    ENGLISH,
    Alphabet,
    DeckStyle,
    fonts_that_print,
    large_print_style,
    random_style,
)
from vision.training.large_print import Family
from vision.training.layouts import EVEN_LAYOUTS, STARTER_LAYOUTS
from vision.training.randomness import Rng, pick
from vision.training.scenes import Scene, table_scene

# A table's kind is one of these, or the name of a layout.
HARD_KINDS = ("jumbo", "four-colour", "worn", "thumb", "clutter")
UNUSUAL_DECK_KINDS = ("black", "beside")
LARGE_PRINT_KINDS = tuple(family.value for family in Family)
ALPHABET_KINDS = tuple(name for name in ALPHABETS if name != "English")
UNREADABLE_KINDS = ("empty", "no indices")

_LAYOUTS = STARTER_LAYOUTS + EVEN_LAYOUTS
_SIZE = (1280, 960)
_HARSHNESS = 0.3
_RELETTERED_SHARE = 0.4
_MIN_JUMBO_INDEX_HEIGHT = 0.26  # in card heights
_CLUTTER_COUNT = 4
_MIN_VISIBLE_TO_COVER = 0.8  # Only an index with this share of its ink visible is covered.
_WIPED_OUTLINE = OUTLINE * (1.4, 1)

# A cover paints something over a rank, given the index's patch and the rank's centre in pixels.
Cover = Callable[[Canvas, Array, Array], None]


@dataclass(frozen=True)
class Table:
    """This is one rendered photo, and the right answer for it."""

    kind: str
    scene: Scene
    cards: list[Card]  # The starter comes first, if the layout has one.
    alphabet: Alphabet


def _is_of_kind(style: DeckStyle, kind: str) -> bool:
    if kind == "jumbo":
        return style.index_height > _MIN_JUMBO_INDEX_HEIGHT
    if kind == "four-colour":
        return style.lettering is not None and len(set(style.lettering.inks.values())) == len(Suit)
    return True


def choose_style(kind: str, alphabet: Alphabet, art: Art, rng: Rng) -> DeckStyle:
    """Return a random deck for a kind of table."""
    if alphabet == ENGLISH:
        art = replace(art, rank_fonts=[])  # English ranks are then cut from real decks.
    elif not fonts_that_print(art, alphabet):
        raise ArtError("The held-out fonts are missing. docs/training.md names their packages.")
    if kind in LARGE_PRINT_KINDS:
        return large_print_style(art, rng, Family(kind))
    while True:
        style = random_style(
            art,
            rng,
            _RELETTERED_SHARE,
            alphabet=alphabet,
            black=kind == "black",
            suit_beside_rank=kind == "beside",
        )
        if _is_of_kind(style, kind):
            return style


def _wipe_index(canvas: Canvas, patch: Array) -> None:
    """Paint an index out, in the colour of its paper."""
    outline = affine.transform_points(patch, _WIPED_OUTLINE).round().astype(np.int32)
    x, y, width, height = cv2.boundingRect(outline.clip(min=0))
    pixels = canvas.image[y : y + height, x : x + width].reshape(-1, 3)
    if len(pixels):
        cv2.fillPoly(canvas.image, [outline], np.percentile(pixels, 75, axis=0).tolist())


def _wipe_every_index(canvas: Canvas) -> None:
    truth = canvas.ground_truth()
    for patch in truth.patches[truth.visible.any(axis=(1, 2))]:
        _wipe_index(canvas, patch)


def _cover_one_rank(cover: Cover, canvas: Canvas) -> None:
    """Leave one card a single index, and cover that index's rank."""
    truth = canvas.ground_truth()
    in_plain_view = truth.visible.mean(axis=(1, 2)) > _MIN_VISIBLE_TO_COVER
    chosen = canvas.rng.choice(np.flatnonzero(in_plain_view))
    on_same_card = truth.cards == truth.cards[chosen]
    for other in np.flatnonzero(on_same_card & truth.findable):
        if other != chosen:
            _wipe_index(canvas, truth.patches[other])
    rank_centre = truth.ink_points[chosen, 0].mean(axis=0)
    cover(canvas, truth.patches[chosen], rank_centre)


def render_table(
    art: Art,
    kind: str,
    rng: Rng,
    *,
    alphabet: Alphabet | None = None,
    cover: Cover | None = None,
    size: tuple[int, int] = _SIZE,
) -> Table:
    """Return a table of one kind. A kind that is not listed above gives an ordinary table."""
    style = choose_style(kind, alphabet or ALPHABETS.get(kind, ENGLISH), art, rng)
    occlude: Callable[[Canvas], None] | None = None
    if cover:
        occlude = partial(_cover_one_rank, cover)
    elif kind == "no indices":
        occlude = _wipe_every_index
    scene, cards = table_scene(
        art,
        rng,
        layout=kind if kind in _LAYOUTS else pick(rng, _LAYOUTS),
        style=style,
        size=size,
        harshness=_HARSHNESS,
        empty=kind == "empty",
        distractors=_CLUTTER_COUNT if kind == "clutter" else 0,
        thumb=kind == "thumb",
        worn=kind == "worn",
        occlude=occlude,
    )
    return Table(kind, scene, cards, style.alphabet)
