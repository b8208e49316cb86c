"""These tests cover what a hand or a crib scores, and how the count is said."""

import pytest
from hypothesis import given, strategies

from scorer import Card, CribbageError, Kind, Suit, count_show, parse_cards
from scorer.cards import codes
from tests.scorer.brute_force import count_by_brute_force
from tests.support import distinct_cards


def count_text(text, crib=False):
    *hand, starter = parse_cards(text)
    return count_show(hand, starter, crib=crib)


@given(distinct_cards(5), strategies.booleans())
def test_the_total_equals_a_brute_force_count(cards, crib):
    *hand, starter = cards
    assert count_show(hand, starter, crib=crib).total == count_by_brute_force(hand, starter, crib)


@pytest.mark.parametrize(
    ("cards", "hand", "crib"),
    [
        ("5H 5D 5S JC 5C", 29, 29),
        ("5H 8D KS 6C 7C", 8, 8),
        ("5D 5C 6D 4H 9C", 14, 14),
        ("2H 4H 8H QH KS", 4, 0),
        ("2H 4H 8H QH KH", 5, 5),
        ("2H 4H 8H QS KH", 0, 0),
        ("2H 4S 8H QH JH", 0, 0),
    ],
)
def test_totals(cards, hand, crib):
    assert count_text(cards).total == hand
    assert count_text(cards, crib=True).total == crib


def test_each_combination_has_its_own_cards():
    combinations = count_text("9H TH JH 6H 2H").combinations
    assert [(scored.kind, codes(scored.cards), scored.points) for scored in combinations] == [
        ("fifteen", ["9H", "6H"], 2),
        ("run", ["9H", "TH", "JH"], 3),
        ("flush", ["9H", "TH", "JH", "6H", "2H"], 5),
        ("nobs", ["JH"], 1),
    ]


@pytest.mark.parametrize(
    ("cards", "call"),
    [
        ("2H 4S 8H QH KD", "Nineteen: nothing to count."),
        ("2H 4S 8H JD KD", "One for his nobs."),
        ("5H KS QH 2D 7C", "Fifteen two, fifteen four."),
        ("5H KS KH 2D 7C", "Fifteen two, fifteen four, and a pair is six."),
        ("9H TS JH JD 2C", "A double run is eight."),
        ("9H TS QH QD JC", "A double run of four is ten."),
        ("TH TS TC QD JC", "A triple run is fifteen."),
        ("TH TS QC QD JC", "A double double run is sixteen."),
        ("KH KS KC QD QC", "A pair is two, and a pair royal is eight."),
        ("9H TH QH JH 2H", "A run of four is four, a flush is nine, and one for his nobs is ten."),
    ],
)
def test_the_call(cards, call):
    assert count_text(cards).call == call


@pytest.mark.parametrize(
    ("cards", "crib", "words"),
    [
        ("2H 4H 8H QH KS", True, "in the crib"),
        ("2H 4H 8H QS KH", False, "three hearts and the starter"),
        ("QH KS AD 7C 9C", False, "Q-K-A"),
        ("2H 4S 8D QH JC", False, "his heels"),
    ],
)
def test_near_misses_are_explained(cards, crib, words):
    (note,) = count_text(cards, crib).notes
    assert words in note


def test_a_flush_that_scores_needs_no_note():
    assert count_text("2H 4H 8H QH KS").notes == []
    assert count_text("2H 4H 8H QH KH", crib=True).notes == []


def test_a_wrong_hand_is_quoted():
    with pytest.raises(CribbageError, match='"2H 4H 8H" is 3'):
        count_text("2H 4H 8H KS")


def test_the_starter_cannot_be_in_the_hand():
    with pytest.raises(CribbageError, match="twice"):
        count_show(parse_cards("2H 4H 8H KS"), Card.parse("2H"))


@given(distinct_cards(5), strategies.permutations(range(4)), strategies.booleans())
def test_order_and_the_names_of_the_suits_do_not_matter(cards, order, crib):
    *hand, starter = (Card(card.rank, Suit(order[card.suit])) for card in cards)
    shuffled = count_show([hand[position] for position in order], starter, crib=crib)
    assert shuffled.total == count_show(cards[:4], cards[4], crib=crib).total


@given(distinct_cards(5))
def test_combinations_are_distinct_and_each_fifteen_adds_up(cards):
    combinations = count_show(cards[:4], cards[4]).combinations
    distinct = {(scored.kind, frozenset(scored.cards)) for scored in combinations}
    assert len(distinct) == len(combinations)
    for scored in combinations:
        if scored.kind == Kind.FIFTEEN:
            assert sum(card.value for card in scored.cards) == 15
