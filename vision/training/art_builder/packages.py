"""This module names what the art takes from each Debian package, and checks that it is there."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from vision.training.art import ArtError

SYSTEM_SHARE = Path("/usr/share")
SVG_RENDERER = "rsvg-convert"
_SVG_RENDERER_PACKAGE = "librsvg2-bin"


@dataclass(frozen=True)
class PackagedFile:
    """A file that a Debian package installs, with the credit that it is owed."""

    package: str
    path: str  # relative to /usr/share
    author: str
    licence: str

    @property
    def credit(self) -> dict[str, str]:
        """The origin, author and licence, as an art folder records them."""
        origin = f"Debian package {self.package}, {self.path}"
        return {"origin": origin, "author": self.author, "licence": self.licence}


def _describe_theme(name: str, author: str) -> PackagedFile:
    return PackagedFile("gnome-cards-data", f"aisleriot/cards/{name}.svgz", author, "GPL-3+")


def _describe_dejavu(name: str) -> PackagedFile:
    path = f"fonts/truetype/dejavu/{name}.ttf"
    return PackagedFile("fonts-dejavu-core", path, "Bitstream; DejaVu authors", "Bitstream-Vera")


def _describe_liberation(name: str) -> PackagedFile:
    path = f"fonts/truetype/liberation/{name}.ttf"
    licence = "GPL-2 with font exception (version 1), OFL-1.1 (version 2)"
    return PackagedFile("fonts-liberation", path, "Red Hat", licence)


def _describe_routed_gothic(name: str) -> PackagedFile:
    path = f"fonts/truetype/routed-gothic/{name}.ttf"
    return PackagedFile("fonts-routed-gothic", path, "Darren Embry", "OFL-1.1")


# AisleRiot's themes with two English indices, by the name of the deck that each becomes.
# The last two are in HELD_OUT_DECKS, so that the benchmark has decks that training never saw.
THEMES = {
    "gnome-anglo": _describe_theme("anglo", "Aike Reyer, Vincent Bermel"),
    "gnome-anglo-poker": _describe_theme("anglo_poker", "Vincent Bermel, Adrian Kennard"),
    "gnome-neoclassical": _describe_theme("neoclassical", "Charles Esquiaqui, Vincent Bermel"),
    "gnome-simplistic": _describe_theme("simplistic", "Adrian Kennard, Vincent Bermel"),
    "gnome-atlasnye": _describe_theme("atlasnye", "Vincent Bermel"),
    "gnome-tigullio": _describe_theme("tigullio", "Luciano Montanaro, Vincent Bermel"),
}
FONTS = (
    _describe_dejavu("DejaVuSans"),
    _describe_dejavu("DejaVuSans-Bold"),
    _describe_dejavu("DejaVuSerif-Bold"),
    _describe_liberation("LiberationSans-Regular"),
    _describe_liberation("LiberationSans-Bold"),
    _describe_liberation("LiberationSerif-Bold"),
    _describe_routed_gothic("routed-gothic"),
    _describe_routed_gothic("routed-gothic-narrow"),
)


def check_packages(share: Path) -> None:
    """Raise an ArtError that names every package whose files are not installed."""
    files = (*THEMES.values(), *FONTS)
    missing = {file.package for file in files if not (share / file.path).is_file()}
    if not shutil.which(SVG_RENDERER):
        missing.add(_SVG_RENDERER_PACKAGE)
    if missing:
        names = " ".join(sorted(missing))
        raise ArtError(
            f"The art needs Debian packages that are not installed: {names}\n"
            f"Install them with: sudo apt-get install {names}"
        )
