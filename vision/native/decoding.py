"""Any phone's file as upright RGB pixels of a workable size."""

import io
import math
import os
import threading
import warnings
from contextlib import nullcontext
from typing import IO

import cv2
import numpy as np
import pillow_heif
from PIL import ExifTags, Image, UnidentifiedImageError

from vision import limits
from vision.affine import Array
from vision.errors import PhotoError, PhotoTooLargeError
from vision.photo import CHOOSE_A_PHOTO, Photo, check_min_size

PhotoSource = str | os.PathLike[str] | bytes | IO[bytes] | Image.Image | Array

_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF", "BMP", "GIF")
_WORKING_SIDE = 1500  # a photo is shrunk by whole factors while its long side stays above this
_STRIP_ROWS = 256
_HEAVY_PIXELS = 5_000_000
# For each EXIF orientation, whether rows and columns are swapped, and then how OpenCV is to flip.
_ORIENTATIONS: dict[object, tuple[bool, int | None]] = {
    2: (False, 1), 3: (False, -1), 4: (False, 0), 5: (True, None), 6: (True, 1), 7: (True, -1),
    8: (True, 0),
}  # fmt: skip
_one_heavy_decode = threading.Lock()

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
Image.MAX_IMAGE_PIXELS = 2_000_000_000  # Pillow's own guard refuses 200 MP; ours comes first
# Blocks this large go back to the system when freed; smaller ones stay with each thread.
Image.core.set_block_size(64 << 20)  # type: ignore[attr-defined]
warnings.filterwarnings("ignore", module=r"PIL\.")  # damaged metadata is no reason to shout


def open_photo(source: PhotoSource) -> Photo:
    """An array is rows, columns and RGB in bytes. An image is turned as its EXIF says."""
    if isinstance(source, str | os.PathLike):
        return _from_path(source)
    if isinstance(source, bytes | bytearray | memoryview):
        return _decode(io.BytesIO(source))
    if isinstance(source, Image.Image):
        return _from_image(source)
    if isinstance(source, np.ndarray):
        return _from_array(source)
    if hasattr(source, "read") and not isinstance(source, io.TextIOBase):
        return _from_file(source)
    raise PhotoError(
        f"A photo cannot be read from {type(source).__name__}. Give a path, bytes, a file opened "
        "in binary mode, a Pillow image or an RGB array."
    )


def _from_array(pixels: Array) -> Photo:
    if pixels.dtype != np.uint8 or pixels.shape[2:] != (3,):
        raise PhotoError(
            f"The array is {pixels.dtype} of shape {pixels.shape}. "
            "Give uint8 of shape (rows, columns, 3), in RGB order."
        )
    height, width = pixels.shape[:2]
    check_min_size(width, height)
    return Photo(_shrunk_array(np.ascontiguousarray(pixels)), width, height)


def _from_image(image: Image.Image) -> Photo:
    """The image is the caller's, so it is neither drafted, turned nor closed."""
    _check_size(image, "a Pillow image")
    try:
        image.load()
        return _turned(np.asarray(_shrunk(image)), image, image.size)
    except Exception as error:  # as in _decode
        raise _damaged() from error


def _from_file(file: IO[bytes]) -> Photo:
    try:
        seekable = not hasattr(file, "seekable") or file.seekable()
        return _decode(file if seekable else io.BytesIO(file.read(limits.MAX_BYTES + 1)))
    except PhotoError:
        raise
    except (AttributeError, OSError, TypeError, ValueError) as error:
        raise PhotoError("The file cannot be read. Open it for reading, in binary mode.") from error


def _from_path(source: str | os.PathLike[str]) -> Photo:
    try:
        with open(source, "rb") as file:  # noqa: PTH123
            return _from_file(file)
    except OSError as error:
        raise PhotoError(f"The file cannot be opened: {error.strerror}. Check its name.") from error


def _not_a_picture(head: bytes) -> PhotoError:
    if not head:
        return PhotoError(f"The file is empty. {CHOOSE_A_PHOTO}")
    if head.startswith(b"%PDF"):
        return PhotoError(f"The file is a PDF document, not a picture. {CHOOSE_A_PHOTO}")
    if head[4:8] == b"ftyp" and head[8:11] in (b"qt ", b"mp4", b"iso", b"3gp", b"M4V"):
        return PhotoError(f"The file is a video, not a picture. {CHOOSE_A_PHOTO}")
    if head[4:8] == b"ftyp" or head.startswith((b"\xff\xd8", b"\x89PNG")):
        return _damaged()
    return PhotoError(f"The file is not a picture. {CHOOSE_A_PHOTO}")


def _damaged() -> PhotoError:
    return PhotoError("The picture is damaged or cut short. Send it again, or take another.")


