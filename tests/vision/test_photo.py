import io
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageOps

from tests.drawn import encoded
from tests.support import ROOT, SAMPLE, shared
from vision import PhotoError, limits
from vision.errors import PhotoTooLargeError
from vision.native.decoding import open_photo

SMALL = Image.open(SAMPLE).reduce(4)


def stored(orientation, kind):
    """A file that shows SMALL once it is turned as its EXIF says."""
    turn = Image.Transpose
    turns = {
        2: turn.FLIP_LEFT_RIGHT,
        3: turn.ROTATE_180,
        4: turn.FLIP_TOP_BOTTOM,
        5: turn.TRANSPOSE,
        6: turn.ROTATE_90,
        7: turn.TRANSVERSE,
        8: turn.ROTATE_270,
    }
    picture = SMALL.transpose(turns[orientation]) if orientation in turns else SMALL
    exif = Image.Exif()
    exif[0x0112] = orientation
    return encoded(picture, kind, exif=exif.tobytes())


def assert_is_small(photo):
    assert (photo.width, photo.height) == SMALL.size
    assert np.abs(photo.pixels.astype(int) - np.asarray(SMALL)).mean() < 6


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "AVIF", "HEIF", "TIFF"])
@pytest.mark.parametrize("orientation", [1, 6])
def test_every_format_comes_out_upright(kind, orientation):
    file = stored(orientation, kind)
    assert_is_small(open_photo(file))
    assert_is_small(open_photo(Image.open(io.BytesIO(file))))


@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_comes_out_upright(orientation):
    assert_is_small(open_photo(stored(orientation, "JPEG")))


def test_a_pillow_image_is_left_as_it_was():
    image = Image.open(io.BytesIO(stored(6, "JPEG")))
    assert_is_small(open_photo(image))
    assert image.size == SMALL.size[::-1]
    assert_is_small(open_photo(image))


@pytest.mark.parametrize("mode", ["RGBA", "CMYK"])
def test_a_pillow_image_need_not_be_rgb(mode):
    assert_is_small(open_photo(SMALL.convert(mode)))


def test_an_array_may_be_a_view_of_another():
    assert_is_small(open_photo(np.asarray(SMALL)[..., ::-1].copy()[..., ::-1]))


def closed_file():
    file = io.BytesIO(b"photo")
    file.close()
    return file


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
        (Image.open(io.BytesIO(encoded(SMALL)[:3000])), "cut short"),
    ],
)
def test_anything_else_is_refused_with_its_cause(source, cause):
    with pytest.raises(PhotoError, match=cause):
        open_photo(source)


def test_a_picture_just_past_the_limit_is_refused_with_two_numbers():
    header_alone = encoded(Image.new("1", (10001, 6500)), "PNG")[:100]
    with pytest.raises(
        PhotoTooLargeError, match=r"65\.1 megapixels, and the limit for PNG is 65\."
    ):
        open_photo(header_alone)


def test_deep_grey_is_not_clipped_and_transparency_is_not_black():
    grey = Image.fromarray(np.full((32, 32), 100 * 257, np.uint16))
    assert open_photo(encoded(grey, "PNG")).pixels[0, 0].tolist() == [100] * 3
    assert open_photo(encoded(Image.new("RGBA", (32, 32)), "PNG")).pixels.min() == 255


def test_a_large_photo_is_shrunk_and_keeps_its_own_size():
    photo = open_photo(encoded(ImageOps.fit(SMALL, (6000, 4000), Image.Resampling.NEAREST)))
    assert (photo.width, photo.height, photo.pixels.shape[1] <= 2000) == (6000, 4000, True)


def test_limits_are_checked_before_decoding(monkeypatch):
    header_alone = encoded(Image.new("1", (9000, 9000)), "PNG")[:100]
    with pytest.raises(PhotoTooLargeError, match="81 megapixels"):
        open_photo(header_alone)
    monkeypatch.setattr(limits, "MAX_BYTES", 1000)
    with pytest.raises(PhotoTooLargeError, match="MB"):
        open_photo(io.BytesIO(bytes(1001)))


@pytest.fixture(scope="module")
def forms(tmp_path_factory):
    out = tmp_path_factory.mktemp("forms") / "all"
    command = [sys.executable, shared("tools/resave.py"), shared("photos/krtg/1.jpg"), out]
    subprocess.run(command, check=True, capture_output=True)
    return out


def test_every_form_of_a_photo_reads_the_same(forms):
    grader = [sys.executable, shared("tools/grade_photos.py"), forms / "good", "--min-exact", "100"]
    command = f'"{sys.executable}" -m webapp'
    result = subprocess.run(
        [*grader, "--command", command], cwd=ROOT, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("empty.jpg", "is empty"),
        ("text.jpg", "not a picture"),
        ("cut-short.jpg", "cut short"),
        ("video.mov", "a video"),
        ("document.pdf", "a PDF"),
        ("900mp.png", "900 megapixels"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(forms, name, cause):
    with pytest.raises(PhotoError, match=cause):
        open_photo(forms / "bad" / name)
