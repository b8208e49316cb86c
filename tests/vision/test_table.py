"""These tests check how the cards are found to lie: their edges, and which is the starter."""

import numpy as np
import pytest

from scorer.cards import DECK
from tests import drawn
from tests.vision.witnesses import card_patch
from vision import SeenCard
from vision.image import outlines
from vision.image.pyramid import Pyramid
from vision.table.edges import fit_to_edges
from vision.table.hands import find_starter
from vision.table.poses import estimate_poses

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


def lay_out(placements):
    patches = np.array([card_patch(*placement) for placement in placements])
    poses = estimate_poses(outlines.outline_of(patches))
    return [SeenCard(DECK[i], 1, (0, 0, 0, 0), pose=pose) for i, pose in enumerate(poses)]


@pytest.mark.parametrize("seed", range(5))
def test_a_rough_outline_is_moved_onto_the_edges_of_its_card(seed):
    corners = np.array([(60, 560), (310, 560), (310, 910), (60, 910)]) - 0.5
    rough = corners + np.random.default_rng(seed).uniform(-10, 10, (4, 2))
    fitted = fit_to_edges(Pyramid(np.asarray(drawn.picture("9S"))), rough[None])
    assert np.abs(fitted - corners).max() < 4


def test_an_outline_stays_where_it_is_if_no_edge_shows():
    rough = outlines.outline_of(card_patch(400, 400, 20)[None])
    assert np.allclose(fit_to_edges(Pyramid(np.full((900, 900, 3), 200, np.uint8)), rough), rough)


@pytest.mark.parametrize("layout", LAYOUTS_WITH_THE_STARTER_LAST)
def test_the_starter_is_the_card_that_lies_apart_from_a_row_or_fan(layout):
    cards = lay_out(LAYOUTS_WITH_THE_STARTER_LAST[layout])
    assert find_starter(cards) is cards[-1]


@pytest.mark.parametrize("layout", LAYOUTS_WITH_NO_STARTER)
def test_there_is_no_starter_where_no_single_card_lies_apart(layout):
    assert find_starter(lay_out(LAYOUTS_WITH_NO_STARTER[layout])) is None
