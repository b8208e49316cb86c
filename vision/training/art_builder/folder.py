"""This module writes the art folder, with the origin and licence of every part."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from PIL import Image

from vision.affine import Array
from vision.training.art import ArtError
from vision.training.art_builder.drawn_decks import DESIGNS, draw_deck
from vision.training.art_builder.indices import cut_glyphs, measure_boxes
from vision.training.art_builder.packages import FONTS, SYSTEM_SHARE, THEMES, check_packages
from vision.training.art_builder.textures import TEXTURES
from vision.training.art_builder.themes import DeckImages, render_theme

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
    _save_image(root / back, deck.back)
    _save_image(root / joker, deck.joker)
    return dict.fromkeys((faces, glyphs, back, joker), credit)


def _write_themes(root: Path, share: Path) -> Sources:
    """Write the packaged decks, several at once, since another process renders each."""

    def write_theme(name: str) -> Sources:
        return _write_deck(root, name, render_theme(share / THEMES[name].path), THEMES[name].credit)

    sources: Sources = {}
    with ThreadPoolExecutor() as pool:
        for theme_sources in pool.map(write_theme, THEMES):
            sources |= theme_sources
    return sources


def _write_drawn_decks(root: Path) -> Sources:
    """Write the drawn decks, in the fonts that the folder already holds."""
    fonts = {path.stem: path for path in root.glob("fonts/*/*.ttf")}
    rng = np.random.default_rng(0)
    sources: Sources = {}
    for name, design in DESIGNS.items():
        sources |= _write_deck(root, name, draw_deck(design, fonts, rng), _DRAWN_CREDIT)
    return sources


def _write_fonts(root: Path, share: Path) -> Sources:
    sources = {}
    for font in FONTS:
        path = f"fonts/{font.package}/{Path(font.path).name}"
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(share / font.path, root / path)
        sources[path] = font.credit
    return sources


def _write_backgrounds(root: Path) -> Sources:
    rng = np.random.default_rng(0)
    for name, draw in TEXTURES.items():
        for number in range(_BACKGROUNDS_PER_TEXTURE):
            _save_image(root / "backgrounds" / f"{name}-{number}.jpg", draw(rng))
    return {"backgrounds": _DRAWN_CREDIT}


def _prepare_folder(root: Path) -> None:
    """Make the folder, or empty one that was built before. Any other's files are left alone."""
    if (root / _MARKER_FILE).is_file():
        for part in ("decks", "glyphs", "fonts", "backs", "jokers", "backgrounds"):
            shutil.rmtree(root / part, ignore_errors=True)
    elif root.exists() and any(root.iterdir()):
        raise ArtError(f"{root} holds files that this command did not build. Name a new folder.")
    root.mkdir(parents=True, exist_ok=True)
    (root / _MARKER_FILE).write_text(_MARKER_TEXT, encoding="utf-8")


def build_art(root: Path, share: Path = SYSTEM_SHARE) -> None:
    """Build a whole art folder at `root`, from the packages' files under `share`."""
    check_packages(share)
    _prepare_folder(root)
    sources = _write_fonts(root, share)
    sources |= _write_themes(root, share)
    sources |= _write_drawn_decks(root)
    sources |= _write_backgrounds(root)
    text = json.dumps(sources, indent=1, sort_keys=True)
    (root / SOURCES_FILE).write_text(text + "\n", encoding="utf-8")
