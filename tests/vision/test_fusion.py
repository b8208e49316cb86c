"""These tests give made-up evidence to fusion, with its shipped weights."""

import pytest

from scorer import Card
from scorer.cards import codes
from tests.vision.witnesses import face, hidden_rank, index
from vision.evidence import combine
from vision.fusion.candidates import fuse
from vision.fusion.decisions import decide
from vision.native.models import load_fusion, shipped_folder

FUSION = load_fusion(shipped_folder())


def decided(*witnesses, expect=None, known=None):
    candidates = fuse(combine(witnesses), FUSION.linker, FUSION.weigher, FUSION.judge)
    return decide(candidates, 0, FUSION.thresholds, expect, known)


def left_to_right(decision):
    return sorted(decision.cards, key=lambda named: named.candidate.outline[:, 0].mean())


def names(decision):
    return codes(named.card for named in left_to_right(decision))


def offered(named):
    return set(codes([named.card, *named.rivals]))


def whole(code, x=0):
    return index(code, x), index(code, x, degrees=180), face(code, x)


def test_two_indices_are_one_card_and_the_clearer_decides():
    decision = decided(index({"AS": 0.4, "AC": 0.6}), index("AS", degrees=180))
    assert names(decision) == ["AS"]


def test_indices_that_disagree_are_one_doubtful_card():
    (named,) = decided(index("6H"), index("9H", degrees=180), face({"6H": 1, "9H": 1})).cards
    assert offered(named) == {"6H", "9H"}


def test_a_card_with_four_indices_is_never_surely_two_cards():
    nines = index("9D"), index("9D", degrees=180), face("9D")
    sevens = index("7D", 12, 8, 3, right=True), index("7D", 12, 8, 183, right=True)
    decision = decided(*nines, *sevens)
    assert len(decision.cards) == 1 or not decision.sure


@pytest.mark.parametrize("neighbour", ["8S", "7C"])
def test_neighbours_in_a_tight_fan_stay_apart(neighbour):
    assert names(decided(index("7S"), index(neighbour, 70, 5, 8))) == ["7S", neighbour]


def test_a_face_with_no_index_is_a_card():
    assert names(decided(face("6C"))) == ["6C"]


def test_a_whole_face_names_a_hidden_rank():
    assert names(decided(hidden_rank("H"), face("8H"))) == ["8H"]


def test_one_pip_names_a_hidden_ace_unless_every_card_of_the_deck_has_one():
    hidden = hidden_rank("H", 600), face("AH", 600)
    assert decided(*whole("7S"), *hidden).sure
    assert left_to_right(decided(index("7S"), face("AS"), *hidden))[1].rank_hidden


def test_a_partly_covered_face_does_not_dispute_a_clear_index():
    decision = decided(index("9H"), face({"6H": 2, "7H": 1, "8H": 1, "9H": 1}, in_view=0.45))
    assert names(decision) == ["9H"]
    assert decision.sure


def test_a_whole_face_that_disagrees_with_its_index_raises_a_question():
    assert not decided(index("3H"), face("8H")).sure


def test_a_rank_alone_takes_its_suit_from_the_face():
    rank_alone = index({"QD": 1, "QH": 1}, suit_hidden=0.99, is_unusual=1.0)
    assert names(decided(rank_alone, face("QD", in_view=0.4))) == ["QD"]


def test_a_hidden_rank_may_be_any_of_its_suit_that_is_not_in_view():
    decision = decided(*whole("7H"), *whole("5H", 600), hidden_rank("H", 1200))
    covered = left_to_right(decision)[2]
    assert covered.rank_hidden
    assert offered(covered) == {rank + "H" for rank in "A234689TJQK"}


def test_a_guess_at_one_hidden_rank_rules_nothing_out_for_another():
    decision = decided(hidden_rank("H"), hidden_rank("H", 600), expect=2)
    assert [len(offered(named)) for named in decision.cards] == [13, 13]


def test_a_hidden_rank_is_not_guessed_to_be_the_known_card_when_one_is_missing():
    guess = decided(hidden_rank("H"), expect=1).cards[0].card
    assert decided(hidden_rank("H"), expect=2, known=guess).cards[0].card != guess


def test_a_name_that_is_taken_gives_way_to_the_second_choice():
    unclear = {"4S": 0.55, "4C": 0.45}
    assert names(decided(*whole("4S"), *whole(unclear, 600))) == ["4S", "4C"]


def test_the_same_clear_card_in_two_places_is_listed_once_and_leaves_a_doubt():
    decision = decided(*whole("4S"), *whole("4S", 600))
    assert names(decision) == ["4S"]
    assert [named.is_repeat for named in decision.maybe] == [True]


def test_a_speck_beside_real_cards_is_no_card():
    speck = index("2S", 900, presence_logits=2.0, finder_scores=0.4, on_face_logits=-3.0)
    speck.patches[:, :, :2] *= 0.05
    speck.outlines[:] = speck.patches[0, :, 2] + 0.05 * (speck.outlines - (900, 0))
    decision = decided(*whole("4S"), speck)
    assert names(decision) == ["4S"]
    assert decision.sure


def test_a_missing_card_makes_the_decision_unsure_unless_it_is_known():
    assert not decided(*whole("4S"), expect=2).sure
    assert decided(*whole("4S"), expect=2, known=Card.parse("5H")).sure