def _decode(file: IO[bytes]) -> Photo:
    if file.seek(0, os.SEEK_END) > limits.MAX_BYTES:
        raise PhotoTooLargeError(limits.TOO_MANY_BYTES)
    file.seek(0)
    head = file.read(16)
    try:
        image = Image.open(file, formats=_FORMATS)
        _check_size(image, _kind(image))
        return _upright(image, file)
    except PhotoError:
        raise
    except UnidentifiedImageError as error:
        raise _not_a_picture(head) from error
    except Image.DecompressionBombError as error:
        raise PhotoTooLargeError("The picture has billions of pixels. Choose a photo.") from error
    except Exception as error:  # decoders raise all manner of things on damaged files
        raise _damaged() from error


def _shrinks_as_it_decodes(image: Image.Image) -> bool:
    return image.format in ("JPEG", "MPO") and not image.info.get("progressive")


def _kind(image: Image.Image) -> str:
    kind = "progressive JPEG" if image.info.get("progressive") else image.format or ""
    return {"MPO": "JPEG", "HEIF": "HEIC"}.get(kind, kind)


def _check_size(image: Image.Image, kind: str) -> None:
    most = limits.MAX_MEGAPIXELS.get(kind, limits.DEFAULT_MAX_MEGAPIXELS)
    if (megapixels := image.width * image.height / 1e6) > most:
        rounded_up = math.ceil(image.width * image.height / 1e5) / 10  # so never the limit itself
        shown = round(megapixels) if round(megapixels) > most else rounded_up
        raise PhotoTooLargeError(
            f"The picture is too large: {shown} megapixels, and the limit for {kind} is "
            f"{most}. Use the camera's ordinary size, or save a smaller copy."
        )
    check_min_size(*image.size)


def _flattened(image: Image.Image) -> Image.Image:
    """Plain RGB, where Pillow alone would clip deep greys and blacken transparency."""
    if image.mode.startswith("I"):
        image = Image.fromarray((np.asarray(image) >> 8).clip(0, 255).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")


def _shrunk(image: Image.Image) -> Image.Image:
    factor = max(1, max(image.size) // _WORKING_SIDE)
    if image.mode == "RGB":
        return image.reduce(factor) if factor > 1 else image
    # In strips, since converting a large picture whole would double the memory that it takes.
    small = Image.new("RGB", (-(-image.width // factor), -(-image.height // factor)))
    for top in range(0, image.height, _STRIP_ROWS * factor):
        strip = image.crop((0, top, image.width, min(image.height, top + _STRIP_ROWS * factor)))
        small.paste(_flattened(strip).reduce(factor), (0, top // factor))
    return small


def _shrunk_array(pixels: Array) -> Array:
    height, width = pixels.shape[:2]
    factor = max(1, max(width, height) // _WORKING_SIDE)
    size = max(1, width // factor), max(1, height // factor)
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA) if factor > 1 else pixels


def _heic(file: IO[bytes]) -> Photo:
    """Straight from libheif, which turns it upright: Pillow's copy would double the memory."""
    file.seek(0)
    pixels = np.asarray(pillow_heif.open_heif(file))
    height, width = pixels.shape[:2]
    return Photo(np.asarray(_flattened(Image.fromarray(_shrunk_array(pixels)))), width, height)


def _turned(pixels: Array, image: Image.Image, stored_size: tuple[int, int]) -> Photo:
    sideways, flip = _ORIENTATIONS.get(
        image.getexif().get(ExifTags.Base.Orientation), (False, None)
    )
    pixels = cv2.transpose(pixels) if sideways else pixels
    pixels = pixels if flip is None else cv2.flip(pixels, flip)
    return Photo(pixels, *(stored_size[::-1] if sideways else stored_size))


def _loaded(image: Image.Image) -> Array:
    """An ordinary JPEG is decoded straight into an array, which saves a fifth of the time."""
    if _shrinks_as_it_decodes(image) and image.mode == "RGB":
        padded = np.zeros((image.height, image.width, 4), np.uint8)  # as Pillow holds RGB
        target = image.im = Image.frombuffer("RGBX", image.size, padded, "raw", "RGBX", 0, 1).im
        image.load()
        if image.im is target:
            return _shrunk_array(cv2.cvtColor(padded, cv2.COLOR_RGBA2RGB))
    image.load()
    return np.asarray(_shrunk(image))


def _upright(image: Image.Image, file: IO[bytes]) -> Photo:
    heavy = image.width * image.height > _HEAVY_PIXELS and not _shrinks_as_it_decodes(image)
    with _one_heavy_decode if heavy else nullcontext(), image:
        if image.format == "HEIF":
            return _heic(file)
        width, height = image.size
        factor = max(1, max(width, height) // _WORKING_SIDE)
        image.draft(None, (max(1, width // factor), max(1, height // factor)))
        return _turned(_loaded(image), image, (width, height))
