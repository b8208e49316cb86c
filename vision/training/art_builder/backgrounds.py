"""This module takes backgrounds from packages: textures, photos, and tables strewn with things."""

import io
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from vision.image.affine import Array
from vision.training.art_builder.packages import Package
from vision.training.art_builder.textures import TEXTURES
from vision.training.randomness import Rng, log_uniform, pick

_SIDE = 512  # pixels
_MIN_SIDE = 400
_MIN_VARIATION = 10  # A picture whose grey levels vary less is as good as blank.
_STREWN_TABLES = 60


def _usable(files: Iterator[io.BytesIO | Path]) -> Iterator[Array]:
    for file in files:
        picture = Image.open(file)
        if min(picture.size) >= _MIN_SIDE:
            square = np.asarray(ImageOps.fit(picture.convert("RGB"), (_SIDE, _SIDE)))
            if square.std(axis=(0, 1)).mean() > _MIN_VARIATION:
                yield square


def _furniture_textures(folder: Path, _rng: Rng) -> Iterator[Array]:
    """Yield the wood, cloth, book covers, keyboards and pictures of some 3D models."""
    for library in ("BlendSwap-CC-0", "BlendSwap-CC-BY", "Scopia"):
        with zipfile.ZipFile(next(folder.rglob(f"{library}.sh3f"))) as archive:
            # Many models share a texture.
            distinct = {
                each.CRC: each for each in archive.infolist() if each.filename.endswith(".jpg")
            }
            yield from _usable(io.BytesIO(archive.read(each)) for each in distinct.values())


def _photos(*patterns: str) -> Callable[[Path, Rng], Iterator[Array]]:
    def photos_in(folder: Path, _rng: Rng) -> Iterator[Array]:
        return _usable(file for pattern in patterns for file in sorted(folder.rglob(pattern)))

    return photos_in


def _strewn_tables(folder: Path, rng: Rng) -> Iterator[Array]:
    """Yield drawn tables that are strewn with cut-out photos of coins, food, signs and tools."""
    things = sorted(folder.rglob("stamps/**/*.png"))
    for _ in range(_STREWN_TABLES):
        table = Image.fromarray(pick(rng, list(TEXTURES.values()))(rng))
        for _ in range(rng.integers(6, 25)):
            side = round(log_uniform(rng, 50, 320))
            thing = ImageOps.contain(Image.open(pick(rng, things)).convert("RGBA"), (side, side))
            thing = thing.rotate(rng.uniform(0, 360), Image.Resampling.BILINEAR, expand=True)
            x, y = rng.integers(-side // 2, _SIDE - side // 2, 2).tolist()
            table.paste(thing, (x, y), thing)
        yield np.asarray(table)


_SEE_COPYRIGHT = "free, as the package's copyright file says"
# Each package is listed with the function that makes backgrounds of its files.
BACKGROUNDS: dict[Package, Callable[[Path, Rng], Iterator[Array]]] = {
    Package(
        "sweethome3d-furniture",
        "BlendSwap contributors, eTeks and Scopia Visual Interfaces Systems",
        "CC0 and CC BY 3.0",
    ): _furniture_textures,
    Package("mate-backgrounds", "The MATE authors", _SEE_COPYRIGHT): _photos("nature/*.jpg"),
    Package("palapeli-data", "The KDE authors", _SEE_COPYRIGHT): _photos("collection/*.jpg"),
    Package("python3-skimage", "The scikit-image authors", _SEE_COPYRIGHT): _photos(
        *(
            f"data/{name}.png"
            for name in ("astronaut", "brick", "coffee", "gravel", "motorcycle_left")
        )
    ),
    Package("tuxpaint-stamps-default", "The Tux Paint authors", "GPL-2.0+"): _strewn_tables,
}
