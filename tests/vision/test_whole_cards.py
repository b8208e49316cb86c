"""These tests run the shipped models on drawn cards that only their whole faces can name."""

import numpy as np
import pytest
from PIL import ImageDraw

from scorer import Card
from scorer.cards import codes
from tests import drawn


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
    assert max(errors) < 6  # in pixels, on a card that is 350 tall


@pytest.mark.parametrize("row", ["QD 5S TC 4H", "7C AH 9S JD", "3S 8D KC 6H"])
def test_a_fan_of_large_print_is_read_by_each_rank_and_the_inverted_suit_below_it(reader, row):
    reading = reader.read(drawn.row_of_faces(row, drawn.large_print, step=125))
    assert card_codes(reading) == row.split()
