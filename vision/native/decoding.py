"""This module decodes any phone's photo into upright RGB pixels of a workable size.

Whatever cannot be decoded raises a `PhotoError`, whose message tells the player what to do.
"""

import io
import math
import os
import threading
from contextlib import nullcontext, suppress
from typing import IO

import cv2
import numpy as np
import pillow_heif
from PIL import ExifTags, Image

from vision import limits
from vision.errors import PhotoError, PhotoTooLargeError
from vision.image.affine import Array
from vision.image.photo import CHOOSE_A_PHOTO, Photo, check_min_size

PhotoSource = str | os.PathLike[str] | bytes | IO[bytes] | Image.Image | Array

_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF", "BMP", "GIF")
_FORMAT_DISPLAY_NAMES = {"MPO": "JPEG", "HEIF": "HEIC"}
_HEADER_BYTES = 16
_JPEG_AND_PNG_SIGNATURES = (b"\xff\xd8", b"\x89PNG")
_VIDEO_BRANDS = (b"qt ", b"mp4", b"iso", b"3gp", b"M4V")

_MIN_WORKING_SIDE = 1500  # A photo is shrunk by a whole factor, to no fewer pixels long than this.
_STRIP_ROWS = 256  # A large image is converted in strips that give this many rows of the result.
_MAX_CONCURRENT_DECODE_PIXELS = 5_000_000  # Larger images take turns, to bound the memory in use.
_large_decode_lock = threading.Lock()

# These are OpenCV's codes for `cv2.flip`.
_FLIP_VERTICAL, _FLIP_HORIZONTAL, _FLIP_BOTH = 0, 1, -1
# Each EXIF orientation is undone by an optional transpose, and then an optional flip.
_ORIENTATIONS: dict[object, tuple[bool, int | None]] = {
    2: (False, _FLIP_HORIZONTAL),
    3: (False, _FLIP_BOTH),
    4: (False, _FLIP_VERTICAL),
    5: (True, None),
    6: (True, _FLIP_HORIZONTAL),
    7: (True, _FLIP_BOTH),
    8: (True, _FLIP_VERTICAL),
}

# Blocks this large go back to the system when freed, whereas smaller ones stay with each thread.
_PILLOW_BLOCK_BYTES = 64 * 1024 * 1024

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
Image.core.set_block_size(_PILLOW_BLOCK_BYTES)  # type: ignore[attr-defined]


def open_photo(source: PhotoSource) -> Photo:
    """Make a photo from a path, bytes, a binary file, a Pillow image or an RGB array of bytes.

    All but an array are turned upright as their EXIF orientation says.
    """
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
    return Photo(_shrink_array(np.ascontiguousarray(pixels)), width, height)


def _from_image(image: Image.Image) -> Photo:
    """Make a photo from the caller's own image, without altering or closing it."""
    _check_size(image, "a Pillow image")
    try:
        image.load()
        return _apply_orientation(np.asarray(_shrink_image(image)), image, image.size)
    except Exception as error:  # Decoders raise all manner of errors on damaged files.
        raise _damaged_error() from error


def _from_file(file: IO[bytes]) -> Photo:
    try:
        if hasattr(file, "seekable") and not file.seekable():
            file = io.BytesIO(file.read(limits.MAX_BYTES + 1))
        return _decode(file)
    except PhotoError:
        raise
    except (AttributeError, OSError, TypeError, ValueError) as error:
        raise PhotoError("The file cannot be read. Open it for reading, in binary mode.") from error


def _from_path(path: str | os.PathLike[str]) -> Photo:
    try:
        with open(path, "rb") as file:  # noqa: PTH123
            return _from_file(file)
    except OSError as error:
        raise PhotoError(f"The file cannot be opened: {error.strerror}. Check its name.") from error


def _decode(file: IO[bytes]) -> Photo:
    """Check a seekable file against the size limits, and then decode it."""
    if file.seek(0, os.SEEK_END) > limits.MAX_BYTES:
        raise PhotoTooLargeError(limits.TOO_MANY_BYTES)
    file.seek(0)
    header = file.read(_HEADER_BYTES)
    try:
        image = _open_header(file, header)
        _check_size(image, _format_name(image))
        return _decode_pixels(image, file)
    except PhotoError:
        raise
    except Image.DecompressionBombError as error:
        raise PhotoTooLargeError("The picture has too many pixels. Save a smaller copy.") from error
    except Exception as error:  # Decoders raise all manner of errors on damaged files.
        raise _damaged_error() from error


def _open_header(file: IO[bytes], header: bytes) -> Image.Image:
    """Open an image as `Image.open` does, but for its limit on pixels.

    That would refuse a 200 MP photo, and is the whole program's to set. `vision.limits` applies.
    """
    Image.preinit()  # This loads only the commonest decoders.
    for name in _FORMATS:
        if name not in Image.OPEN:
            Image.init()
        factory, accepts = Image.OPEN[name]
        if accepts and accepts(header) is True:
            file.seek(0)
            with suppress(SyntaxError):  # This is how a decoder says that the file is not its own.
                return factory(file, "")
    raise _unidentified_error(header)


def _unidentified_error(header: bytes) -> PhotoError:
    """Return an error that says what a file seems to be, going by its first bytes."""
    if not header:
        return PhotoError(f"The file is empty. {CHOOSE_A_PHOTO}")
    if header.startswith(b"%PDF"):
        return PhotoError(f"The file is a PDF document, not a picture. {CHOOSE_A_PHOTO}")
    # HEIC, AVIF and phones' videos share the ISO media container, and differ in its brand.
    is_iso_media = header[4:8] == b"ftyp"
    if is_iso_media and header[8:].startswith(_VIDEO_BRANDS):
        return PhotoError(f"The file is a video, not a picture. {CHOOSE_A_PHOTO}")
    if is_iso_media or header.startswith(_JPEG_AND_PNG_SIGNATURES):
        return _damaged_error()
    return PhotoError(f"The file is not a picture. {CHOOSE_A_PHOTO}")


