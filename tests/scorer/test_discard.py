"""These tests check discard advice against a brute-force count."""

from itertools import product
from statistics import fmean

import pytest

from scorer import CribbageError, parse_cards, rank_discards
from scorer.cards import DECK, codes, may_be_same_card
from scorer.strategy.discard import distinct_discards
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


@pytest.mark.parametrize("skilled", [False, True])
def test_ranks_alone_are_advised_on(skilled):
    best = rank_discards(parse_cards("2 3 9 10 J Q"), dealer=False, skilled=skilled)[0]
    assert codes(best.discard) == ["9", "Q"]


@pytest.mark.parametrize("skilled", [False, True])
@pytest.mark.parametrize("text", ["JH J 5C 5 6D 9S", "J 2C 3D 4H 9S J", "5 KC QD JH 7S 6"])
def test_a_rank_alone_is_the_mean_over_its_suits_where_no_flush_can_be(text, skilled):
    cards = parse_cards(text)
    choices = [[card for card in DECK if may_be_same_card(card, dealt)] for dealt in cards]
    deals = [deal for deal in product(*choices) if len(set(deal)) == len(cards)]
    # The last two cards of suits that were given differ, so they make no flush in the crib.
    discard = tuple(card for card in cards if card.suit is not None)[-2:]

    def find_option(dealt):
        options = rank_discards(dealt, dealer=True, skilled=skilled)
        return next(option for option in options if option.discard == discard)

    option = find_option(cards)
    suited = [find_option(deal) for deal in deals]
    assert option.hand == pytest.approx(fmean(each.hand for each in suited))
    assert option.crib == pytest.approx(fmean(each.crib for each in suited))
    assert option.lowest == min(each.lowest for each in suited)
    assert option.highest == max(each.highest for each in suited)


@pytest.mark.parametrize(("text", "lowest"), [("2H 4H 6H 8H Q K", 4), ("2H 4H 6H 8 Q K", 0)])
def test_a_flush_is_counted_only_where_its_suits_were_given(text, lowest):
    options = rank_discards(parse_cards(text), dealer=True)
    assert next(each for each in options if codes(each.discard) == ["Q", "K"]).lowest == lowest


def test_equal_ranks_alone_are_one_choice():
    options = rank_discards(parse_cards("5 5 5 5 J J"), dealer=True)
    splits = {"".join(codes(each.discard)): "".join(codes(each.keep)) for each in options}
    assert len(options) == 3
    assert splits == {"JJ": "5555", "5J": "555J", "55": "55JJ"}


def test_equal_discards_are_listed_once_and_unequal_ones_all_stay():
    options = rank_discards(parse_cards("KD KH 2C 4S 7D 9C"), dealer=True)
    with_a_king = [
        " ".join(codes(option.discard))
        for option in distinct_discards(options)
        if codes(option.discard)[0] in ("KD", "KH")
    ]
    # Only K♦ 7♦ may make a flush in the crib, so it differs from K♥ 7♦.
    assert sorted(with_a_king) == ["KD 2C", "KD 4S", "KD 7D", "KD 9C", "KD KH", "KH 7D"]
