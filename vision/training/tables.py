"""Tables of five cards from the art kept out of training, by kind, to fit and to measure on."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from scorer.cards import Card
from vision import affine
from vision.affine import Array
from vision.rank_glyphs import ALPHABETS
from vision.training import shards
from vision.training.art import Art, ArtError, Rng, load_art, pick
from vision.training.canvas import Canvas
from vision.training.layouts import EVEN_LAYOUTS, STARTER_LAYOUTS
from vision.training.packs import ENGLISH, Pack, printable, random_pack
from vision.training.scenes import table_scene

HARD_KINDS = ("jumbo", "four-colour", "worn", "thumb", "clutter")
LOOKS = ("black", "beside")
OTHER_ALPHABETS = tuple(name for name in ALPHABETS if name != "English")
NOTHING_TO_READ = ("empty", "no indices")
_SIZE = (1280, 960)
_RELETTERED_SHARE = 0.4
_JUMBO = 0.26  # of a card's height
_CLUTTER = 4

# Puts something over a rank, given the index's frame and the rank's middle in pixels.
Cover = Callable[[Canvas, Array, Array], None]


@dataclass(frozen=True)
class Table:
    kind: str
    jpeg: bytes
    cards: list[Card]  # the starter first, where the layout has one
    marks: tuple[str, ...]  # the deck's, from the ace to the king


def pack_for(kind: str, marks: tuple[str, ...], art: Art, rng: Rng) -> Pack:
    if marks == ENGLISH:  # in the lettering of real decks
        art = replace(art, rank_fonts=[])
    elif not printable(art, marks):
        raise ArtError("The held-out fonts are missing. docs/training.md names their packages.")
    looks = {look: kind == look for look in LOOKS}
    while True:
        pack = random_pack(art, rng, _RELETTERED_SHARE, marks=marks, **looks)
        colours = len(set(pack.lettering.inks.values())) if pack.lettering else 2
        if {"jumbo": pack.index_height > _JUMBO, "four-colour": colours == 4}.get(kind, True):
            return pack


def _wipe(canvas: Canvas, frame: Array) -> None:
    outline = affine.transform_points(frame, affine.OUTLINE * (1.4, 1)).round().astype(np.int32)
    x, y, width, height = cv2.boundingRect(outline.clip(min=0))
    around = canvas.image[y : y + height, x : x + width].reshape(-1, 3)
    if len(around):
        cv2.fillPoly(canvas.image, [outline], np.percentile(around, 75, axis=0).tolist())


def _wipe_all(canvas: Canvas) -> None:
    truth = canvas.truth()
    for frame in truth.frames[truth.in_sight.any(axis=(1, 2))]:
        _wipe(canvas, frame)


def _cover_one(cover: Cover, canvas: Canvas) -> None:
    """Leave one card a single index, and cover its rank."""
    truth = canvas.truth()
    chosen = canvas.rng.choice(np.flatnonzero(truth.in_sight.mean(axis=(1, 2)) > 0.8))
    for n in np.flatnonzero((truth.cards == truth.cards[chosen]) & truth.findable):
        if n != chosen:
            _wipe(canvas, truth.frames[n])
    cover(canvas, truth.frames[chosen], truth.probes[chosen, 0].mean(axis=0))


def render_table(
    art: Art,
    kind: str,
    rng: Rng,
    *,
    marks: tuple[str, ...] | None = None,
    cover: Cover | None = None,
    harshness: float = 0.3,
    props: int = 0,
) -> Table:
    """`kind` is a layout, an alphabet or any of the kinds above. Any other is a plain table."""
    layouts = STARTER_LAYOUTS + EVEN_LAYOUTS
    pack = pack_for(kind, marks or ALPHABETS.get(kind, ENGLISH), art, rng)
    spoil = partial(_cover_one, cover) if cover else _wipe_all if kind == "no indices" else None
    scene, cards = table_scene(
        art,
        rng,
        kind if kind in layouts else pick(rng, layouts),
        pack=pack,
        cards=[] if kind == "empty" else None,
        size=_SIZE,
        harshness=harshness,
        props=_CLUTTER if kind == "clutter" else props,
        thumb=kind == "thumb",
        worn=kind == "worn",
        spoil=spoil,
    )
    return Table(kind, scene.jpeg, cards, pack.marks)


@dataclass(frozen=True)
class Shelf:
    """A folder in which each table is rendered once and then kept."""

    folder: Path
    art: Path
    fonts: Path
    seed: int

    def table(self, kind: str, number: int, render: Callable[[Art, str, Rng], Table]) -> Table:
        path = self.folder / f"{self.seed}-{kind}-{number}.pickle"
        if not path.exists():
            rng = np.random.default_rng([self.seed, number, *kind.encode()])
            shards.save(path, render(load_art(self.art, self.fonts, held_out=True), kind, rng))
        table: Table = shards.load(path)
        return table
