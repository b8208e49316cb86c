"""Loading an art folder: decks, glyphs, fonts, backs, jokers and backgrounds."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from scorer.cards import RANK_LETTERS, SUIT_LETTERS
from vision.affine import Array

Rng = np.random.Generator
T = TypeVar("T")

# Never trained on, so that thresholds are chosen on decks and tables that the models have not seen.
HELD_OUT_DECKS = ("gnome-atlasnye", "gnome-tigullio", "photo-yufan1", "spatz-jumbo")
HELD_OUT_BACKGROUND_STEP = 10

# Faces with card-like lettering or suits, used where the extra font folder has them.
RANK_FONTS = (
    "RobotoSlab-Regular", "RobotoSlab-Bold", "C059-Roman", "C059-Bold", "NimbusMonoPS-Bold",
    "routed-gothic", "routed-gothic-narrow", "Dosis-Medium", "Dosis-Bold", "NimbusRoman-Regular",
    "NimbusRoman-Bold", "NimbusSansNarrow-Regular", "NimbusSansNarrow-Bold", "URWBookman-Demi",
    "URWGothic-Demi", "LiberationSans-Bold", "DejaVuSerifCondensed", "DejaVuSerifCondensed-Bold",
    "OldStandard-Bold", "LeagueSpartan-SemiBold", "cmunbx", "cmunrm", "cmunsx", "cmuntb", "cmunobx",
    "cmunorm", "cmunssdc", "RobotoCondensed-Regular", "RobotoCondensed-Medium", "FreeSerifBold",
    "P052-Bold", "LinLibertine_RB", "LinBiolinum_RB", "URWBookman-Light", "DejaVuSansCondensed",
)  # fmt: skip
HELD_OUT_FONTS = (
    "CharisSIL-Regular", "CharisSIL-Bold", "PTF55F", "PTF75F", "OpenSans-Semibold",
    "OpenSans-CondBold",
)  # fmt: skip
SUIT_FONTS = (
    "noto-sans-symbols-2-400", "DejaVuSans", "FreeSans", "FreeSerif", "LiberationSans-Regular",
    "C059-Roman", "LinBiolinum_R", "Symbola_hint", "DejaVuMathTeXGyre",
)  # fmt: skip
_STORED_CARD_HEIGHT = 420
_IN_NO_FONT = "\uffff"


class ArtError(ValueError):
    """An art folder that lacks something that scenes need."""


@dataclass(frozen=True)
class Deck:
    folder: Path
    photographed: bool
    boxes: dict[str, dict[str, list[float]]]  # card, then corner, then x0 y0 x1 y1 from 0 to 1

    def picture(self, code: str) -> Array:
        return load_card(self.folder / f"{code}.webp")


@dataclass(frozen=True)
class Art:
    decks: list[Deck]
    cut_ranks: list[dict[str, Array]]  # ink masks cut from decks
    rank_fonts: list[Path]
    suits: list[dict[str, Array]]
    fonts: list[Path]  # for anything but a rank
    backs: list[Path]
    jokers: list[Path]
    backgrounds: list[Path]


def pick(rng: Rng, items: Sequence[T]) -> T:
    return items[int(rng.integers(len(items)))]


def log_uniform(rng: Rng, low: float, high: float) -> float:
    return float(low * (high / low) ** rng.random())


@cache
def load_card(path: Path) -> Array:
    card = Image.open(path).convert("RGBA")
    flat = np.asarray(Image.alpha_composite(Image.new("RGBA", card.size, "#f8f8f8"), card))
    scale = _STORED_CARD_HEIGHT / card.height
    return cv2.resize(flat[..., :3], None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


@cache
def load_background(path: Path) -> Array:
    return np.asarray(Image.open(path).convert("RGB"))


@cache
def glyph(font: Path, text: str) -> Array:
    """The ink of some text, cropped tight."""
    sheet = Image.new("L", (110 * len(text) + 60, 190))
    ImageDraw.Draw(sheet).text((25, 130), text, 255, ImageFont.truetype(font, 96), anchor="ls")
    return np.asarray(sheet.crop(sheet.getbbox()))


@cache
def can_print(font: Path, text: str) -> bool:
    shapes = [glyph(font, letter) for letter in text]
    missing = glyph(font, _IN_NO_FONT)
    return all(shape.any() and not np.array_equal(shape, missing) for shape in shapes)


def _cut_glyphs(folders: list[Path], prefix: str, letters: str) -> list[dict[str, Array]]:
    sets = [{c: folder / f"{prefix}_{c}.png" for c in letters} for folder in folders]
    return [
        {c: np.asarray(Image.open(path).convert("L")) for c, path in paths.items()}
        for paths in sets
        if all(path.exists() for path in paths.values())
    ]


def _deck(description: Path) -> Deck:
    facts = json.loads(description.read_text(encoding="utf-8"))
    return Deck(description.parent, facts["kind"] == "scan", facts["corner_boxes"])


@cache
def load_art(root: Path, extra_fonts: Path | None = None, held_out: bool = False) -> Art:
    """The art to train on or, with `held_out`, the art kept from training."""

    def on_this_side(folder: Path) -> bool:
        return (folder.name in HELD_OUT_DECKS) == held_out

    own = sorted(root.glob("fonts/*/*.ttf"))
    extra = sorted(extra_fonts.rglob("*.[ot]tf")) if extra_fonts else []
    fonts = [f for f in own if f.stem not in SUIT_FONTS]
    fonts += [f for f in extra if f.stem in RANK_FONTS]
    rank_fonts = [f for f in extra if f.stem in HELD_OUT_FONTS] if held_out else fonts
    suit_fonts = [] if held_out else [f for f in own + extra if f.stem in SUIT_FONTS]
    glyphs = [folder for folder in sorted(root.glob("glyphs/*")) if on_this_side(folder)]
    art = Art(
        decks=[_deck(p) for p in sorted(root.glob("decks/*/deck.json")) if on_this_side(p.parent)],
        cut_ranks=_cut_glyphs(glyphs, "rank", RANK_LETTERS),
        rank_fonts=rank_fonts,
        suits=_cut_glyphs(glyphs, "suit", SUIT_LETTERS)
        + [dict(zip(SUIT_LETTERS, [glyph(f, c) for c in "♣♦♥♠"], strict=True)) for f in suit_fonts],
        fonts=fonts,
        backs=sorted(root.glob("backs/*.webp")),
        jokers=sorted(root.glob("jokers/*.webp")),
        backgrounds=[
            path
            for n, path in enumerate(sorted(root.glob("backgrounds/*.jpg")))
            if (n % HELD_OUT_BACKGROUND_STEP == 1) == held_out
        ]
        + sorted(root.glob("hands/*.jpg")),
    )
    needed = {
        "decks": art.decks,
        "glyphs": art.cut_ranks and art.suits,
        "fonts": art.fonts,
        "backs": art.backs,
        "jokers": art.jokers,
        "backgrounds": art.backgrounds,
    }
    if missing := [name for name, found in needed.items() if not found]:
        raise ArtError(f"{root} has no {', '.join(missing)}. See docs/training.md for the layout.")
    return art
