import io
import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageEnhance, ImageFilter, ImageOps

from scorer.cards import DECK, codes
from tests import drawn
from tests.support import ROOT, SAMPLE, SAMPLE_HAND, SAMPLE_STARTER
from vision import CardReader, ModelError
from vision.native.networks import shipped_folder

TABLE = Image.open(SAMPLE)
CHANGES = {
    "as it is": lambda image: image,
    "turned": lambda image: image.rotate(137, Image.Resampling.BILINEAR, expand=True),
    "mirrored": ImageOps.mirror,
    "dim": lambda image: ImageEnhance.Brightness(image).enhance(0.2),
    "far": lambda image: ImageOps.expand(image, 900, "#333"),
    "squeezed": lambda image: image.resize((1400, 560)),
    "small": lambda image: image.reduce(3),
}


def names(reading):
    return codes(seen.card for seen in reading.cards)


@pytest.mark.parametrize("change", CHANGES)
def test_the_sample_and_its_starter(reader, change):
    reading = reader.read(drawn.encoded(CHANGES[change](TABLE), quality=90))
    assert sorted(names(reading)) == sorted([*SAMPLE_HAND, SAMPLE_STARTER])
    assert str(reading.starter) == SAMPLE_STARTER


@pytest.mark.parametrize("first", range(0, 52, 13))
def test_every_card_of_an_unseen_deck_once_and_from_left_to_right(reader, first):
    cards = codes(DECK[first : first + 13])
    assert names(reader.read(drawn.photo(" ".join(cards)))) == cards


def test_boxes_are_in_the_photos_own_pixels(reader):
    small, large = (reader.read(drawn.encoded(TABLE.resize((1400 * n, 960 * n)))) for n in (1, 3))
    assert (large.width, large.height, large.sure) == (4200, 2880, True)
    assert np.allclose(
        [s.box for s in large.cards], np.array([s.box for s in small.cards]) * 3, atol=45
    )


def test_a_close_up_of_one_corner(reader):
    assert names(reader.read(drawn.encoded(TABLE.crop((990, 170, 1170, 370))))) == ["5D"]


def test_an_empty_table_is_a_valid_answer(reader):
    reading = reader.read(ImageEnhance.Brightness(TABLE.crop((0, 0, 900, 250))).enhance(2))
    assert (reading.cards, reading.maybe) == ((), ())
    assert reading.sure


def test_cards_that_cannot_be_read_are_not_an_empty_table(reader):
    table = TABLE.copy()
    for index in [(1032, 194, 1070, 280), (1222, 558, 1262, 644)]:
        table.paste(TABLE.getpixel((1180, 260)), index)
    reading = reader.read(table.crop((880, 100, 1400, 760)))
    assert reading.cards == ()
    assert "unread" in reading.problems
    assert not reading.sure


def test_an_image_and_an_array_read_as_their_file_does(reader):
    exif = Image.Exif()
    exif[0x0112] = 6
    file = drawn.encoded(TABLE.transpose(Image.Transpose.ROTATE_90), exif=exif.tobytes())
    from_file, image = reader.read(file), Image.open(io.BytesIO(file))
    assert len(from_file.cards) == 5
    assert reader.read(image) == from_file
    assert reader.read(np.asarray(ImageOps.exif_transpose(image))) == from_file


def test_telemetry_is_turned_off_by_both_switches():
    script = """
import os
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime
del os.environ["ORT_DISABLE_TELEMETRY"]
onnxruntime.disable_telemetry_events = lambda: print("called")
import vision.native.networks
print(os.environ["ORT_DISABLE_TELEMETRY"])
"""
    result = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True
    )
    assert result.stdout.split() == ["called", "1"]


def test_one_card_in_two_places_is_listed_once_and_leaves_a_doubt(reader):
    table = drawn.picture("2C 7S 9H KD 4S")
    table.paste(drawn.picture("2C").crop((0, 500, 400, 1000)), (800, 0))
    reading = reader.read(drawn.encoded(table), expect=5)
    assert (len(reading.cards), len(reading.maybe), reading.problems) == (5, 1, ("repeated",))


def test_distant_cards_on_a_dark_table(reader):
    table = Image.new("RGB", (2400, 1800), "#181410")
    table.paste(drawn.picture("2C 7S 9H KD 4S").crop((50, 550, 1450, 920)).reduce(4), (900, 800))
    assert names(reader.read(drawn.encoded(table))) == ["2C", "7S", "9H", "KD", "4S"]


def test_a_missing_card_makes_the_reading_unsure_only_where_expected(reader):
    four = drawn.photo("2C 7S 9H KD")
    assert [reader.read(four, **hint).sure for hint in ({}, {"expect": 5})] == [True, False]
    assert reader.read(four, expect=5, known=DECK[0]).sure


@pytest.mark.parametrize(
    ("problem", "picture"),
    [
        ("dark", ImageEnhance.Brightness(TABLE).enhance(0.1)),
        ("blurred", TABLE.filter(ImageFilter.GaussianBlur(7))),
        ("distant", ImageOps.expand(TABLE.reduce(5), 500, "#333")),
    ],
)
def test_a_poor_photo_says_how(reader, problem, picture):
    assert reader.read(drawn.encoded(picture), expect=6).problems == (problem,)
    assert reader.read(SAMPLE, expect=6).problems == ()


@pytest.mark.parametrize("name", ["finder.onnx", "reader.onnx", "settings.json"])
def test_a_damaged_or_missing_model_is_named(tmp_path, name):
    folder = shutil.copytree(shipped_folder(), tmp_path / "models")
    (folder / name).write_bytes((folder / name).read_bytes()[:-20])
    with pytest.raises(ModelError, match=f"{name} is damaged"):
        CardReader(folder)
    (folder / name).unlink()
    with pytest.raises(ModelError, match=f"{name} is missing"):
        CardReader(folder)
