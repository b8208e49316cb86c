"""These tests read one real photo in every form that phones, scanners and editors produce."""

import subprocess
import sys

import pytest

from tests.support import ROOT, shared
from vision import PhotoError
from vision.native.decoding import open_photo


@pytest.fixture(scope="module")
def resaved(tmp_path_factory):
    """Return a folder with the photo's readable forms in `good`, and broken files in `bad`."""
    folder = tmp_path_factory.mktemp("resaved") / "forms"
    command = [sys.executable, shared("tools/resave.py"), shared("photos/krtg/1.jpg"), folder]
    subprocess.run(command, check=True, capture_output=True)
    return folder


def test_every_form_of_a_real_photo_reads_the_same(resaved):
    grader = [sys.executable, shared("tools/grade_photos.py"), resaved / "good"]
    options = ["--min-exact", "100", "--command", f'"{sys.executable}" -m webapp']
    result = subprocess.run([*grader, *options], cwd=ROOT, capture_output=True, text=True)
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
def test_a_bad_file_is_refused_with_its_cause(resaved, name, cause):
    with pytest.raises(PhotoError, match=cause):
        open_photo(resaved / "bad" / name)
