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
from vision.photo import open_photo

SMALL = Image.open(SAMPLE).reduce(4)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF"])
@pytest.mark.parametrize("orientation", [1, 3, 5, 6])
def test_every_format_comes_out_upright(kind, orientation):
    turns = {
        3: Image.Transpose.ROTATE_180,
        5: Image.Transpose.TRANSPOSE,
        6: Image.Transpose.ROTATE_90,
    }
    stored = SMALL.transpose(turns[orientation]) if orientation in turns else SMALL
    exif = Image.Exif()
    exif[0x0112] = orientation
    photo = open_photo(encoded(stored, kind, exif=exif.tobytes()))
    assert (photo.width, photo.height) == SMALL.size
    assert np.abs(photo.pixels.astype(int) - np.asarray(SMALL)).mean() < 6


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
    monkeypatch.setattr(limits, "MOST_BYTES", 1000)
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
