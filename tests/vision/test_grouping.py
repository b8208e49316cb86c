"""Grouping and the starter, on corners laid out by hand. A card is 500 by 700."""

from dataclasses import replace

import numpy as np
import pytest

from scorer.cards import DECK
from tests.vision.synthetic_corners import CENTRE_OFFSET, corner, named
from vision import SeenCard
from vision.corners import penalise_outliers
from vision.grouping import group_corners
from vision.layout import find_starter
from vision.poses import estimate_poses


def cards(*corners):
    return [str(DECK[candidate.best]) for candidate in named(*corners)]


def test_two_corners_are_one_card_and_the_clearer_decides():
    (card,) = named(corner({"AS": 0.4, "AC": 0.6}), corner({"AS": 0.99, "AC": 0.01}, degrees=180))
    assert str(DECK[card.best]) == "AS"
    assert card.chances.max() > 0.95


def test_corners_that_disagree_are_one_doubtful_card():
    (card,) = named(corner("6H"), corner("9H", degrees=180))
    assert card.chances.max() < 0.6


def test_neighbours_in_a_tight_fan_stay_apart():
    fan = [corner("2C", 0, 0, -8), corner("3C", 40, 0, 0), corner("4C", 80, 0, 8)]
    assert sorted(cards(*fan, corner("4C", 80, 0, 188))) == ["2C", "3C", "4C"]


def test_a_corner_taken_for_the_wrong_side_still_joins_its_card():
    mistaken = replace(corner("5H", degrees=180), centre_offset=CENTRE_OFFSET * (-1, 1))
    assert cards(corner("5H"), mistaken) == ["5H"]


@pytest.mark.parametrize(
    "unlike",
    [{"paper": np.full(3, 40.0)}, {"frame": corner("9C").frame / 3}, {"contrast": 0.2}],
    ids=["dark", "tiny", "pale"],
)
def test_a_weak_corner_unlike_the_plain_ones_is_no_card(unlike):
    plain, weak = [corner("2C"), corner("3C", 600)], corner("9C", 1200, presence=1)
    *_, alike, odd = penalise_outliers([*plain, weak, replace(weak, **unlike)])
    assert (alike.presence, odd.presence < -2) == (1, True)


def test_similar_neighbours_the_same_way_up_stay_apart():
    assert len(cards(corner("8H"), corner({"QH": 0.76, "8H": 0.24}, 180))) == 2


def test_a_reflection_is_no_card():
    (reflection,) = penalise_outliers([replace(corner("9S", presence=5), mirrored=4)])
    assert reflection.presence < -2


def test_a_card_whose_name_is_taken_gets_its_second_choice_and_less_belief():
    _, second = named(corner("5H"), corner({"5H": 0.7, "5D": 0.3}, 1500))
    assert str(DECK[second.best]) == "5D"
    assert second.presence < 0.9


def test_one_plain_name_in_two_places_is_a_repeat():
    first, second = named(corner("5H"), corner("5H", 1500))
    assert (first.repeat, second.repeat) == (False, True)
    assert first.best != second.best


def test_red_ink_on_a_black_deck_is_not_judged_by_white_ink():
    white = [replace(corner(code, 600 * n), light_ink=True) for n, code in enumerate(["2C", "3C"])]
    red = replace(corner("9H", 1200, presence=1), light_ink=True, contrast=0.2)
    assert penalise_outliers([*white, red])[-1].presence == 1


ROW = [(600 * n, 0, 0) for n in range(5)]
FAN = [(90 * n, 0, 14 * n - 28) for n in range(5)]


@pytest.mark.parametrize(
    ("places", "evident"),
    [
        ([*ROW[:4], (2900, 0, 0)], True),
        ([*ROW[:4], (900, -900, 0)], True),
        ([*ROW[:4], (2500, 0, 90)], True),
        ([*FAN[:4], (1300, -400, 50)], True),
        ([(0, 0, 0), (150, 0, 0), (700, 0, 0), (900, 0, 0), (2000, 0, 0)], True),
        ([(0, 0, 40), (350, -200, 100), (200, 300, 0), (550, 200, 10), (1000, 250, 75)], False),
        (ROW, False),
        (FAN, False),
        ([(0, 0, 10), (800, 100, 70), (100, 850, 140), (900, 900, 20), (1700, 500, 100)], False),
        ([*ROW[:3], (300, 800, 0), (900, 800, 0)], False),
    ],
)
def test_the_starter_stands_apart_from_a_row_or_fan(places, evident):
    groups = group_corners([corner(str(DECK[n]), *place) for n, place in enumerate(places)])
    seen = [
        SeenCard(DECK[n], 1, (0,) * 4, pose=pose) for n, pose in enumerate(estimate_poses(groups))
    ]
    assert find_starter(seen) is (seen[-1] if evident else None)
