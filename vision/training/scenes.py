"""This module composes whole scenes: crowded ones to train on, and tidy ones to measure on."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from scorer.cards import DECK, Card, Rank, Suit
from vision.image.affine import Array
from vision.training import layouts
from vision.training.art import Art, load_background
from vision.training.camera import photograph, viewpoint
from vision.training.canvas import Canvas
from vision.training.deck_styles import ENGLISH, DeckStyle, training_style
from vision.training.distractors import DISTRACTORS
from vision.training.drawing import invert_lightness
from vision.training.faces import add_wear, draw_face
from vision.training.geometry import project, rotation, scale_view
from vision.training.ground_truth import Face, GroundTruth
from vision.training.layouts import Placement
from vision.training.randomness import Rng, log_uniform, pick, random_angle

# Sizes in a training scene, in pixels.
SCENE_SIDE = 448
MIN_INDEX_PIXELS = 13.5
MAX_INDEX_PIXELS = 62  # Only close-ups have larger indices.
_MAX_CLOSE_UP_INDEX_PIXELS = 150  # In a close-up, a robe or a pip has details of an index's size.
_LARGE_PRINT_CARD_PIXELS = (55, 330)
# A face is drawn larger than it will appear, so that warping it does not blur it.
_OVERSAMPLING = 1.3
_MIN_FACE_PIXELS = 110
_MIN_DISTRACTOR_PIXELS = 24

# The shares of training scenes that have each feature.
_ORDINARY_DISTANCE_SHARE = 0.86  # The others are close-ups.
_GENTLE_TILT_SHARE = 0.55
_EMPTY_SHARE = 0.12
_COVERED_SHARE = 0.35
_INVERTED_SHARE = 0.04
# The shares of groups of cards that have each feature.
_SORTED_SHARE = 0.3
_WORN_SHARE = 0.12
_PACK_SHARE = 0.12
_THUMB_SHARE = 0.25

_BACKGROUND_CANDIDATES = 4  # An empty scene gets the busiest of this many backgrounds.
_RARE_GLYPH_WEIGHT = 4.5  # A card with a glyph that English lacks is dealt this much more often.
_HARSHNESSES = (0.4, 1.0)
_BLACK_DECK_HARSHNESS = 0.6  # Red ink on black is lost much sooner than on white.
_PACK_EDGE_OFFSETS = (0.07, 0.045, 0.02)  # of the blank cards under a starter, in card heights
# This square, in card heights, holds a card at any angle.
_CARD_BOUNDS = np.array([(-0.7, -0.7), (0.7, -0.7), (0.7, 0.7), (-0.7, 0.7)])


@dataclass(frozen=True)
class Scene:
    """This is a rendered photo and its labels."""

    jpeg: bytes
    truth: GroundTruth

    def pixels(self) -> Array:
        """Return the photo in RGB."""
        return np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR_RGB))

    def augmented_pixels(self, rng: Rng) -> Array:
        """Return the photo in RGB, now and then inverted, which makes a black deck of any deck."""
        if rng.random() < _INVERTED_SHARE:
            return invert_lightness(self.pixels())
        return self.pixels()


def deal(rng: Rng, count: int) -> list[Card]:
    """Return some cards from a shuffled deck."""
    return [DECK[i] for i in rng.permutation(len(DECK))[:count]]


def _lay_pack(canvas: Canvas, top_card: Face, placement: Placement, blur_pixels: float) -> None:
    """Paint a few blank cards, whose edges will show from under the top one."""
    blank = Face(np.full_like(top_card.picture[::3, ::3], 225))
    for offset in _PACK_EDGE_OFFSETS:
        angle = placement.angle + canvas.rng.normal(0, 0.025)
        canvas.lay(blank, replace(placement, y=placement.y + offset, angle=angle), blur_pixels)


def lay_cards(
    canvas: Canvas,
    style: DeckStyle,
    placements: list[Placement],
    cards: list[Card],
    worn: bool = False,
) -> None:
    """Draw the cards and paint them in their places. Some groups are worn even without `worn`."""
    rng = canvas.rng
    is_worn = rng.random() < _WORN_SHARE or worn
    for placement, card in zip(placements, cards, strict=True):
        pixels = canvas.pixels_per_card(placement)
        if not pixels:
            continue
        face = draw_face(style, card, max(_MIN_FACE_PIXELS, round(pixels * _OVERSAMPLING)), rng)
        if is_worn:
            add_wear(face, rng)
        blur_pixels = placement.blur * style.index_height * pixels
        if placement.on_pack:
            _lay_pack(canvas, face, placement, blur_pixels)
        canvas.lay(face, placement, blur_pixels)


def _lay_distractors(canvas: Canvas, art: Art, count: int, max_offset: float) -> None:
    """Paint distractors, up to `max_offset` card heights from the table's origin in x and in y."""
    rng = canvas.rng
    for _ in range(count):
        x, y = rng.uniform(-max_offset, max_offset, 2)
        draw, height = pick(rng, DISTRACTORS)
        placement = Placement(x, y, random_angle(rng), scale=height)
        if pixels := canvas.pixels_per_card(placement):
            canvas.lay(draw(art, rng, max(_MIN_DISTRACTOR_PIXELS, round(pixels))), placement)


