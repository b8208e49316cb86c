"""These tests check that every kind of file is decoded upright, or refused with its cause."""

import io
import subprocess
import sys

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageOps

from scorer.cards import codes
from tests.drawn import encoded
from tests.support import ROOT, SAMPLE, SAMPLE_HAND, SAMPLE_STARTER
from vision import PhotoError
from vision.errors import PhotoTooLargeError
from vision.native.decoding import open_photo

PICTURE = Image.open(SAMPLE).reduce(8)
# How a camera stores an upright picture, under each EXIF orientation but the first.
STORED_TRANSPOSES = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}
MOTION_PHOTO_VIDEO = b"\0\0\0\x18ftypmp42" + bytes(2000)
# These forms are what scanners, editors and phones' special modes make of an image.
UNUSUAL_FORMS = {
    "BMP": lambda image: encoded(image, "BMP"),
    "GIF": lambda image: encoded(image, "GIF"),
    "progressive JPEG": lambda image: encoded(image, progressive=True),
    "CMYK JPEG": lambda image: encoded(image.convert("CMYK")),
    "portrait mode": lambda image: encoded(
        image, "MPO", save_all=True, append_images=[image.reduce(4)]
    ),
    "motion photo": lambda image: encoded(image) + MOTION_PHOTO_VIDEO,
    "transparent border": lambda image: encoded(
        ImageOps.expand(image.convert("RGBA"), 40, (0, 0, 0, 0)), "PNG", compress_level=1
    ),
    "16-bit grey": lambda image: encoded(
        Image.fromarray(np.asarray(image.convert("L"), np.uint16) * 257), "PNG", compress_level=1
    ),
}


def file_with_orientation(orientation, file_format):
    """Return a file that shows `PICTURE` once it is turned as its EXIF says."""
    stored = PICTURE
    if orientation in STORED_TRANSPOSES:
        stored = PICTURE.transpose(STORED_TRANSPOSES[orientation])
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    return encoded(stored, file_format, exif=exif.tobytes(), quality=90)


def png_header(width, height):
    """Return the start of a PNG, which gives its size and cannot be decoded."""
    return encoded(Image.new("1", (width, height)), "PNG", compress_level=1)[:100]


def closed_file():
    file = io.BytesIO(b"photo")
    file.close()
    return file


def assert_shows_the_picture(photo):
    assert photo.width == PICTURE.width
    assert photo.height == PICTURE.height
    assert np.abs(photo.pixels.astype(int) - np.asarray(PICTURE)).mean() < 6


@pytest.mark.parametrize("file_format", ["PNG", "WEBP", "AVIF", "HEIF", "TIFF"])
@pytest.mark.parametrize("orientation", [1, 6])
def test_every_format_comes_out_upright(file_format, orientation):
    file = file_with_orientation(orientation, file_format)
    assert_shows_the_picture(open_photo(file))
    assert_shows_the_picture(open_photo(Image.open(io.BytesIO(file))))


@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_comes_out_upright(orientation):
    assert_shows_the_picture(open_photo(file_with_orientation(orientation, "JPEG")))


@pytest.mark.parametrize("form", UNUSUAL_FORMS)
def test_an_unusual_form_of_the_sample_reads_the_same(reader, form):
    reading = reader.read(UNUSUAL_FORMS[form](Image.open(SAMPLE).reduce(2)))
    assert set(codes(seen.card for seen in reading.cards)) == {*SAMPLE_HAND, SAMPLE_STARTER}


@pytest.mark.parametrize("name", ["Main de Zoë (1).JPEG", "no-extension", "really-a-jpeg.png"])
def test_the_name_of_a_file_does_not_matter(tmp_path, name):
    path = tmp_path / name
    path.write_bytes(file_with_orientation(1, "JPEG"))
    assert_shows_the_picture(open_photo(path))


def test_a_pillow_image_is_left_as_it_was():
    image = Image.open(io.BytesIO(file_with_orientation(6, "JPEG")))
    stored_size = image.size
    assert_shows_the_picture(open_photo(image))
    assert image.size == stored_size
    assert_shows_the_picture(open_photo(image))


@pytest.mark.parametrize("mode", ["RGBA", "CMYK"])
def test_a_pillow_image_need_not_be_rgb(mode):
    assert_shows_the_picture(open_photo(PICTURE.convert(mode)))


def test_an_array_need_not_be_contiguous():
    bgr = np.asarray(PICTURE)[..., ::-1].copy()
    assert_shows_the_picture(open_photo(bgr[..., ::-1]))


def test_16_bit_grey_is_not_clipped():
    grey = Image.fromarray(np.full((32, 32), 100 * 257, np.uint16))
    assert open_photo(encoded(grey, "PNG")).pixels[0, 0].tolist() == [100, 100, 100]


def test_transparency_becomes_white():
    transparent = Image.new("RGBA", (32, 32))
    assert open_photo(encoded(transparent, "PNG")).pixels.min() == 255


def test_a_large_photo_is_shrunk_and_keeps_its_full_size_on_record():
    photo = open_photo(encoded(PICTURE.resize((6000, 4000), Image.Resampling.NEAREST)))
    assert photo.width == 6000
    assert photo.height == 4000
    assert photo.pixels.shape == (1000, 1500, 3)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (None, "from NoneType"),
        (5, "from int"),
        ([[0, 0, 0]], "from list"),
        (io.StringIO("text"), "binary mode"),
        (closed_file(), "cannot be read"),
        (np.zeros((32, 32, 3)), "float64"),
        (np.zeros((32, 32), np.uint8), r"shape \(32, 32\)"),
        (np.zeros((3, 32, 32), np.uint8), r"shape \(3, 32, 32\)"),
        (np.zeros((0, 32, 3), np.uint8), "only 32 × 0"),
        (Image.new("RGB", (4, 4)), "only 4 × 4"),
        (Image.open(io.BytesIO(encoded(PICTURE)[:1500])), "cut short"),
    ],
)
def test_a_bad_source_is_refused_with_its_cause(source, cause):
    with pytest.raises(PhotoError, match=cause):
        open_photo(source)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(b"", "is empty", id="empty"),
        pytest.param(b"5H 5D 5S JC 5C\n", "file is not a picture", id="text"),
        pytest.param(encoded(PICTURE)[:1500], "cut short", id="truncated"),
        pytest.param(b"\0\0\0\x14ftypqt  " + bytes(5000), "a video", id="video"),
        pytest.param(encoded(PICTURE, "PDF"), "a PDF", id="PDF"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(PhotoError, match=cause):
        open_photo(content)


def test_too_many_pixels_are_refused_before_decoding():
    with pytest.raises(PhotoTooLargeError, match="81 megapixels"):
        open_photo(png_header(9000, 9000))


def test_a_picture_just_past_the_limit_is_not_said_to_be_at_the_limit():
    message = r"65\.1 megapixels, and the limit for PNG is 65\."
    with pytest.raises(PhotoTooLargeError, match=message):
        open_photo(png_header(10001, 6500))


def test_too_many_bytes_are_refused_before_decoding():
    with pytest.raises(PhotoTooLargeError, match="over 100 MB"):
        open_photo(io.BytesIO(bytes(100_000_001)))


def test_reading_photos_leaves_the_programs_pillow_as_it_was():
    script = """
import warnings
import cv2, numpy, onnxruntime
from PIL import Image
before = Image.MAX_IMAGE_PIXELS, list(warnings.filters)
from vision import CardReader
CardReader().read("webapp/static/sample.jpg")
assert (Image.MAX_IMAGE_PIXELS, warnings.filters) == before
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0
