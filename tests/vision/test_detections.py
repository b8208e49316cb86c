"""These tests check alphabets, hidden ranks and doubts, on synthetic corners."""

import pytest

from scorer import Card
from scorer.cards import RANK_LETTERS, codes
from tests.vision.synthetic_corners import THRESHOLDS, corner
from vision.detections import detect_cards
from vision.native.networks import load_models, shipped_folder
from vision.rank_glyphs import ALPHABETS, RANK_GLYPHS


def row(*labels):
    return [corner(label, x=600 * place) for place, label in enumerate(labels)]


def covered_corner(suit, x, degrees=0):
    """Return a corner whose rank is hidden, and is guessed to be a 7."""
    guesses = {glyph + suit: 1 for glyph in RANK_GLYPHS}
    guesses["7" + suit] = 2
    return corner(guesses, x, degrees=degrees, hidden_probability=0.99)


def left_to_right(detections):
    return sorted(detections.cards, key=lambda candidate: candidate.group.centre[0])


def card_codes(detections):
    return codes(candidate.card for candidate in left_to_right(detections))


def rival_codes(detections, place):
    return codes(detections.rivals(left_to_right(detections)[place]))


@pytest.mark.parametrize("alphabet", ALPHABETS)
def test_a_whole_suit_is_read_in_each_alphabet(alphabet):
    detections = detect_cards(row(*(glyph + "H" for glyph in ALPHABETS[alphabet])), THRESHOLDS)
    assert card_codes(detections) == [rank + "H" for rank in RANK_LETTERS]
    assert detections.sure


@pytest.mark.parametrize(
    ("other_glyph", "expected"), [("R", "JS"), ("D", "JS"), ("1", "JS"), ("H", "QS"), ("B", "QS")]
)
def test_another_letter_settles_what_a_v_means(other_glyph, expected):
    detections = detect_cards(row("VS", other_glyph + "H", "5C"), THRESHOLDS)
    assert card_codes(detections)[0] == expected
    assert detections.sure


@pytest.mark.parametrize("other_card", ["9H", "VH", "AH"])
def test_a_v_that_nothing_settles_is_asked_about(other_card):
    detections = detect_cards(row("VS", other_card, "5C"), THRESHOLDS)
    assert {card_codes(detections)[0], *rival_codes(detections, 0)} == {"JS", "QS"}
    assert not left_to_right(detections)[0].rank_hidden


def test_a_second_corner_of_the_same_card_does_not_settle_a_v():
    detections = detect_cards([corner("VS"), corner("VS", degrees=180)], THRESHOLDS)
    assert {*card_codes(detections), *rival_codes(detections, 0)} == {"JS", "QS"}
    assert not detections.sure


@pytest.mark.parametrize(("english", "foreign"), [("8", "B"), ("10", "D"), ("J", "1"), ("K", "R")])
def test_an_english_rank_is_not_doubted_for_resembling_a_foreign_one(english, foreign):
    detections = detect_cards(row({english + "S": 0.6, foreign + "S": 0.4}, "QH", "5C"), THRESHOLDS)
    assert left_to_right(detections)[0].card.label == english + "♠"
    assert detections.sure


def test_an_8_that_resembles_a_b_is_asked_about_on_a_german_deck():
    detections = detect_cards(row({"8S": 0.6, "BS": 0.4}, "DH", "BC"), THRESHOLDS)
    assert rival_codes(detections, 0) == ["JS"]


def test_an_unknown_glyph_counts_as_a_hidden_rank():
    detections = detect_cards(row("?D", "5C"), THRESHOLDS)
    assert left_to_right(detections)[0].rank_hidden
    assert len(rival_codes(detections, 0)) == 12


def test_a_hidden_rank_may_be_any_of_its_suit_that_is_not_in_view():
    detections = detect_cards([*row("7H", "5H"), covered_corner("H", 1800)], THRESHOLDS)
    offered = {card_codes(detections)[2], *rival_codes(detections, 2)}
    assert offered == {rank + "H" for rank in "A234689TJQK"}
    assert not detections.sure


def test_a_guess_at_one_hidden_rank_rules_nothing_out_for_another():
    detections = detect_cards([covered_corner("H", 0), covered_corner("H", 600)], THRESHOLDS)
    assert card_codes(detections)[0] in rival_codes(detections, 1)


def test_a_visible_corner_overrides_a_covered_one_on_the_same_card():
    detections = detect_cards([corner("9H"), covered_corner("H", 0, degrees=180)], THRESHOLDS)
    assert card_codes(detections) == ["9H"]
    assert detections.sure


def test_a_hidden_rank_is_not_guessed_to_be_the_known_card_when_one_is_missing():
    corners = [*row("2C", "3C", "4C"), covered_corner("H", 1800)]
    detections = detect_cards(corners, THRESHOLDS, expect=5, known=Card.parse("7H"))
    assert card_codes(detections)[3] == "7H"
    assert detections.adjust_to_expected_count().missing_count == 0


def test_a_rank_that_may_be_slightly_covered_is_asked_about_however_clear_it_looks():
    shipped_thresholds = load_models(shipped_folder()).thresholds
    corners = [corner("5H"), corner("3C", x=600, hidden_probability=0.06)]
    assert "8C" in rival_codes(detect_cards(corners, shipped_thresholds), 1)


def test_a_weak_corner_on_no_card_is_a_stray():
    weak = corner("9C", x=600, presence_logit=-3)
    assert detect_cards([corner("5H"), weak], THRESHOLDS).has_stray_corner


def test_a_weak_corner_on_a_detected_card_is_no_stray():
    weak = corner("5H", degrees=180, presence_logit=-3)
    assert not detect_cards([corner("5H"), weak], THRESHOLDS).has_stray_corner
