"""These tests check discard advice against a brute-force count."""

import pytest

from scorer import CribbageError, parse_cards, rank_discards
from scorer.cards import DECK, codes
from tests.scorer.brute_force import average_every_crib, count_by_brute_force


def assert_exact(option, cards):
    hands = [
        count_by_brute_force(option.keep, card, crib=False) for card in DECK if card not in cards
    ]
    assert option.hand == pytest.approx(sum(hands) / len(hands), abs=1e-9)
    assert option.crib == pytest.approx(average_every_crib(cards, option.discard), abs=1e-9)
    assert option.lowest == min(hands)
    assert option.highest == max(hands)


def test_six_cards_equal_a_brute_force_count():
    cards = parse_cards("5H JH 2H 9H JC 5S")
    options = rank_discards(cards, dealer=True)
    assert len(options) == 15
    for option in options[::3]:
        assert_exact(option, cards)


def test_five_cards_equal_a_brute_force_count():
    cards = parse_cards("JH 5H 6H 7H QS")
    options = rank_discards(cards, dealer=False)
    assert len(options) == 5
    assert_exact(next(option for option in options if codes(option.discard) == ["JH"]), cards)


@pytest.mark.parametrize(("dealer", "sign"), [(True, 1), (False, -1)])
def test_the_crib_counts_for_the_dealer_and_against_pone(dealer, sign):
    options = rank_discards(parse_cards("5H 5S 2C 9D KH QS"), dealer=dealer)
    nets = [round(option.net, 9) for option in options]
    assert nets == sorted(nets, reverse=True)
    for option in options:
        assert option.net == pytest.approx(option.hand + sign * option.crib)


def test_the_wrong_number_is_quoted():
    with pytest.raises(CribbageError, match='"5H 5S" is 2'):
        rank_discards(parse_cards("5H 5S"), dealer=True)