def _deal_for_training(style: DeckStyle, rng: Rng, count: int) -> list[Card]:
    is_rare = np.array([style.alphabet[card.rank - 1] not in ENGLISH for card in DECK])
    weights = np.where(is_rare, _RARE_GLYPH_WEIGHT, 1)
    is_sorted = rng.random() < _SORTED_SHARE
    if is_sorted:  # Players keep pairs, and put them side by side.
        weights = weights * np.repeat(rng.dirichlet(np.full(len(Rank), 0.25)) + 0.002, len(Suit))
    chosen = rng.choice(len(DECK), count, replace=False, p=weights / weights.sum())
    return [DECK[i] for i in (np.sort(chosen) if is_sorted else chosen)]


def _lay_training_group(canvas: Canvas, style: DeckStyle, x: float, y: float) -> None:
    """Paint a fan, a row or a scatter around (x, y), perhaps with a pack and a thumb."""
    rng = canvas.rng
    placements = layouts.move(layouts.training_group(style, rng), x, y, random_angle(rng))
    if rng.random() < _PACK_SHARE:
        placements[-1] = replace(placements[-1], on_pack=True, blur=rng.uniform(0, 0.07))
    lay_cards(canvas, style, placements, _deal_for_training(style, rng, len(placements)))
    if rng.random() < _THUMB_SHARE:
        held = pick(rng, placements)
        thumb_x, thumb_y = held.position + rotation(held.angle) @ rng.normal((-0.2, -0.2), 0.12)
        canvas.lay_thumb(thumb_x, thumb_y, held.angle + rng.normal(0, 0.8))


def _cover_some_indices(canvas: Canvas) -> None:
    """Cover mostly ranks, but suits and pips too, so that a finger alone is no sign of an index."""
    truth, rng = canvas.ground_truth(), canvas.rng
    shuffled = rng.permutation(np.flatnonzero(truth.findable))
    for i in shuffled[: rng.integers(1, 4)]:
        rank, suit = truth.ink_points[i].mean(axis=1)
        body = rank + (truth.card_centres[i] - rank) * rng.uniform(0.2, 1.6, 2)
        canvas.cover(truth.patches[i], pick(rng, [rank, rank, rank, rank, suit, body, body]))


@cache
def _measure_busyness(background: Path) -> float:
    return float(load_background(background)[::8, ::8].std(axis=(0, 1)).mean())


def _choose_index_pixels(style: DeckStyle, rng: Rng) -> float:
    """Return how tall an index is to be at the centre of a training scene."""
    if rng.random() < _ORDINARY_DISTANCE_SHARE:
        index_pixels = log_uniform(rng, MIN_INDEX_PIXELS, MAX_INDEX_PIXELS)
    else:
        index_pixels = log_uniform(rng, MAX_INDEX_PIXELS, _MAX_CLOSE_UP_INDEX_PIXELS)
    if style.large_print:
        # People hold these cards no further away than others, so their indices are far larger.
        return style.index_height * log_uniform(rng, *_LARGE_PRINT_CARD_PIXELS)
    return index_pixels


