"""A `Photo` is the reading pipeline's input: decoded, upright pixels."""

from dataclasses import dataclass

from vision.errors import PhotoError
from vision.image.affine import Array

CHOOSE_A_PHOTO = "Choose a photo: JPEG, HEIC, PNG, WebP or AVIF."
_MIN_SIDE_PIXELS = 16


@dataclass(frozen=True)
class Photo:
    """This is a decoded photo. `width` and `height` are its full size, and `pixels` may be less."""

    pixels: Array  # RGB on a computer and RGBA in a browser, as `vision.image.pixels` takes them
    width: int
    height: int
    is_live_frame: bool = False  # another frame is coming, so speed matters and a doubt can wait

    @property
    def scale(self) -> float:
        """This converts lengths in `pixels` to lengths in the full-size photo."""
        return float(self.width / self.pixels.shape[1])


def check_min_size(width: int, height: int) -> None:
    """Raise `PhotoError` if a picture is too small to be a photo."""
    if min(width, height) < _MIN_SIDE_PIXELS:
        raise PhotoError(f"The picture is only {width} × {height} pixels. {CHOOSE_A_PHOTO}")
