"""These tests check grouping, outliers and the choice of starter, on synthetic corners."""

from dataclasses import replace

import numpy as np
import pytest

from scorer.cards import DECK, codes
from tests.vision.synthetic_corners import CENTRE_OFFSET, THRESHOLDS, corner
from vision import SeenCard
from vision.corners import drop_false_wide_corners, penalise_outliers
from vision.grouping import group_corners
from vision.identification import build_candidates, identify_cards
from vision.layout import find_starter
from vision.poses import estimate_poses

# Each card is placed by its x, its y and its rotation in degrees.
ROW = [(600 * place, 0, 0) for place in range(5)]
FAN = [(90 * place, 0, 14 * place - 28) for place in range(5)]
LAYOUTS_WITH_THE_STARTER_LAST = {
    "beyond a gap": [*ROW[:4], (2900, 0, 0)],
    "above a row": [*ROW[:4], (900, -900, 0)],
    "crosswise": [*ROW[:4], (2500, 0, 90)],
    "beside a fan": [*FAN[:4], (1300, -400, 50)],
    "beyond an uneven row": [(0, 0, 0), (150, 0, 0), (700, 0, 0), (900, 0, 0), (2000, 0, 0)],
}
LAYOUTS_WITH_NO_STARTER = {
    "a row": ROW,
    "a fan": FAN,
    "two rows": [*ROW[:3], (300, 800, 0), (900, 800, 0)],
    "a heap": [(0, 0, 40), (350, -200, 100), (200, 300, 0), (550, 200, 10), (1000, 250, 75)],
    "scattered": [(0, 0, 10), (800, 100, 70), (100, 850, 140), (900, 900, 20), (1700, 500, 100)],
}


def identify(*corners):
    return identify_cards(build_candidates(group_corners(list(corners)), THRESHOLDS), THRESHOLDS)


def card_codes(*corners):
    return codes(candidate.card for candidate in identify(*corners))


def lay_out(placements):
    """Return a seen card for each placement, with the pose that its corner gives it."""
    corners = [corner(str(DECK[i]), *placement) for i, placement in enumerate(placements)]
    poses = estimate_poses(group_corners(corners))
    return [SeenCard(DECK[i], 1, (0, 0, 0, 0), pose=pose) for i, pose in enumerate(poses)]


def test_two_corners_are_one_card_and_the_clearer_decides():
    unclear = corner({"AS": 0.4, "AC": 0.6})
    clear = corner({"AS": 0.99, "AC": 0.01}, degrees=180)
    (candidate,) = identify(unclear, clear)
    assert str(candidate.card) == "AS"
    assert candidate.probabilities.max() > 0.95


def test_corners_that_disagree_are_one_doubtful_card():
    (candidate,) = identify(corner("6H"), corner("9H", degrees=180))
    assert candidate.probabilities.max() < 0.6


def test_neighbours_in_a_tight_fan_stay_apart():
    fan = [corner("2C", x=0, degrees=-8), corner("3C", x=40), corner("4C", x=80, degrees=8)]
    opposite_corner = corner("4C", x=80, degrees=188)
    assert sorted(card_codes(*fan, opposite_corner)) == ["2C", "3C", "4C"]


def test_a_left_corner_mistaken_for_a_right_one_still_joins_its_card():
    mistaken = replace(corner("5H", degrees=180), centre_offset=CENTRE_OFFSET * (-1, 1))
    assert card_codes(corner("5H"), mistaken) == ["5H"]


def test_similar_neighbours_the_same_way_up_stay_apart():
    assert card_codes(corner("8H"), corner({"QH": 0.76, "8H": 0.24}, x=180)) == ["8H", "QH"]


def test_a_card_that_is_taken_gives_way_to_the_second_choice_with_less_confidence():
    _, second = identify(corner("5H"), corner({"5H": 0.7, "5D": 0.3}, x=1500))
    assert str(second.card) == "5D"
    assert second.presence < 0.9


def test_the_same_clear_card_in_two_places_is_a_duplicate():
    first, second = identify(corner("5H"), corner("5H", x=1500))
    assert not first.is_duplicate
    assert second.is_duplicate
    assert first.card != second.card


@pytest.mark.parametrize(
    "difference",
    [{"paper_colour": np.full(3, 40.0)}, {"frame": corner("9C").frame / 3}, {"contrast": 0.2}],
    ids=["dark", "tiny", "pale"],
)
def test_a_weak_corner_unlike_the_confident_ones_is_penalised(difference):
    confident = [corner("2C"), corner("3C", x=600)]
    weak = corner("9C", x=1200, presence_logit=1)
    *_, similar, outlier = penalise_outliers([*confident, weak, replace(weak, **difference)])
    assert similar.presence_logit == 1
    assert outlier.presence_logit < -2


def wide_corner(labels, degrees=0):
    """Return an index that spans the top of a large-print card, with its suit beside its rank."""
    ordinary = corner(labels, degrees=degrees)
    centre_offset = np.array([0, 0.5])
    linear = 3 * ordinary.frame[:, :2]
    frame = np.column_stack([linear, -linear @ centre_offset])
    return replace(ordinary, frame=frame, centre_offset=centre_offset, suit_beside_rank=True)


def test_the_two_ends_of_a_large_print_card_are_one_card():
    assert len(group_corners([wide_corner("7H"), wide_corner("7H", degrees=180)])) == 1


def test_an_ordinary_index_and_a_pip_are_not_also_a_large_print_index():
    ordinary = corner("2H")
    assert drop_false_wide_corners([wide_corner("QH"), ordinary]) == [ordinary]


@pytest.mark.parametrize("options", [{"x": 600}, {"presence_logit": 0}, {"hidden_probability": 1}])
def test_a_large_print_index_is_kept_beside_a_distant_weak_or_rankless_corner(options):
    corners = [wide_corner("QH"), corner("2H", **options)]
    assert drop_false_wide_corners(corners) == corners


def test_a_reflection_is_penalised():
    (reflection,) = penalise_outliers([replace(corner("9S", presence_logit=5), mirrored_logit=4)])
    assert reflection.presence_logit < -2


def test_red_ink_on_a_black_deck_is_not_penalised_for_differing_from_white_ink():
    white = [replace(each, light_ink=True) for each in (corner("2C"), corner("3C", x=600))]
    red = replace(corner("9H", x=1200, presence_logit=1), light_ink=True, contrast=0.2)
    assert penalise_outliers([*white, red])[-1].presence_logit == 1


@pytest.mark.parametrize("layout", LAYOUTS_WITH_THE_STARTER_LAST)
def test_the_starter_is_the_card_that_lies_apart_from_a_row_or_fan(layout):
    cards = lay_out(LAYOUTS_WITH_THE_STARTER_LAST[layout])
    assert find_starter(cards) is cards[-1]


@pytest.mark.parametrize("layout", LAYOUTS_WITH_NO_STARTER)
def test_there_is_no_starter_where_no_single_card_lies_apart(layout):
    assert find_starter(lay_out(LAYOUTS_WITH_NO_STARTER[layout])) is None