def _damaged_error() -> PhotoError:
    return PhotoError("The picture is damaged or cut short. Send it again, or take another.")


def _is_baseline_jpeg(image: Image.Image) -> bool:
    """Return whether this is an ordinary JPEG, which can be shrunk while it is decoded."""
    return image.format in ("JPEG", "MPO") and not image.info.get("progressive")


def _format_name(image: Image.Image) -> str:
    """Return the image's format as the limits and the error messages name it."""
    if image.info.get("progressive"):
        return "progressive JPEG"
    name = image.format or ""
    return _FORMAT_DISPLAY_NAMES.get(name, name)


def _check_size(image: Image.Image, format_name: str) -> None:
    """Raise a `PhotoError` if the image has too many pixels for its format, or too few."""
    limit = limits.MAX_MEGAPIXELS.get(format_name, limits.DEFAULT_MAX_MEGAPIXELS)
    pixel_count = image.width * image.height
    megapixels = pixel_count / 1e6
    if megapixels > limit:
        rounded: float = round(megapixels)
        if rounded <= limit:
            # Round up to a tenth, so that the message never refuses the limit itself.
            rounded = math.ceil(pixel_count / 1e5) / 10
        raise PhotoTooLargeError(
            f"The picture is too large: {rounded} megapixels, and the limit for {format_name} is "
            f"{limit}. Use the camera's ordinary size, or save a smaller copy."
        )
    check_min_size(*image.size)


def _decode_pixels(image: Image.Image, file: IO[bytes]) -> Photo:
    """Decode an image of which only the header has been read, and close it."""
    width, height = image.size
    is_large = width * height > _MAX_CONCURRENT_DECODE_PIXELS and not _is_baseline_jpeg(image)
    lock = _large_decode_lock if is_large else nullcontext()
    with lock, image:
        if image.format == "HEIF":
            return _decode_heic(file)
        image.draft(None, _working_size(width, height))
        return _apply_orientation(_load_pixels(image), image, (width, height))


def _decode_heic(file: IO[bytes]) -> Photo:
    """Decode with libheif directly, since Pillow's copy would double the memory in use.

    Libheif turns the picture upright by itself.
    """
    file.seek(0)
    pixels = np.asarray(pillow_heif.open_heif(file))
    height, width = pixels.shape[:2]
    small = _convert_to_rgb(Image.fromarray(_shrink_array(pixels)))
    return Photo(np.asarray(small), width, height)


def _load_pixels(image: Image.Image) -> Array:
    """Return an image's RGB pixels at the working size."""
    if _is_baseline_jpeg(image) and image.mode == "RGB":
        # Decoding straight into an array saves a fifth of the time. Pillow holds RGB in four bytes.
        buffer = np.zeros((image.height, image.width, 4), np.uint8)
        storage = Image.frombuffer("RGBX", image.size, buffer, "raw", "RGBX", 0, 1).im
        image.im = storage
        image.load()
        if image.im is storage:
            return _shrink_array(cv2.cvtColor(buffer, cv2.COLOR_RGBA2RGB))
    image.load()
    return np.asarray(_shrink_image(image))


def _convert_to_rgb(image: Image.Image) -> Image.Image:
    """Convert to RGB. Pillow's own conversion would clip 16-bit grey and blacken transparency."""
    if image.mode.startswith("I"):
        high_bytes = np.asarray(image) >> 8
        image = Image.fromarray(high_bytes.clip(0, 255).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")


def _shrink_factor(width: int, height: int) -> int:
    return max(1, max(width, height) // _MIN_WORKING_SIDE)


def _working_size(width: int, height: int) -> tuple[int, int]:
    factor = _shrink_factor(width, height)
    return max(1, width // factor), max(1, height // factor)


def _shrink_image(image: Image.Image) -> Image.Image:
    """Return an image of any mode as RGB, at the working size."""
    factor = _shrink_factor(*image.size)
    if image.mode == "RGB":
        return image.reduce(factor) if factor > 1 else image
    # Converting a large image whole would double the memory that it takes, so it goes in strips.
    small = Image.new("RGB", (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    strip_height = _STRIP_ROWS * factor
    for top in range(0, image.height, strip_height):
        strip = image.crop((0, top, image.width, min(image.height, top + strip_height)))
        small.paste(_convert_to_rgb(strip).reduce(factor), (0, top // factor))
    return small


def _shrink_array(pixels: Array) -> Array:
    """Return an array of pixels at the working size."""
    height, width = pixels.shape[:2]
    if _shrink_factor(width, height) == 1:
        return pixels
    return cv2.resize(pixels, _working_size(width, height), interpolation=cv2.INTER_AREA)


def _apply_orientation(pixels: Array, image: Image.Image, stored_size: tuple[int, int]) -> Photo:
    """Turn pixels upright as the image's EXIF says. `stored_size` is their full size."""
    orientation = image.getexif().get(ExifTags.Base.Orientation)
    transpose, flip = _ORIENTATIONS.get(orientation, (False, None))
    width, height = stored_size
    if transpose:
        pixels = cv2.transpose(pixels)
        width, height = height, width
    if flip is not None:
        pixels = cv2.flip(pixels, flip)
    return Photo(pixels, width, height)
