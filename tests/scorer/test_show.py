from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, strategies

from scorer import Card, CribbageError, Kind, Rank, Suit, count_show, parse_cards
from scorer.cards import DECK, codes
from tests.support import cases, distinct_cards


def show(text, crib=False):
    *hand, starter = parse_cards(text)
    return count_show(hand, starter, crib=crib)


@pytest.fixture(scope="module")
def deals():
    """One deal for each set that agrees in ranks, flush and nobs, with the size of that set."""
    hands, example = Counter(), {}
    for hand in combinations(DECK, 4):
        ranks = tuple(card.rank for card in hand)
        jack_suits = {card.suit for card in hand if card.rank == Rank.JACK}
        key = (
            ranks,
            len({card.suit for card in hand}) == 1,
            tuple(sorted(card.rank for card in hand if card.suit in jack_suits)),
        )
        hands[key] += 1
        example.setdefault(key, hand)
    sizes, deal = Counter(), {}
    for (ranks, flush, _), hand in example.items():
        for starter in DECK:
            if starter not in hand:
                five = flush and starter.suit == hand[0].suit
                key = ranks, starter.rank, flush, five, Card(Rank.JACK, starter.suit) in hand
                sizes[key] += hands[ranks, flush, _]
                deal.setdefault(key, (hand, starter))
    return [(*deal[key], size) for key, size in sizes.items()]


@pytest.mark.parametrize("kind", ["hand", "crib"])
def test_the_histogram_of_every_deal(kind, request):
    expected = cases("distribution.json")[kind]
    histogram = [0] * 30
    for hand, starter, size in request.getfixturevalue("deals"):
        histogram[count_show(hand, starter, crib=kind == "crib").total] += size
    assert sum(histogram) == 12_994_800
    assert histogram == expected


def test_other_programs_cases():
    for case in cases("show.json"):
        assert show([*case["hand"], case["starter"]], case["crib"]).total == case["expected"], case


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
    assert (show(cards).total, show(cards, crib=True).total) == (hand, crib)


def test_each_combination_has_its_own_cards():
    assert [(c.kind, codes(c.cards), c.points) for c in show("9H TH JH 6H 2H").combinations] == [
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
    assert show(cards).call == call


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
    (note,) = show(cards, crib).notes
    assert words in note


def test_a_flush_that_scores_needs_no_note():
    assert show("2H 4H 8H QH KS").notes == show("2H 4H 8H QH KH", crib=True).notes == []


def test_a_wrong_hand_is_quoted():
    with pytest.raises(CribbageError, match='"2H 4H 8H" is 3'):
        show("2H 4H 8H KS")
    with pytest.raises(CribbageError, match="twice"):
        count_show(parse_cards("2H 4H 8H KS"), Card.parse("2H"))


@given(distinct_cards(5), strategies.permutations(range(4)), strategies.booleans())
def test_order_and_the_names_of_the_suits_do_not_matter(cards, order, crib):
    *hand, starter = (Card(card.rank, Suit(order[card.suit])) for card in cards)
    shuffled = count_show([hand[n] for n in order], starter, crib=crib)
    assert shuffled.total == count_show(cards[:4], cards[4], crib=crib).total


@given(distinct_cards(5))
def test_combinations_are_distinct_and_what_they_claim(cards):
    found = count_show(cards[:4], cards[4]).combinations
    assert len({(c.kind, frozenset(c.cards)) for c in found}) == len(found)
    assert all(sum(card.value for card in c.cards) == 15 for c in found if c.kind == Kind.FIFTEEN)
