"""These tests read drawn pictures of unusual decks and covered ranks with the shipped models."""

import pytest
from PIL import ImageDraw

from scorer.cards import RANK_LETTERS, codes
from tests import drawn

HAND = "AS JH QC KD 8S"
FRENCH = {"A": "1", "J": "V", "Q": "D", "K": "R"}
DECKS = {
    "French": {"glyphs": FRENCH},
    "German": {"glyphs": {"J": "B", "Q": "D"}},
    "Dutch": {"glyphs": {"J": "B", "Q": "V", "K": "H"}},
    "Swedish": {"glyphs": {"A": "E", "J": "Kn", "Q": "D"}},
    "black": {"black": True},
    "suit beside rank": {"suit_beside_rank": True},
}

# When this hand overlaps by this step, its 8 shows only one index, whose rank is at this point.
HAND_WITH_AN_8 = "2C 7S 8H KD 4S"
OVERLAPPING_STEP = 110
RANK_X, RANK_Y = 306, 596
SKIN_COLOUR = "#d8a284"


def card_codes(reading):
    return codes(seen.card for seen in reading.cards)


def offered_codes(seen):
    return codes([seen.card, *seen.rivals])


def hand_with_the_8_covered(colour, left, right):
    """Return the overlapping hand, with an oval from `left` to `right` of the 8's centre."""
    picture = drawn.picture(HAND_WITH_AN_8, step=OVERLAPPING_STEP)
    oval = RANK_X + left, RANK_Y - 40, RANK_X + right, RANK_Y + 24
    ImageDraw.Draw(picture).ellipse(oval, colour)
    return picture


@pytest.mark.parametrize("deck", DECKS)
def test_other_decks_are_read(reader, deck):
    reading = reader.read(drawn.picture(HAND, **DECKS[deck]))
    assert card_codes(reading) == HAND.split()
    assert reading.sure


def test_a_french_corner_is_read_in_close_up(reader):
    close_up = drawn.picture("KD", glyphs=FRENCH).crop((30, 530, 190, 710)).resize((960, 1080))
    assert card_codes(reader.read(close_up)) == ["KD"]


def test_a_lone_v_is_a_jack_or_a_queen(reader):
    seen = reader.read(drawn.picture("JH 5S 6C", glyphs=FRENCH)).cards[0]
    assert set(offered_codes(seen)) == {"JH", "QH"}
    assert not seen.rank_hidden


def test_a_fingertip_over_the_only_rank_leaves_the_suit_and_the_position(reader):
    reading = reader.read(hand_with_the_8_covered(SKIN_COLOUR, -28, 28))
    assert [seen.rank_hidden for seen in reading.cards] == [False, False, True, False, False]
    covered = reading.cards[2]
    assert sorted(offered_codes(covered)) == sorted(rank + "H" for rank in RANK_LETTERS)
    left, _, right, _ = covered.box
    assert left < RANK_X < right
    assert covered.to_json()["rank_hidden"] is True
    assert not reading.sure


def test_glare_does_not_make_a_3_of_an_8(reader):
    reading = reader.read(hand_with_the_8_covered("white", -30, 0))
    assert "8H" in offered_codes(reading.cards[2])
    assert not reading.sure


def test_a_rank_cut_off_by_the_edge_is_asked_about(reader):
    reading = reader.read(drawn.picture("8H").crop((0, 606, 500, 800)))
    assert [seen.rank_hidden for seen in reading.cards] == [True]


def test_a_covered_corner_raises_no_question_when_the_other_corner_shows(reader):
    picture = drawn.picture(HAND_WITH_AN_8)
    ImageDraw.Draw(picture).ellipse((618, 556, 674, 620), SKIN_COLOUR)
    reading = reader.read(picture)
    assert card_codes(reading) == HAND_WITH_AN_8.split()
    assert reading.sure


@pytest.mark.parametrize("glyph", "GNY&")
def test_a_glyph_that_was_never_trained_on_raises_a_question(reader, glyph):
    reading = reader.read(drawn.picture("2C QS 9H", glyphs={"Q": glyph}))
    assert [seen.doubtful for seen in reading.cards] == [False, True, False]


@pytest.mark.parametrize("pixels_in_view", [22, 28])
def test_a_sliver_of_a_card_in_a_fan_raises_a_doubt(reader, pixels_in_view):
    picture = drawn.picture("2C 7S 5H", step=OVERLAPPING_STEP)
    left = 60 + 2 * OVERLAPPING_STEP + pixels_in_view
    picture.paste(drawn.picture("KD").crop((60, 560, 310, 910)), (left, 560))
    reading = reader.read(picture)
    assert {"2C", "7S", "KD"} <= set(card_codes(reading))
    assert not reading.sure or "5H" in card_codes(reading)
