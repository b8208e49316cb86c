"""This module loads an art folder: decks, glyphs, fonts, backs, jokers and backgrounds.

docs/training.md describes the folder's layout.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from scorer.cards import RANK_LETTERS, SUIT_LETTERS
from vision.image.affine import Array

# These are never trained on, so that the benchmarks can use art that the models have not seen.
HELD_OUT_DECKS = ("gnome-atlasnye", "gnome-tigullio", "photo-yufan1", "spatz-jumbo")
HELD_OUT_FONTS = (
    "CharisSIL-Regular", "CharisSIL-Bold", "PTF55F", "PTF75F", "OpenSans-Semibold",
    "OpenSans-CondBold",
)  # fmt: skip
_HELD_OUT_BACKGROUND_STEP = 10  # One background in this many is held out too.

# These fonts have card-like lettering. They are used if the folder of extra fonts has them.
RANK_FONTS = (
    "RobotoSlab-Regular", "RobotoSlab-Bold", "C059-Roman", "C059-Bold", "NimbusMonoPS-Bold",
    "routed-gothic", "routed-gothic-narrow", "Dosis-Medium", "Dosis-Bold", "NimbusRoman-Regular",
    "NimbusRoman-Bold", "NimbusSansNarrow-Regular", "NimbusSansNarrow-Bold", "URWBookman-Demi",
    "URWGothic-Demi", "LiberationSans-Bold", "DejaVuSerifCondensed", "DejaVuSerifCondensed-Bold",
    "OldStandard-Bold", "LeagueSpartan-SemiBold", "cmunbx", "cmunrm", "cmunsx", "cmuntb", "cmunobx",
    "cmunorm", "cmunssdc", "RobotoCondensed-Regular", "RobotoCondensed-Medium", "FreeSerifBold",
    "P052-Bold", "LinLibertine_RB", "LinBiolinum_RB", "URWBookman-Light", "DejaVuSansCondensed",
)  # fmt: skip
# These fonts supply suit symbols.
SUIT_FONTS = (
    "noto-sans-symbols-2-400", "DejaVuSans", "FreeSans", "FreeSerif", "LiberationSans-Regular",
    "C059-Roman", "LinBiolinum_R", "Symbola_hint", "DejaVuMathTeXGyre",
)  # fmt: skip

_FONT_SUFFIXES = (".ttf", ".otf", ".woff")
_SUIT_SYMBOLS = "♣♦♥♠"  # in the order of SUIT_LETTERS
_CARD_HEIGHT = 420  # Cards are kept in memory at this height, in pixels.
_PAPER_COLOUR = "#f8f8f8"  # This shows through a card's transparent parts.
_FONT_PIXELS = 96
_CHARACTER_IN_NO_FONT = "\uffff"

# A glyph set holds the ink mask of each rank, or of each suit, by its letter in a card's code.
GlyphSet = dict[str, Array]


class ArtError(ValueError):
    """The art lacks something that scenes need."""


@dataclass(frozen=True)
class Deck:
    """This is one deck in the art folder."""

    folder: Path
    photographed: bool  # It was scanned or photographed, and not drawn.
    # Each index's box, by card code and then by corner, as x0 y0 x1 y1 from 0 to 1.
    boxes: dict[str, dict[str, list[float]]]

    def picture(self, code: str) -> Array:
        """Return the face of the card with a code such as "5H"."""
        return load_card(self.folder / f"{code}.webp")


@dataclass(frozen=True)
class Art:
    """This is everything that scenes are drawn from."""

    decks: list[Deck]
    rank_glyph_sets: list[GlyphSet]  # cut from decks
    suit_glyph_sets: list[GlyphSet]  # cut from decks, or taken from fonts
    rank_fonts: list[Path]
    other_fonts: list[Path]  # for the writing on distractors
    backs: list[Path]
    jokers: list[Path]
    backgrounds: list[Path]


@cache
def load_card(path: Path) -> Array:
    """Return a card's face or back in RGB, at a standard height."""
    card = Image.open(path).convert("RGBA")
    opaque = np.asarray(Image.alpha_composite(Image.new("RGBA", card.size, _PAPER_COLOUR), card))
    scale = _CARD_HEIGHT / card.height
    return cv2.resize(opaque[..., :3], None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


@cache
def load_background(path: Path) -> Array:
    """Return a background in RGB."""
    return np.asarray(Image.open(path).convert("RGB"))


@cache
def render_text(font: Path, text: str) -> Array:
    """Return the ink mask of some text, cropped tight."""
    sheet = Image.new("L", (110 * len(text) + 60, 190))  # This leaves room on every side.
    typeface = ImageFont.truetype(font, _FONT_PIXELS)
    ImageDraw.Draw(sheet).text((25, 130), text, 255, typeface, anchor="ls")
    return np.asarray(sheet.crop(sheet.getbbox()))


@cache
def can_print(font: Path, text: str) -> bool:
    """Return whether a font has every character of the text."""
    masks = [render_text(font, character) for character in text]
    placeholder = render_text(font, _CHARACTER_IN_NO_FONT)
    return all(mask.any() and not np.array_equal(mask, placeholder) for mask in masks)


def _load_glyph_sets(folders: list[Path], prefix: str, letters: str) -> list[GlyphSet]:
    """Return the glyph set of each folder that has a complete one."""
    glyph_sets = []
    for folder in folders:
        paths = {letter: folder / f"{prefix}_{letter}.png" for letter in letters}
        if all(path.exists() for path in paths.values()):
            images = {letter: Image.open(path).convert("L") for letter, path in paths.items()}
            glyph_sets.append({letter: np.asarray(image) for letter, image in images.items()})
    return glyph_sets


def _render_suits(font: Path) -> GlyphSet:
    masks = [render_text(font, symbol) for symbol in _SUIT_SYMBOLS]
    return dict(zip(SUIT_LETTERS, masks, strict=True))


def _load_deck(description_file: Path) -> Deck:
    try:
        description = json.loads(description_file.read_text(encoding="utf-8"))
        photographed, boxes = description["kind"] == "scan", description["corner_boxes"]
    except (ValueError, KeyError, TypeError) as error:
        raise ArtError(
            f'{description_file} must be JSON with a "kind" and "corner_boxes". '
            "See docs/training.md for the layout."
        ) from error
    return Deck(description_file.parent, photographed, boxes)


def _list_backgrounds(root: Path, held_out: bool) -> list[Path]:
    """Return the backgrounds for one purpose. The few pictures of hands serve for both."""
    backgrounds = [
        path
        for i, path in enumerate(sorted(root.glob("backgrounds/*.jpg")))
        if (i % _HELD_OUT_BACKGROUND_STEP == 1) == held_out
    ]
    return backgrounds + sorted(root.glob("hands/*.jpg"))


def _check_complete(art: Art, root: Path) -> None:
    parts = {
        "decks": art.decks,
        "glyphs": art.rank_glyph_sets and art.suit_glyph_sets,
        "fonts": art.other_fonts,
        "backs": art.backs,
        "jokers": art.jokers,
        "backgrounds": art.backgrounds,
    }
    if missing := [name for name, found in parts.items() if not found]:
        raise ArtError(f"{root} has no {', '.join(missing)}. See docs/training.md for the layout.")


@cache
def load_art(root: Path, extra_fonts: Path | None = None, held_out: bool = False) -> Art:
    """Return the art to train on or, with `held_out`, the art that is kept out of training."""

    def is_wanted(deck_folder: Path) -> bool:
        return (deck_folder.name in HELD_OUT_DECKS) == held_out

    if extra_fonts and not extra_fonts.is_dir():
        raise ArtError(f"{extra_fonts} is not a folder of fonts. Check its name.")
    own = sorted(font for font in root.glob("fonts/*/*") if font.suffix in _FONT_SUFFIXES)
    extra = sorted(extra_fonts.rglob("*.[ot]tf")) if extra_fonts else []
    training_fonts = [font for font in own if font.stem not in {*SUIT_FONTS, *HELD_OUT_FONTS}]
    training_fonts += [font for font in extra if font.stem in RANK_FONTS]
    if held_out:
        rank_fonts = [font for font in own + extra if font.stem in HELD_OUT_FONTS]
        suit_fonts = []
    else:
        rank_fonts = training_fonts
        suit_fonts = [font for font in own + extra if font.stem in SUIT_FONTS]

    deck_files = sorted(root.glob("decks/*/deck.json"))
    glyph_folders = [folder for folder in sorted(root.glob("glyphs/*")) if is_wanted(folder)]
    suits_from_decks = _load_glyph_sets(glyph_folders, "suit", SUIT_LETTERS)
    art = Art(
        decks=[_load_deck(file) for file in deck_files if is_wanted(file.parent)],
        rank_glyph_sets=_load_glyph_sets(glyph_folders, "rank", RANK_LETTERS),
        suit_glyph_sets=suits_from_decks + [_render_suits(font) for font in suit_fonts],
        rank_fonts=rank_fonts,
        other_fonts=training_fonts,
        backs=sorted(root.glob("backs/*.webp")),
        jokers=sorted(root.glob("jokers/*.webp")),
        backgrounds=_list_backgrounds(root, held_out),
    )
    _check_complete(art, root)
    return art
