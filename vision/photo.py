"""A `Photo` is the reading pipeline's input: decoded, upright pixels."""

from dataclasses import dataclass

from vision.affine import Array
from vision.errors import PhotoError

CHOOSE_A_PHOTO = "Choose a photo: JPEG, HEIC, PNG, WebP or AVIF."
_MIN_SIDE_PIXELS = 16


@dataclass(frozen=True)
class Photo:
    """This is a decoded photo. `width` and `height` are its full size, and `pixels` may be less."""

    pixels: Array  # RGB on a computer and RGBA in a browser, as `vision.pixels` takes them
    width: int
    height: int
    is_live_frame: bool = False  # another frame is coming, so speed matters and a doubt can wait


def check_min_size(width: int, height: int) -> None:
    """Raise `PhotoError` if a picture is too small to be a photo."""
    if min(width, height) < _MIN_SIDE_PIXELS:
        raise PhotoError(f"The picture is only {width} × {height} pixels. {CHOOSE_A_PHOTO}")
