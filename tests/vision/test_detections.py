"""Alphabets and hidden ranks, on corners laid out by hand."""

import pytest

from scorer import Card
from scorer.cards import DECK, RANK_LETTERS
from tests.vision.synthetic_corners import THRESHOLDS, corner
from vision.detections import detect_cards
from vision.native.networks import load_models, shipped_folder
from vision.rank_glyphs import ALPHABETS, RANK_GLYPHS


def row(*names):
    return [corner(name, 600 * n) for n, name in enumerate(names)]


def covered(suit, x, degrees=0, likeliest="7"):
    guesses = {mark + suit: 1 + (mark == likeliest) for mark in RANK_GLYPHS}
    return corner(guesses, x, degrees=degrees, hidden=0.99)


def order_from_left(found):
    return sorted(found.cards, key=lambda card: card.group.middle[0])


def names(found):
    return [str(DECK[card.best]) for card in order_from_left(found)]


def rivals(found, place):
    return [str(DECK[n]) for n in found.rivals(order_from_left(found)[place])]


@pytest.mark.parametrize("alphabet", ALPHABETS)
def test_a_whole_suit_in_each_alphabet(alphabet):
    found = detect_cards(row(*(mark + "H" for mark in ALPHABETS[alphabet])), THRESHOLDS)
    assert names(found) == [rank + "H" for rank in RANK_LETTERS]
    assert found.sure


@pytest.mark.parametrize(
    ("other", "meaning"), [("R", "JS"), ("D", "JS"), ("1", "JS"), ("H", "QS"), ("B", "QS")]
)
def test_another_letter_settles_a_v(other, meaning):
    found = detect_cards(row("VS", other + "H", "5C"), THRESHOLDS)
    assert names(found)[0] == meaning
    assert found.sure


@pytest.mark.parametrize("other", ["9H", "VH", "AH"])
def test_a_v_that_nothing_settles_is_asked_about(other):
    found = detect_cards(row("VS", other, "5C"), THRESHOLDS)
    assert {names(found)[0], *rivals(found, 0)} == {"JS", "QS"}
    assert not order_from_left(found)[0].rank_hidden


def test_four_corners_do_not_settle_a_v_by_saying_it_often():
    assert not detect_cards([corner("VS"), corner("VS", degrees=180)], THRESHOLDS).sure


@pytest.mark.parametrize(("english", "other"), [("8", "B"), ("10", "D"), ("J", "1"), ("K", "R")])
def test_an_english_deck_is_not_doubted_for_a_likeness_to_another_alphabet(english, other):
    found = detect_cards(row({english + "S": 0.6, other + "S": 0.4}, "QH", "5C"), THRESHOLDS)
    assert DECK[order_from_left(found)[0].best].label == english + "♠"
    assert found.sure


def test_the_same_likeness_is_a_question_on_a_german_deck():
    found = detect_cards(row({"8S": 0.6, "BS": 0.4}, "DH", "BC"), THRESHOLDS)
    assert rivals(found, 0) == ["JS"]


def test_a_mark_of_no_alphabet_is_a_hidden_rank():
    found = detect_cards(row("?D", "5C"), THRESHOLDS)
    assert order_from_left(found)[0].rank_hidden
    assert len(rivals(found, 0)) == 12


def test_a_hidden_rank_may_be_any_of_its_suit_that_is_not_in_view():
    found = detect_cards([*row("7H", "5H"), covered("H", 1800)], THRESHOLDS)
    assert {names(found)[2], *rivals(found, 2)} == {rank + "H" for rank in "A234689TJQK"}
    assert not found.sure


def test_one_guess_rules_nothing_out_for_another():
    found = detect_cards([covered("H", 0), covered("H", 600)], THRESHOLDS)
    assert names(found)[0] in rivals(found, 1)


def test_a_plain_corner_speaks_for_a_covered_one():
    found = detect_cards([corner("9H"), covered("H", 0, degrees=180)], THRESHOLDS)
    assert names(found) == ["9H"]
    assert found.sure


def test_a_guess_is_not_the_known_card_where_that_would_leave_one_short():
    found = detect_cards(
        [*row("2C", "3C", "4C"), covered("H", 1800)], THRESHOLDS, 5, Card.parse("7H")
    )
    assert names(found)[3] == "7H"
    assert found.adjust_to_expected_count().missing_count == 0


def test_a_rank_that_may_be_grazed_is_asked_about_however_plain_it_looks():
    shipped = load_models(shipped_folder()).thresholds
    found = detect_cards([*row("5H"), corner("3C", 600, hidden=0.06)], shipped)
    assert "8C" in rivals(found, 1)


@pytest.mark.parametrize(
    ("name", "x", "degrees", "has_stray_corner"), [("9C", 600, 0, True), ("5H", 0, 180, False)]
)
def test_a_faint_corner_on_no_card_is_a_trace_of_one(name, x, degrees, has_stray_corner):
    found = detect_cards([corner("5H"), corner(name, x, degrees=degrees, presence=-3)], THRESHOLDS)
    assert found.has_stray_corner == has_stray_corner
