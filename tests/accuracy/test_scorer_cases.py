"""These tests check the scorer against published tables and other programs' cases."""

from collections import Counter
from itertools import combinations

import pytest

from scorer import Card, Rank, count_show, parse_cards, score_play
from scorer.cards import DECK
from tests.support import cases


def group_hands():
    """Return one hand from each group of hands that score alike, with the group's size."""
    sizes = Counter()
    examples = {}
    for hand in combinations(DECK, 4):
        ranks = tuple(card.rank for card in hand)
        is_flush = len({card.suit for card in hand}) == 1
        jack_suits = {card.suit for card in hand if card.rank == Rank.JACK}
        # These cards cannot be the starter, so they change how often the hand has nobs.
        ranks_in_jack_suits = tuple(card.rank for card in hand if card.suit in jack_suits)
        group = (ranks, is_flush, ranks_in_jack_suits)
        sizes[group] += 1
        examples.setdefault(group, hand)
    return [(examples[group], size) for group, size in sizes.items()]


@pytest.fixture(scope="module")
def deals():
    """Return one deal from each group that agrees in ranks, flush and nobs, with its size."""
    sizes = Counter()
    examples = {}
    for hand, hand_count in group_hands():
        ranks = tuple(card.rank for card in hand)
        is_flush = len({card.suit for card in hand}) == 1
        for starter in DECK:
            if starter in hand:
                continue
            is_full_flush = is_flush and starter.suit == hand[0].suit
            has_nobs = Card(Rank.JACK, starter.suit) in hand
            group = (ranks, starter.rank, is_flush, is_full_flush, has_nobs)
            sizes[group] += hand_count
            examples.setdefault(group, (hand, starter))
    return [(*examples[group], size) for group, size in sizes.items()]


@pytest.mark.parametrize("kind", ["hand", "crib"])
def test_the_histogram_of_every_deal(kind, deals):
    histogram = [0] * 30
    for hand, starter, size in deals:
        histogram[count_show(hand, starter, crib=kind == "crib").total] += size
    assert sum(histogram) == 12_994_800
    assert histogram == cases("distribution.json")[kind]


def test_other_programs_shows():
    for case in cases("show.json"):
        show = count_show(parse_cards(case["hand"]), Card.parse(case["starter"]), crib=case["crib"])
        assert show.total == case["expected"], case


def test_other_programs_pegging():
    for case in cases("pegging.json"):
        peg = score_play(parse_cards(case["cards"]), last=case["go_or_last_card"])
        assert peg.count == case["count"], case
        assert peg.total == case["expected"], case
