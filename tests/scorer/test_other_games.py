"""These tests check five-card and seven-card counts against a brute-force count."""

import pytest
from hypothesis import given, strategies

from scorer import Card, CribbageError, Rank, Suit, count_show, parse_cards, rank_discards
from scorer.call import parts
from scorer.cards import DECK
from scorer.combinations import number_in_words
from scorer.muggins import Claim
from scorer.rules import FIVE_CARD, GAMES, SEVEN_CARD
from scorer.show import rank_points
from tests.scorer.brute_force import (
    average_every_crib,
    count_by_brute_force,
    count_ranks,
    count_suits,
    find_possible_totals,
    list_rank_sets,
)
from tests.support import distinct_cards

COUNTS = [("five-card", False), ("five-card", True), ("seven-card", False), ("seven-card", True)]


def count_text(text, game, crib=False):
    *hand, starter = parse_cards(text)
    return count_show(hand, starter, crib=crib, game=game)


@pytest.mark.parametrize(("game", "crib"), COUNTS[:3])
def test_every_set_of_ranks_is_counted_and_said(game, crib):
    for ranks in list_rank_sets(GAMES[game].cards_held(crib) + 1):
        *hand, starter = [
            Card(Rank(rank), Suit(position % 4)) for position, rank in enumerate(ranks)
        ]
        counted = count_show(hand, starter, crib=crib, game=game)
        points = count_ranks(ranks)
        assert counted.total == points + count_suits(hand, starter, crib)
        assert sum(part.points for part in parts(counted.combinations)) == counted.total
        assert rank_points(tuple(map(Rank, ranks))) == points
        if points:
            assert counted.call.endswith(f" {number_in_words(counted.total)}.")


@pytest.mark.parametrize(("game", "crib"), COUNTS)
@given(data=strategies.data())
def test_flushes_and_nobs(game, crib, data):
    mostly_hearts = [card for card in DECK if card.suit == Suit.HEARTS or card.rank in (5, 11)]
    size = GAMES[game].cards_held(crib) + 1
    dealt = strategies.lists(
        strategies.sampled_from(mostly_hearts), min_size=size, max_size=size, unique=True
    )
    *hand, starter = data.draw(dealt)
    assert count_show(hand, starter, crib=crib, game=game).total == count_by_brute_force(
        hand, starter, crib
    )


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("crib", [False, True])
def test_the_rules_know_exactly_which_totals_are_possible(game, crib):
    rules = GAMES[game]
    possible = {points for points in range(-1, 122) if rules.is_possible_show(points, crib=crib)}
    assert possible == find_possible_totals(rules.cards_held(crib), crib)


def test_five_card_refuses_18_for_a_hand_and_not_for_the_crib():
    FIVE_CARD.require_possible_show(18, crib=True)
    with pytest.raises(CribbageError, match="No hand scores 18"):
        FIVE_CARD.require_possible_show(18, crib=False)


@pytest.mark.parametrize(
    ("cards", "ending"),
    [
        ("4C 4D 5H 5S 6C 6D", "and a double double double run is forty-six."),
        ("3C 4D 5H 5S 9C 9D", "a pair is two, and a double run is ten."),
        ("AC 2D 3H 9S TC JD", "a run of three is nine, and a run of three is twelve."),
    ],
)
def test_six_cards_are_said_in_full(cards, ending):
    assert count_text(cards, "seven-card").call.lower().endswith(ending)


def test_nineteen_means_nineteen_in_seven_card():
    total = count_text("5C 9D 9H 9S TC JD", "seven-card").total
    assert total == 19
    assert Claim(19).with_rules(SEVEN_CARD).judge(total).verdict == "correct"


def test_a_hand_of_the_wrong_size_is_refused():
    with pytest.raises(CribbageError, match="three cards besides the starter"):
        count_text("2C 4D 6H 8S TC", "five-card")


def test_five_card_advice_is_the_mean_over_every_crib():
    cards = parse_cards("5H JH 6C 9D KH")
    best = rank_discards(cards, dealer=True, game="five-card")[0]
    assert best.crib == pytest.approx(average_every_crib(cards, best.discard))


@pytest.mark.parametrize(("game", "options"), [("five-card", 10), ("seven-card", 21)])
def test_each_game_advises_on_the_hand_that_it_keeps(game, options):
    cards = parse_cards("5H JH 6C 9D KH 4S 4D")[: GAMES[game].dealt_to(2)]
    advice = rank_discards(cards, dealer=False, game=game, skilled=True)
    hands = [
        count_by_brute_force(advice[0].keep, card, False) for card in DECK if card not in cards
    ]
    assert len(advice) == options
    assert advice[0].hand == pytest.approx(sum(hands) / len(hands))
    assert advice[0].play is None


@given(distinct_cards(6))
def test_the_order_of_six_cards_changes_nothing(cards):
    *hand, starter = cards
    forwards = count_show(hand, starter, game="seven-card")
    backwards = count_show(hand[::-1], starter, game="seven-card")
    assert forwards.call == backwards.call