def training_scene(
    art: Art, rng: Rng, side: int = SCENE_SIDE, harshnesses: tuple[float, ...] = _HARSHNESSES
) -> Scene:
    """Return a random scene to train on."""
    style = training_style(art, rng)
    index_pixels = _choose_index_pixels(style, rng)
    is_empty = rng.random() < _EMPTY_SHARE
    tilt = rng.uniform(0, 0.55) if rng.random() < _GENTLE_TILT_SHARE else rng.uniform(0.5, 1.22)
    card_pixels = index_pixels / style.index_height / np.cos(tilt) ** 0.5
    scene_centre = np.full(2, side / 2)
    view = scale_view(viewpoint(rng, tilt, random_angle(rng)), card_pixels, scene_centre)
    if is_empty:
        # A plain table teaches little about what is not a card.
        candidates = [pick(rng, art.backgrounds) for _ in range(_BACKGROUND_CANDIDATES)]
        art = replace(art, backgrounds=[max(candidates, key=_measure_busyness)])

    canvas = Canvas(art, rng, (side, side), view)
    half_side = side / card_pixels / 2  # in card heights
    _lay_distractors(canvas, art, pick(rng, [0, 0, 1, 2, 3]), half_side)
    if not is_empty:
        group_count = 2 if half_side > 1.7 else 1
        for _ in range(group_count):
            x, y = rng.uniform(-0.45, 0.45, 2) * half_side * group_count
            _lay_training_group(canvas, style, x, y)
    if rng.random() < _COVERED_SHARE:
        _cover_some_indices(canvas)
    harshness = pick(rng, harshnesses) * (_BLACK_DECK_HARSHNESS if style.black_paper else 1)
    jpeg = photograph(canvas.image, rng, min(index_pixels, MAX_INDEX_PIXELS), harshness)
    return Scene(jpeg, canvas.ground_truth())


def table_scene(
    art: Art,
    rng: Rng,
    layout: str,
    *,
    style: DeckStyle,
    size: tuple[int, int],
    harshness: float,
    empty: bool = False,
    distractors: int = 0,
    thumb: bool = False,
    worn: bool = False,
    occlude: Callable[[Canvas], None] | None = None,
) -> tuple[Scene, list[Card]]:
    """Return a hand and its starter as a player would photograph them, and the cards.

    `layout` is one that `layouts.five_cards` takes. `occlude` may paint over the finished table.
    """
    cards = [] if empty else deal(rng, 5)
    placements = layouts.five_cards(layout, style, rng)
    view = viewpoint(rng, tilt=rng.uniform(0, 0.65), roll=rng.normal(0, 0.12))
    bounds = project(view, np.vstack([_CARD_BOUNDS + each.position for each in placements]))
    card_pixels = float((size / np.ptp(bounds, axis=0)).min()) * rng.uniform(0.7, 1.0)
    origin = np.array(size) / 2 - card_pixels * (bounds.min(axis=0) + bounds.max(axis=0)) / 2

    canvas = Canvas(art, rng, size, scale_view(view, card_pixels, origin))
    _lay_distractors(canvas, art, distractors, max_offset=2)
    lay_cards(canvas, style, placements[: len(cards)], cards, worn)
    if thumb:
        held = placements[-1]
        thumb_x, thumb_y = held.position + rotation(held.angle) @ (0.26, 0.36)
        canvas.lay_thumb(thumb_x, thumb_y, held.angle + rng.normal(0, 0.4))
    if occlude:
        occlude(canvas)
    index_pixels = min(card_pixels * style.index_height, MAX_INDEX_PIXELS)
    jpeg = photograph(canvas.image, rng, index_pixels, harshness)
    return Scene(jpeg, canvas.ground_truth()), cards
