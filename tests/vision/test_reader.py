"""These tests run the whole reader, with the shipped models, on the sample and drawn pictures."""

import io
import json
import shutil
import subprocess
import sys

import cv2
import numpy as np
import pytest
from PIL import ExifTags, Image, ImageEnhance, ImageFilter, ImageOps

from scorer.cards import DECK, codes
from tests import drawn
from tests.support import ROOT, SAMPLE, SAMPLE_HAND, SAMPLE_STARTER
from vision import CardReader, ModelError
from vision.native.models import shipped_folder
from vision.networks import NETWORK_FILES

SAMPLE_IMAGE = Image.open(SAMPLE)
# The reader must see through each of these.
HARMLESS_CHANGES = {
    "unchanged": lambda image: image,
    "rotated": lambda image: image.rotate(137, Image.Resampling.BILINEAR, expand=True),
    "mirrored": ImageOps.mirror,
    "dim": lambda image: ImageEnhance.Brightness(image).enhance(0.2),
    "far": lambda image: ImageOps.expand(image, 900, "#333"),
    "squeezed": lambda image: image.resize((1400, 560)),
    "small": lambda image: image.reduce(3),
}
# It must report each of these as a problem, under this name.
HARMFUL_CHANGES = {
    "dark": lambda image: ImageEnhance.Brightness(image).enhance(0.1),
    "blurred": lambda image: image.filter(ImageFilter.GaussianBlur(7)),
    "distant": lambda image: ImageOps.expand(image.reduce(5), 500, "#333"),
}


def card_codes(reading):
    return codes(seen.card for seen in reading.cards)


def boxes(reading):
    return np.array([seen.box for seen in reading.cards])


@pytest.mark.parametrize("change", HARMLESS_CHANGES)
def test_the_sample_and_its_starter_are_read(reader, change):
    reading = reader.read(drawn.encoded(HARMLESS_CHANGES[change](SAMPLE_IMAGE), quality=90))
    assert sorted(card_codes(reading)) == sorted([*SAMPLE_HAND, SAMPLE_STARTER])
    assert str(reading.starter) == SAMPLE_STARTER


@pytest.mark.parametrize("first", range(0, 52, 13))
def test_every_card_of_an_unseen_deck_is_read_once_and_from_left_to_right(reader, first):
    cards = codes(DECK[first : first + 13])
    assert card_codes(reader.read(drawn.photo(" ".join(cards)))) == cards


def test_boxes_are_in_the_pixels_of_the_full_size_photo(reader):
    small = reader.read(drawn.encoded(SAMPLE_IMAGE))
    large = reader.read(drawn.encoded(SAMPLE_IMAGE.resize((4200, 2880))))
    assert large.width == 4200
    assert large.height == 2880
    assert large.sure
    assert len(large.cards) == 5
    assert np.allclose(boxes(large), 3 * boxes(small), atol=45)


def test_a_close_up_of_one_corner_is_read(reader):
    close_up = SAMPLE_IMAGE.crop((990, 170, 1170, 370))
    assert card_codes(reader.read(drawn.encoded(close_up))) == ["5D"]


def test_an_empty_table_is_a_valid_answer(reader):
    empty_table = ImageEnhance.Brightness(SAMPLE_IMAGE.crop((0, 0, 900, 250))).enhance(2)
    reading = reader.read(empty_table)
    assert reading.cards == ()
    assert reading.maybe == ()
    assert reading.sure


def test_a_card_with_its_indices_painted_out_is_read_by_its_pips(reader):
    picture = SAMPLE_IMAGE.copy()
    paper_colour = picture.getpixel((1180, 260))
    for index_box in [(1032, 194, 1070, 280), (1222, 558, 1262, 644)]:
        picture.paste(paper_colour, index_box)
    reading = reader.read(picture.crop((880, 100, 1400, 760)))
    assert card_codes(reading) == [SAMPLE_STARTER]


def test_an_image_and_an_array_read_as_their_file_does(reader):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    file = drawn.encoded(SAMPLE_IMAGE.transpose(Image.Transpose.ROTATE_90), exif=exif.tobytes())
    from_file = reader.read(file)
    image = Image.open(io.BytesIO(file))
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
import vision.native.models
print(os.environ["ORT_DISABLE_TELEMETRY"])
"""
    result = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True
    )
    assert result.stdout.split() == ["called", "1"]


def test_one_card_in_two_places_is_listed_once_and_leaves_a_doubt(reader):
    picture = drawn.picture("2C 7S 9H KD 4S")
    picture.paste(drawn.picture("2C").crop((0, 500, 400, 1000)), (800, 0))
    reading = reader.read(drawn.encoded(picture), expect=5)
    assert sorted(card_codes(reading)) == ["2C", "4S", "7S", "9H", "KD"]
    assert len(reading.maybe) == 1
    assert reading.problems == ("repeated",)


def test_distant_cards_on_a_dark_table_are_read(reader):
    small_row = drawn.picture("2C 7S 9H KD 4S").crop((50, 550, 1450, 920)).reduce(4)
    table = Image.new("RGB", (2400, 1800), "#181410")
    table.paste(small_row, (900, 800))
    assert card_codes(reader.read(drawn.encoded(table))) == ["2C", "7S", "9H", "KD", "4S"]


def test_four_cards_are_unsure_only_when_a_fifth_is_expected_and_unknown(reader):
    four_cards = drawn.photo("2C 7S 9H KD")
    assert reader.read(four_cards).sure
    assert not reader.read(four_cards, expect=5).sure
    assert reader.read(four_cards, expect=5, known=DECK[0]).sure


@pytest.mark.parametrize("problem", HARMFUL_CHANGES)
def test_an_unsure_reading_of_a_poor_photo_names_the_problem(reader, problem):
    poor_photo = drawn.encoded(HARMFUL_CHANGES[problem](SAMPLE_IMAGE))
    assert reader.read(poor_photo, expect=6).problems == (problem,)


def test_an_unsure_reading_of_a_good_photo_names_no_problem(reader):
    reading = reader.read(SAMPLE, expect=6)
    assert not reading.sure
    assert reading.problems == ()


@pytest.mark.parametrize("name", [*NETWORK_FILES, "settings.json"])
def test_a_damaged_or_missing_model_file_is_named(tmp_path, name):
    folder = shutil.copytree(shipped_folder(), tmp_path / "models")
    path = folder / name
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(ModelError, match=f"{name} is damaged"):
        CardReader(folder)
    path.unlink()
    with pytest.raises(ModelError, match=f"{name} is missing"):
        CardReader(folder)


def test_a_folder_of_models_from_an_earlier_version_is_refused_with_the_way_on(tmp_path):
    settings = {"thresholds": {"proposal": 0.1}, "sha256": {"finder.onnx": "", "reader.onnx": ""}}
    (tmp_path / "settings.json").write_text(json.dumps(settings))
    with pytest.raises(ModelError, match=r"another version of cribsnap.*make models"):
        CardReader(tmp_path)


def test_each_outline_in_a_fan_holds_its_own_index(reader):
    for seen in reader.read(SAMPLE).cards:
        index = np.reshape(seen.box, (2, 2)).mean(axis=0)
        assert cv2.pointPolygonTest(np.array(seen.outline), tuple(index), measureDist=False) > 0
