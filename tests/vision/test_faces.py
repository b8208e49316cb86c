"""These tests check how the face finder's cells describe a card, and how their votes are joined."""

import numpy as np
import pytest

from vision.faces import outputs
from vision.faces.finder import decode_proposals
from vision.image import affine, outlines
from vision.image.network_input import cell_centres


@pytest.mark.parametrize("degrees", [0, 40, 90, 179, 200])
def test_the_cells_of_a_half_covered_card_outline_all_of_it(degrees):
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    patch = np.array([[40 * cos, -60 * sin, 64], [40 * sin, 60 * cos, 64]])
    outline = outlines.outline_of(patch)
    centres = cell_centres(*np.indices((16, 16)).reshape(2, -1))
    x, y = affine.inverse_transform_points(patch, centres).T
    in_view = (np.abs(x) < 0.5) & (y > -0.5) & (y < 0)
    patch_maps = outputs.encode_patches(np.broadcast_to(patch, (256, 2, 3)), centres).T
    maps = np.vstack([np.where(in_view, 5, -5), patch_maps]).reshape(-1, 16, 16)

    (proposal,) = decode_proposals(maps)
    assert outlines.outline_distances(outline[None], proposal.outline[None]).item() < 0.001


def test_a_cell_that_cannot_tell_a_cards_ends_from_its_sides_still_outlines_it():
    patch, cell = np.array([[50.0, -12, 64], [9, 48, 64]]), np.array([60.0, 60.0])
    either_way = [patch, affine.compose(patch, affine.QUARTER_TURNS[1])]
    mean_code = np.mean([outputs.encode_patches(each, cell) for each in either_way], axis=0)

    decoded = outlines.outline_of(outputs.decode_patches(mean_code, cell))
    distances = outlines.outline_distances(outlines.outline_of(np.array(either_way)), decoded[None])
    assert distances.min() < 0.001
