"""These tests cover the chance of winning, and the discards that are ranked by it."""

import random
from pathlib import Path
from statistics import fmean

import numpy as np
import pytest

from benchmarks.advice import PUBLISHED_CHANCES
from benchmarks.selfplay import outcomes
from scorer import CribbageError, parse_cards, rank_discards
from scorer.cards import DECK, codes
from scorer.strategy import chances, tables
from scorer.strategy.discard import score_note


@pytest.mark.parametrize(("score", "published"), PUBLISHED_CHANCES.items())
def test_chances_are_near_the_published_ones(score, published):
    assert chances.dealer_chance(score, score) == pytest.approx(
        published, abs=0.05 if score else 0.015
    )


def test_a_hole_gained_never_lowers_the_chance():
    wins = np.array(tables.table("dealer_wins"))
    assert np.diff(wins, axis=0).max() <= 0
    assert np.diff(wins, axis=1).min() >= 0


def test_the_tables_are_small():
    assert Path(tables.__file__).with_name(tables.FILE_NAME).stat().st_size < 300_000


def test_pone_counts_first():
    assert chances.in_show(1, 1, chances.COUNTS) < 0.05
    assert chances.in_show(1, 1, chances.COUNTS[1:]) > 0.95


@pytest.mark.parametrize("needs", [(121, 121), (40, 25), (12, 9), (3, 3), (1, 1)])
def test_the_cut_hardly_moves_the_chance(needs):
    assert chances.in_play(*needs, 0) == pytest.approx(chances.before_deal(*needs), abs=0.04)


def test_the_solver_follows_the_order_of_a_deal():
    # In each deal the dealer pegs 1 and then pone 2. Pone counts 8, and then the dealer 15.
    pegged = np.array([[[0, 1], [2, 0]]])
    deals = outcomes.Deals(np.empty(0), pegged, np.array([8]), np.array([10]), np.array([5]))
    wins = outcomes.solve_chances(deals)
    dealer_wins = {(1, 1): 1, (2, 2): 0, (2, 10): 0, (16, 11): 1, (17, 11): 0, (17, 12): 1}
    assert {needs: wins[needs[0] - 1, needs[1] - 1] for needs in dealer_wins} == dealer_wins


@pytest.mark.parametrize(("dealer", "score"), [(True, (70, 80)), (False, (108, 110))])
def test_the_best_discards_average_to_the_chance_before_the_deal(dealer, score):
    rng = random.Random(0)
    wins = [
        rank_discards(rng.sample(DECK, 6), dealer=dealer, score=score)[0].win for _ in range(30)
    ]
    before = chances.dealer_chance(*score) if dealer else 1 - chances.dealer_chance(*score[::-1])
    assert fmean(wins) == pytest.approx(before, abs=3 * np.std(wins) / len(wins) ** 0.5)


def test_pone_who_can_count_out_keeps_the_points_whatever_the_crib():
    cards = parse_cards("5C 5D AH 2S 3H 3D")
    by_points = rank_discards(cards, dealer=False, skilled=True)[0]
    options = rank_discards(cards, dealer=False, score=(111, 112))
    assert codes(options[0].discard) == ["5C", "5D"]
    assert by_points.discard != options[0].discard
    assert "but at this score 5♣ 5♦ wins more often" in score_note(options)


def test_nothing_is_said_where_the_score_changes_nothing():
    options = rank_discards(parse_cards("5 5 J Q 2 9"), dealer=False, score=(0, 0))
    assert score_note(options) == ""


def test_a_game_that_is_as_good_as_won_is_ranked_by_points():
    cards = parse_cards("AC 2D 7H 8S JC QD")
    options = rank_discards(cards, dealer=True, score=(120, 0))
    assert {option.win for option in options} == {1}
    assert [option.net for option in options] == sorted((o.net for o in options), reverse=True)


@pytest.mark.parametrize(
    ("cards", "score"), [("A 2 3 4 5", (0, 0)), ("A 2 3 4 5 6", (121, 0)), ("A 2 3 4 5 6", (0, -1))]
)
def test_a_score_is_refused_where_it_has_no_meaning(cards, score):
    with pytest.raises(CribbageError):
        rank_discards(parse_cards(cards), dealer=True, score=score)


def test_a_jack_that_puts_the_dealer_out_is_no_use_to_pone():
    """Pone has 29 only if the starter is a jack. That is worth nothing with the dealer on 119."""
    keep = parse_cards("5 5 5 10")

    def chance(dealer_needs, with_a_jack):
        shows = {(True, with_a_jack): [0.25], (False, 0): [0.75]}
        return chances.after_discard((20, dealer_needs), False, keep, shows)

    assert chance(2, with_a_jack=29) == chance(2, with_a_jack=0)
    assert chance(12, with_a_jack=29) > chance(12, with_a_jack=0) + 0.2
