"""This module lists the packages that hold the fonts which `art.py` names."""

from collections.abc import Iterator
from pathlib import Path

from vision.training.art import HELD_OUT_FONTS, RANK_FONTS, SUIT_FONTS
from vision.training.art_builder.drawn_decks import DESIGNS
from vision.training.art_builder.packages import Package

_WANTED = {
    *RANK_FONTS,
    *SUIT_FONTS,
    *HELD_OUT_FONTS,
    *(each.rank_font for each in DESIGNS.values()),
}
_WEIGHTS = (400, 500, 700)


def _from_debian(*names: str) -> list[Package]:
    terms = "free, as the package's copyright file says"
    return [
        Package(f"fonts-{name}", "named in the package's copyright file", terms) for name in names
    ]


def _from_npm(*names: str) -> list[Package]:
    return [Package(f"@fontsource/{name}@5", "named in its licence", "OFL-1.1") for name in names]


FEW_FONT_PACKAGES = _from_debian("dejavu-core", "liberation", "routed-gothic", "open-sans")
FONT_PACKAGES = [
    *FEW_FONT_PACKAGES,
    *_from_debian(
        "cmu", "dejavu-extra", "dosis", "freefont-ttf", "league-spartan", "linuxlibertine",
        "oldstandard", "paratype", "roboto-slab", "roboto-unhinted", "sil-charis", "symbola",
        "urw-base35",
    ),
    *_from_npm(
        "arvo", "barlow-condensed", "besley", "bitter", "kreon", "oswald", "patua-one",
        "pt-sans-narrow", "rokkitt", "stint-ultra-condensed", "varela-round",
    ),
]  # fmt: skip


def fonts_in(package: Package, folder: Path) -> Iterator[Path]:
    """Yield the files to take from an unpacked package."""
    if package.is_npm:
        for weight in _WEIGHTS:
            yield from folder.glob(f"files/*-latin-{weight}-normal.woff")
    else:
        yield from (file for file in folder.rglob("*.[ot]tf") if file.stem in _WANTED)
