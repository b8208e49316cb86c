"""This module writes the art folder, with the origin and licence of every part."""

import json
import shutil
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from PIL import Image

from vision.image.affine import Array
from vision.training.art import ArtError
from vision.training.art_builder.backgrounds import BACKGROUNDS
from vision.training.art_builder.drawn_decks import DESIGNS, draw_deck
from vision.training.art_builder.fonts import FEW_FONT_PACKAGES, FONT_PACKAGES, fonts_in
from vision.training.art_builder.indices import cut_glyphs, measure_boxes
from vision.training.art_builder.packaged_decks import DECKS, FEW_DECKS, DeckImages
from vision.training.art_builder.packages import check_programs, fetch
from vision.training.art_builder.textures import TEXTURES

SOURCES_FILE = "SOURCES.json"
# Marks a folder as this module's own, and so as safe to replace.
_MARKER_FILE = "BUILT.txt"
_MARKER_TEXT = f"python -m vision.training.art_builder built this. {SOURCES_FILE} has credits.\n"
_BACKGROUNDS_PER_TEXTURE = 6
_DRAWN_CREDIT = {
    "origin": "drawn by vision.training.art_builder, with any lettering from the fonts in fonts/",
    "author": "cribsnap",
    "licence": "AGPL-3.0-only",
}

# The origin, author and licence of each file or folder, by its path within the art folder.
Sources = dict[str, dict[str, str]]


def _save_image(path: Path, image: Array) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(image).save(path, quality=92, method=0)  # method 0 is WebP's fastest


def _write_deck(root: Path, name: str, deck: DeckImages, credit: dict[str, str]) -> Sources:
    """Write a deck's faces, index boxes, glyphs, back and joker."""
    faces, glyphs = f"decks/{name}", f"glyphs/{name}"
    back, joker = f"backs/{name}.webp", f"jokers/{name}.webp"
    try:
        description = {"kind": "vector", "corner_boxes": measure_boxes(deck.faces)}
    except ArtError as error:
        raise ArtError(f"{name}: {error}") from error
    for code, face in deck.faces.items():
        _save_image(root / faces / f"{code}.webp", face)
    (root / faces / "deck.json").write_text(json.dumps(description), encoding="utf-8")
    for glyph_name, mask in cut_glyphs(deck.faces).items():
        _save_image(root / glyphs / f"{glyph_name}.png", mask)
    if deck.back is not None:
        _save_image(root / back, deck.back)
    _save_image(root / joker, deck.joker)
    return dict.fromkeys((faces, glyphs, back, joker), credit)


def _write_packaged_decks(root: Path, store: Path, few: bool) -> Sources:
    sources: Sources = {}
    for name, deck in (FEW_DECKS if few else DECKS).items():
        images = deck.render(fetch(deck.package, store))
        sources |= _write_deck(root, name, images, deck.package.credit)
    return sources


def _write_drawn_decks(root: Path) -> Sources:
    """Write the drawn decks, in the fonts that the folder already holds."""
    fonts = {path.stem: path for path in root.glob("fonts/*/*.ttf")}
    rng = np.random.default_rng(0)
    sources: Sources = {}
    for name, design in DESIGNS.items():
        sources |= _write_deck(root, name, draw_deck(design, fonts, rng), _DRAWN_CREDIT)
    return sources


def _write_fonts(root: Path, store: Path, few: bool) -> Sources:
    sources = {}
    for package in FEW_FONT_PACKAGES if few else FONT_PACKAGES:
        folder = fetch(package, store)
        path = f"fonts/{folder.name}"
        (root / path).mkdir(parents=True)
        for font in fonts_in(package, folder):
            shutil.copy(font, root / path)
        sources[path] = package.credit
    return sources


def _write_backgrounds(root: Path, store: Path, few: bool) -> Sources:
    rng, sources = np.random.default_rng(0), {}

    def write(name: str, pictures: Iterable[Array], credit: dict[str, str]) -> None:
        for number, picture in enumerate(pictures):
            path = f"backgrounds/{name}-{number}.jpg"
            _save_image(root / path, picture)
            sources[path] = credit

    for name, draw in TEXTURES.items():
        write(name, (draw(rng) for _ in range(_BACKGROUNDS_PER_TEXTURE)), _DRAWN_CREDIT)
    for package, make in ({} if few else BACKGROUNDS).items():
        write(package.name, make(fetch(package, store), rng), package.credit)
    return sources


def _prepare_folder(root: Path) -> None:
    """Make the folder, or empty one that was built before. Any other's files are left alone."""
    if (root / _MARKER_FILE).is_file():
        (root / SOURCES_FILE).unlink(missing_ok=True)  # It is written last, to mark a whole folder.
        for part in ("decks", "glyphs", "fonts", "backs", "jokers", "backgrounds"):
            shutil.rmtree(root / part, ignore_errors=True)
    elif root.exists() and any(root.iterdir()):
        raise ArtError(f"{root} holds files that this command did not build. Name a new folder.")
    root.mkdir(parents=True, exist_ok=True)
    (root / _MARKER_FILE).write_text(_MARKER_TEXT, encoding="utf-8")


def build_art(root: Path, store: Path, few: bool = False) -> None:
    """Build an art folder at `root`, keeping downloads in `store`. `few` is for a toy run."""
    check_programs()
    _prepare_folder(root)
    sources = _write_fonts(root, store, few)
    sources |= _write_packaged_decks(root, store, few)
    sources |= _write_drawn_decks(root)
    sources |= _write_backgrounds(root, store, few)
    text = json.dumps(sources, indent=1, sort_keys=True)
    (root / SOURCES_FILE).write_text(text + "\n", encoding="utf-8")
