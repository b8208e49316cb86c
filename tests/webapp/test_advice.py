"""Discard advice is shown in figures that add up, for cards with or without their suits."""

import json
import random
from decimal import Decimal
from itertools import combinations_with_replacement

import pytest

from scorer import Discard, Rank, rank_discards
from scorer.cards import DECK, RankOnly
from scorer.strategy.skilled import play_points
from webapp.counting.advice import rounded_parts


@pytest.mark.parametrize("digits", [1, 2])
@pytest.mark.parametrize("dealer", [True, False])
def test_rounded_parts_add_up_and_stay_near_the_true_figures(dealer, digits):
    unit = 10**-digits
    for seed in range(6):
        cards = random.Random(seed).sample(DECK, 6)
        for option in rank_discards(cards, dealer=dealer, skilled=seed % 2 == 0):
            parts = rounded_parts(option, dealer, digits)
            crib = option.crib if dealer else -option.crib
            assert parts.hand + parts.crib + (parts.play or 0) == parts.total
            assert float(parts.total) == pytest.approx(option.net, abs=unit / 2 + 1e-9)
            assert float(parts.hand) == pytest.approx(option.hand, abs=unit)
            assert float(parts.crib) == pytest.approx(crib, abs=unit)
            assert (parts.play is None) == (option.play is None)


def test_the_part_nearest_to_halfway_gives_way():
    option = Discard((), (), hand=4.14, crib=3.13, net=8.39, lowest=0, highest=8, play=1.12)
    assert rounded_parts(option, True, 1) == tuple(map(Decimal, ["4.2", "3.1", "1.1", "8.4"]))


def test_a_figure_just_below_nothing_is_shown_without_a_sign():
    option = Discard((), (), hand=4.0, crib=4.0, net=-0.001, lowest=0, highest=8, play=-0.001)
    assert list(map(str, rounded_parts(option, False, 2))) == ["4.00", "-4.00", "0.00", "0.00"]


@pytest.mark.parametrize("dealer", [True, False])
def test_no_hand_pegs_minus_nothing(dealer):
    hands = combinations_with_replacement(map(RankOnly, Rank), 4)
    assert "-0.0" not in {json.dumps(play_points(hand, dealer)) for hand in hands}


def test_the_command_takes_ranks_alone(run):
    text = run("discard", "2 3 9 10 J Q", "--pone").stdout
    assert text.splitlines()[2].startswith("9 Q ")
    assert "not counted as a flush" in text.replace("\n", " ")


def test_the_route_takes_ranks_alone(client):
    reply = client.post("/api/discard", json={"cards": "2 3 9 10 J Q", "dealer": False}).json
    assert reply["options"][0]["discard"] == ["9", "Q"]


def test_the_command_prints_each_discard_once_in_figures_that_add_up(run):
    lines = run("discard", "KD KH 2C 4S 7D 9C", "--pone", "--skilled").stdout.splitlines()
    rows = [line.split() for line in lines[2:] if "♦" in line]
    assert len(rows) == 12
    for *_, hand, _range, crib, play, net in rows:
        assert Decimal(hand) + Decimal(crib) + Decimal(play) == Decimal(net)
