"""These tests run the shipped models on drawn cards that only their whole faces can name."""

import numpy as np
import pytest
from PIL import ImageDraw

from scorer import Card
from scorer.cards import codes
from tests import drawn
from vision.coroutines import run_sync
from vision.detections import detect_cards
from vision.faces.search import search_faces
from vision.native.decoding import open_photo
from vision.native.networks import load_models, shipped_folder
from vision.search import CornerSearch


def card_codes(reading):
    return codes(seen.card for seen in reading.cards)


@pytest.mark.parametrize("row", ["2C 3D 4H 5S 6C", "7D 8H 9S TC"])
def test_cards_with_no_index_are_named_by_their_pips(reader, row):
    reading = reader.read(drawn.row_of_faces(row, drawn.pips_alone))
    assert card_codes(reading) == row.split()


@pytest.mark.parametrize("row", ["AC 2D 3H 4S 5C", "6D 7H 8S 9C", "TD JH QS KC"])
def test_a_deck_with_its_rank_and_suit_in_opposite_corners_is_read(reader, row):
    reading = reader.read(drawn.row_of_faces(row, drawn.large_print))
    assert card_codes(reading) == row.split()


@pytest.mark.parametrize("height_share", [0.7, 0.55])
def test_large_print_is_read_at_a_slant_that_makes_it_look_square(reader, height_share):
    picture = drawn.row_of_faces("6S 7C KD 4H", drawn.large_print)
    slanted = picture.resize((picture.width, round(picture.height * height_share)))
    assert card_codes(reader.read(slanted)) == ["6S", "7C", "KD", "4H"]


def test_a_five_with_its_middle_pip_under_a_thumb_is_not_surely_a_four(reader):
    picture = drawn.row_of_faces("5H", drawn.pips_alone)
    ImageDraw.Draw(picture).rounded_rectangle((140, 690, 460, 780), 45, "#d9a383")
    (seen,) = reader.read(picture).cards
    assert Card.parse("5H") in (seen.card, *seen.rivals)


def test_an_outline_follows_the_edges_of_its_card(reader):
    (seen,) = reader.read(drawn.row_of_faces("6S", drawn.pips_alone)).cards
    corners = [(60, 560), (310, 560), (310, 910), (60, 910)]
    errors = [np.linalg.norm(np.subtract(seen.outline, each), axis=1).min() for each in corners]
    assert max(errors) < 25  # in pixels, on a card that is 350 tall


def test_plain_cards_have_their_faces_read_only_in_a_doubtful_photo():
    models = load_models(shipped_folder())
    search = CornerSearch(models, open_photo(drawn.photo("7D")).pixels)
    run_sync(search.run_first_pass(stop_if_empty=False))

    def faces_read(expect):
        detections = detect_cards(search.corners, models.thresholds, expect)
        return run_sync(search_faces(models, search.pyramid, search.white_level, detections)).read

    assert len(faces_read(expect=2)) > len(faces_read(expect=1))
