"""These tests cover the advice on which card to lay."""

import random
from dataclasses import replace

import pytest

from scorer import CribbageError, Rank, score_play
from scorer.cards import DECK, RankOnly, parse_cards
from scorer.strategy.lay import weigh_lays
from scorer.strategy.piles import EMPTY, lay_on
from scorer.strategy.sight import Sight


def sight_of(held, pile="", seen=""):
    return Sight.from_pile(*map(parse_cards, (held, pile, seen)))


def nets(sight):
    return {str(option.card): option.net for option in weigh_lays(sight)}


def test_the_quick_piles_score_as_the_rules_do():
    rng = random.Random(0)
    for _ in range(2000):
        pack = rng.sample(4 * list(Rank)[: rng.choice([3, 7, 13])], 8)
        pile, laid = EMPTY, []
        for rank in pack:
            laid.append(RankOnly(rank))
            if sum(card.value for card in laid) > 31:
                assert lay_on(pile, rank) is None
                break
            points, pile = lay_on(pile, rank)
            assert points == score_play(laid).total


@pytest.mark.parametrize(
    ("held", "pile", "best"),
    [("4 9 K 2", "6", "9"), ("5 T", "K 5 6", "T"), ("7 2 K", "7 7", "7"), ("5 K 9", "4 6", "5")],
)
def test_the_card_that_scores_well_is_first(held, pile, best):
    assert next(iter(nets(sight_of(held, pile)))) == best


def test_a_five_is_the_worst_lead():
    assert list(nets(sight_of("5 4 K 9")))[-1] == "5"


def test_a_count_of_21_is_avoided():
    assert list(nets(sight_of("A 3", "K 2 4 4")))[-1] == "A"


def test_only_cards_that_fit_are_listed_and_equal_ranks_once():
    assert list(nets(sight_of("2 2 K", "Q 9 8"))) == ["2"]
    assert nets(sight_of("K Q", "Q 9 8")) == {}


def test_the_last_cards_are_worth_exactly_what_they_peg():
    # The 7 makes fifteen, and the 7 after it a pair and the last card.
    assert nets(replace(sight_of("7 7", "8"), opponent_holds=0)) == {"7": 5}


def test_after_their_go_the_opponent_holds_nothing_that_fitted():
    # The 3 takes the go at 28, and then the opponent lays the last card.
    sight = replace(sight_of("3", "K 7 8"), opponent_holds=1, go_count=25)
    assert nets(sight) == {"3": pytest.approx(0)}


def test_a_card_whose_fellows_are_seen_cannot_be_paired():
    assert nets(sight_of("4 9 K 2", seen="4 4 4"))["4"] > nets(sight_of("4 9 K 2"))["4"] + 0.2


def test_an_opponent_who_passed_up_fifteen_is_unlikely_to_hold_it():
    weights = sight_of("2 3 4", "7 K").opponent_weights()
    assert weights[Rank.EIGHT] < weights[Rank.SIX] / 2


@pytest.mark.parametrize(
    ("held", "pile", "holds"),
    [("A 2 3 4", "", 4), ("A 2 3 4", "5", 3), ("A 2 3", "5 6", 3), ("A 2", "", 2), ("A", "9", 0)],
)
def test_the_opponents_cards_are_counted_from_ours(held, pile, holds):
    assert sight_of(held, pile).opponent_holds == holds


@pytest.mark.parametrize(
    ("held", "pile", "cause"),
    [
        ("", "", "one to four"),
        ("A 2 3 4 5", "", "one to four"),
        ("5H", "5H", "twice"),
        ("5 5 5", "5 5", "fifth"),
        ("A", "K K K 2", "past 31"),
        ("A", "K K K A", "starts again"),
        ("A 2 3 4", "A 2 3 4 5", "cannot have 5"),
    ],
)
def test_an_impossible_table_is_refused(held, pile, cause):
    with pytest.raises(CribbageError, match=cause):
        sight_of(held, pile)


def test_a_card_that_wins_is_always_first():
    rng = random.Random(0)
    wins = 0
    for _ in range(150):
        first, *held = rng.sample(DECK, 5)
        score = rng.randint(119, 120), rng.randint(60, 120)
        options = weigh_lays(Sight.from_pile(held, [first]), score)
        if any(option.points for option in options):
            assert (options[0].points, options[0].win) == (2, 1)
            wins += 1
    assert wins > 20


def test_a_player_who_is_nearly_out_risks_no_pair_royal():
    sight = sight_of("2 4 8 Q", "8")
    assert str(weigh_lays(sight, (0, 0))[0].card) == "8"
    assert str(weigh_lays(sight, (110, 115))[0].card) != "8"
