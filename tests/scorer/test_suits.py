"""These tests count cards that were given as ranks alone."""

from itertools import product

import pytest
from hypothesis import given, settings, strategies

from scorer import Card, CribbageError, Suit, count_show
from scorer.cards import RankOnly, parse_cards
from scorer.suits import Suits
from tests.support import distinct_cards


@pytest.mark.parametrize(
    ("text", "crib", "total", "cases"),
    [
        ("5 5 6 K 4", False, 16, ""),
        ("2 4 6 8 Q", False, 0, "plain flush full-flush"),
        ("2 4 6 8 Q", True, 0, "plain full-flush"),
        ("2 4 6 8 8", True, 2, ""),
        ("2 2 6 J Q", False, 2, "plain nobs"),
        ("J J J J 2", False, 13, ""),
        ("2C 4D 6 8 Q", False, 0, ""),
        ("2H 4H 6H 8H Q", False, 4, "flush full-flush"),
        ("2 2 6 J J", False, 4, ""),
    ],
)
def test_suits_are_open_only_where_they_could_change_the_total(text, crib, total, cases):
    *hand, starter = parse_cards(text)
    show = count_show(hand, starter, crib=crib)
    assert show.total == total
    assert list(show.open_suits) == cases.split()


def test_an_answer_that_the_cards_rule_out_is_refused():
    *hand, starter = parse_cards("2 2 6 8 Q")
    with pytest.raises(CribbageError, match='cannot be "flush"'):
        count_show(hand, starter, suits=Suits.FLUSH)


@settings(max_examples=60)
@given(
    distinct_cards(5), strategies.sets(strategies.integers(0, 4), max_size=4), strategies.booleans()
)
def test_the_answers_give_just_the_totals_that_real_suits_give(cards, unsuited, crib):
    given_cards = [
        RankOnly(card.rank) if position in unsuited else card for position, card in enumerate(cards)
    ]
    choices = [
        [Card(card.rank, suit) for suit in Suit] if card.suit is None else [card]
        for card in given_cards
    ]
    deals = [deal for deal in product(*choices) if len(set(deal)) == 5]
    real_totals = {count_show(deal[:4], deal[4], crib=crib).total for deal in deals}
    *hand, starter = given_cards
    cases = count_show(hand, starter, crib=crib).open_suits or [None]
    totals = {count_show(hand, starter, crib=crib, suits=case).total for case in cases}
    assert totals == real_totals
