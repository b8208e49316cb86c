"""A picture that is ready to be read."""

from dataclasses import dataclass

from vision.affine import Array
from vision.errors import PhotoError

CHOOSE_A_PHOTO = "Choose a photo: JPEG, HEIC, PNG, WebP or AVIF."
_SHORTEST_SIDE = 16


@dataclass(frozen=True)
class Photo:
    """`width` and `height` are the upright photo's own; `pixels` may be smaller."""

    pixels: Array  # in the form that vision.pixels takes on this host
    width: int
    height: int
    is_live_frame: bool = False  # a live camera's frame: another is coming, so a doubt can wait


def check_min_size(width: int, height: int) -> None:
    if min(width, height) < _SHORTEST_SIDE:
        raise PhotoError(f"The picture is only {width} × {height} pixels. {CHOOSE_A_PHOTO}")
