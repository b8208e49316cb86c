"""Whole scenes: crowded ones to train on, and tables as a player would photograph them."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from scorer.cards import DECK, Card
from vision.affine import Array
from vision.training import layouts
from vision.training.art import Art, Rng, log_uniform, pick
from vision.training.camera import photograph, viewpoint
from vision.training.canvas import Canvas, Truth, project
from vision.training.distractors import PROPS
from vision.training.faces import Face, draw_face, negative, wear
from vision.training.layouts import Spot
from vision.training.packs import ENGLISH, Pack, training_pack

SCENE_SIDE = 448
INDEX_PIXELS = (13.5, 62)
_CLOSE_UP_PIXELS = (62, 150)  # where a court's robe or a pip has details the size of an index
_OVERSAMPLING = 1.3
_NEGATIVE_SHARE = 0.04
_LETTERS_FAVOURED = 4.5  # how much likelier a card is dealt for bearing a rare letter


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    truth: Truth

    def pixels(self) -> Array:
        return np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR_RGB))

    def lesson_pixels(self, rng: Rng) -> Array:
        """Now and then in negative, which makes one more black deck of any scene."""
        return negative(self.pixels()) if rng.random() < _NEGATIVE_SHARE else self.pixels()


def lay_cards(
    canvas: Canvas, pack: Pack, spots: list[Spot], cards: list[Card], worn: bool = False
) -> None:
    rng = canvas.rng
    worn |= rng.random() < 0.12
    for spot, card in zip(spots, cards, strict=True):
        if not (pixels := canvas.pixels_per_card(spot)):
            continue
        face = draw_face(pack, card, max(110, round(pixels * _OVERSAMPLING)), rng)
        if worn:
            wear(face, rng)
        blur = spot.blur * pack.index_height * pixels
        if spot.on_pack:
            edge = Face(np.full_like(face.picture[::3, ::3], 225))
            for depth in (0.07, 0.045, 0.02):
                below = replace(spot, y=spot.y + depth, angle=spot.angle + rng.normal(0, 0.025))
                canvas.lay(edge, below, blur)
        canvas.lay(face, spot, blur)


def _lay_prop(canvas: Canvas, art: Art, x: float, y: float) -> None:
    draw, height = pick(canvas.rng, PROPS)
    spot = Spot(x, y, canvas.rng.uniform(0, 7), height)
    if pixels := canvas.pixels_per_card(spot):
        canvas.lay(draw(art, canvas.rng, max(24, round(pixels))), spot)


def deal(rng: Rng, count: int) -> list[Card]:
    return [DECK[n] for n in rng.permutation(len(DECK))[:count]]


def _deal_for_training(pack: Pack, rng: Rng, count: int) -> list[Card]:
    rare = np.array([pack.marks[card.rank - 1] not in ENGLISH for card in DECK])
    weights = np.where(rare, _LETTERS_FAVOURED, 1)
    return [DECK[n] for n in rng.choice(len(DECK), count, False, weights / weights.sum())]


def _cover_some(canvas: Canvas) -> None:
    """Mostly ranks, but suits and pips too, so that a finger alone is no sign of an index."""
    truth, rng = canvas.truth(), canvas.rng
    for n in rng.permutation(np.flatnonzero(truth.findable))[: rng.integers(1, 4)]:
        rank, suit = truth.probes[n].mean(axis=1)
        body = rank + (truth.card_middles[n] - rank) * rng.uniform(0.2, 1.6, 2)
        canvas.cover(truth.frames[n], pick(rng, [rank, rank, rank, rank, suit, body, body]))


def framed(view: Array, scale: float, middle: Array) -> Array:
    return np.asarray(np.array([[scale, 0, middle[0]], [0, scale, middle[1]], [0, 0, 1]]) @ view)


def training_scene(art: Art, rng: Rng) -> Scene:
    pack = training_pack(art, rng)
    index_pixels = log_uniform(rng, *INDEX_PIXELS if rng.random() < 0.86 else _CLOSE_UP_PIXELS)
    tilt = rng.uniform(0, 0.55) if rng.random() < 0.55 else rng.uniform(0.5, 1.22)
    scale = index_pixels / pack.index_height / np.cos(tilt) ** 0.5
    view = framed(viewpoint(rng, tilt, rng.uniform(0, 7)), scale, np.full(2, SCENE_SIDE / 2))
    canvas = Canvas(art, rng, (SCENE_SIDE, SCENE_SIDE), view)
    reach = SCENE_SIDE / scale / 2
    for _ in range(pick(rng, [0, 0, 1, 2, 3])):
        _lay_prop(canvas, art, *rng.uniform(-reach, reach, 2))
    groups = 0 if rng.random() < 0.06 else 1 + (reach > 1.7)
    for _ in range(groups):
        x, y = rng.uniform(-0.45, 0.45, 2) * reach * groups
        spots = layouts.moved(layouts.any_group(pack, rng), x, y, rng.uniform(0, 7))
        if rng.random() < 0.12:
            spots[-1] = replace(spots[-1], on_pack=True, blur=rng.uniform(0, 0.07))
        lay_cards(canvas, pack, spots, _deal_for_training(pack, rng, len(spots)))
        if rng.random() < 0.25:
            held = pick(rng, spots)
            dx, dy = layouts.turn(held.angle) @ rng.normal((-0.2, -0.2), 0.12)
            canvas.lay_thumb(held.x + dx, held.y + dy, held.angle + rng.normal(0, 0.8))
    if rng.random() < 0.35:
        _cover_some(canvas)
    harshness = 0.6 if pack.black else 1  # red ink on black is lost much sooner
    jpeg = photograph(canvas.image, rng, min(index_pixels, INDEX_PIXELS[1]), harshness)
    return Scene(jpeg, canvas.truth())


def table_scene(
    art: Art,
    rng: Rng,
    layout: str,
    *,
    pack: Pack,
    cards: list[Card] | None = None,
    size: tuple[int, int] = (1600, 1200),
    harshness: float = 0.3,
    props: int = 0,
    thumb: bool = False,
    worn: bool = False,
    spoil: Callable[[Canvas], None] | None = None,
) -> tuple[Scene, list[Card]]:
    """Five cards, all in view. With fewer `cards`, the first places of the layout stay empty."""
    cards = deal(rng, 5) if cards is None else cards
    places = layouts.five_cards(layout, pack, rng)
    spots = places[len(places) - len(cards) :]
    view = viewpoint(rng, rng.uniform(0, 0.65), rng.normal(0, 0.12))
    corners = np.array([(-0.7, -0.7), (0.7, -0.7), (0.7, 0.7), (-0.7, 0.7)])
    seen = project(view, np.vstack([corners + np.array([s.x, s.y]) for s in spots or places]))
    scale = float((size / np.ptp(seen, axis=0)).min()) * rng.uniform(0.7, 1.0)
    middle = np.array(size) / 2 - scale * (seen.min(axis=0) + seen.max(axis=0)) / 2
    canvas = Canvas(art, rng, size, framed(view, scale, middle))
    for _ in range(props):
        _lay_prop(canvas, art, *rng.uniform(-2, 2, 2))
    lay_cards(canvas, pack, spots, cards, worn)
    if thumb:
        top = spots[-1]
        dx, dy = layouts.turn(top.angle) @ (0.26, 0.36)
        canvas.lay_thumb(top.x + dx, top.y + dy, top.angle + rng.normal(0, 0.4))
    if spoil:
        spoil(canvas)
    index_pixels = min(scale * pack.index_height, INDEX_PIXELS[1])
    return Scene(photograph(canvas.image, rng, index_pixels, harshness), canvas.truth()), cards
