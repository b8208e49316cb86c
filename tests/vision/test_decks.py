"""Other decks, and ranks that cannot be seen, through the shipped models."""

import pytest
from PIL import ImageDraw

from scorer.cards import codes
from tests import drawn

HAND = "AS JH QC KD 8S"
FRENCH = {"A": "1", "J": "V", "Q": "D", "K": "R"}
OVERLAPPED = "2C 7S 8H KD 4S"  # at this step, the 8 shows one index, with its rank at RANK
STEP, RANK = 110, (306, 596)


def names(reading):
    return codes(seen.card for seen in reading.cards)


@pytest.mark.parametrize(
    "deck",
    [
        {"marks": FRENCH},
        {"marks": {"J": "B", "Q": "D"}},
        {"marks": {"J": "B", "Q": "V", "K": "H"}},
        {"marks": {"A": "E", "J": "Kn", "Q": "D"}},
        {"black": True},
        {"beside": True},
    ],
    ids=["French", "German", "Dutch", "Swedish", "black", "suit beside"],
)
def test_other_decks(reader, deck):
    reading = reader.read(drawn.picture(HAND, **deck))
    assert names(reading) == HAND.split()
    assert reading.sure


def test_a_french_corner_in_close_up(reader):
    close_up = drawn.picture("KD", marks=FRENCH).crop((30, 530, 190, 710)).resize((960, 1080))
    assert names(reader.read(close_up)) == ["KD"]


def test_a_lone_v_is_a_jack_or_a_queen(reader):
    seen = reader.read(drawn.picture("JH 5S 6C", marks=FRENCH)).cards[0]
    assert set(codes([seen.card, *seen.rivals])) == {"JH", "QH"}
    assert not seen.rank_hidden


def with_an_oval(colour, left, right):
    table, (x, y) = drawn.picture(OVERLAPPED, step=STEP), RANK
    ImageDraw.Draw(table).ellipse((x + left, y - 40, x + right, y + 24), colour)
    return table


def test_a_fingertip_over_the_only_rank_leaves_the_suit_and_the_place(reader):
    reading = reader.read(with_an_oval("#d8a284", -28, 28))
    hidden = reading.cards[2]
    assert [seen.rank_hidden for seen in reading.cards] == [False, False, True, False, False]
    assert sorted(codes([hidden.card, *hidden.rivals])) == sorted(r + "H" for r in "A23456789TJQK")
    assert hidden.box[0] < RANK[0] < hidden.box[2]
    assert hidden.to_json()["rank_hidden"] is True
    assert not reading.sure


def test_glare_does_not_make_a_3_of_an_8(reader):
    reading = reader.read(with_an_oval("white", -30, 0))
    assert "8H" in codes([reading.cards[2].card, *reading.cards[2].rivals])
    assert not reading.sure


def test_a_rank_cut_off_by_the_edge_is_asked_about(reader):
    reading = reader.read(drawn.picture("8H", step=STEP).crop((0, 606, 500, 800)))
    assert [seen.rank_hidden for seen in reading.cards] == [True]


def test_a_covered_corner_is_no_question_where_the_other_shows(reader):
    table = drawn.picture(OVERLAPPED)
    ImageDraw.Draw(table).ellipse((618, 556, 674, 620), "#d8a284")
    reading = reader.read(table)
    assert names(reading) == OVERLAPPED.split()
    assert reading.sure


@pytest.mark.parametrize("letter", "GNY&")
def test_a_letter_that_was_never_taught_raises_a_question(reader, letter):
    reading = reader.read(drawn.picture("2C QS 9H", marks={"Q": letter}))
    assert [seen.doubtful for seen in reading.cards] == [False, True, False]
