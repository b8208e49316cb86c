"""This module tells a card that lies free from one with a hand on it, or over it.

A hand has an arm, which comes from outside the picture. So a card lies free unless something that
was not there before joins it to the picture's edge.
"""

from collections.abc import Sequence

import numpy as np

from vision.image.affine import Array
from vision.tracking.motion import THUMBNAIL_SIDE, cells_with
from vision.tracking.track import Track

# A card's own edge, and any error in its outline, reach as far as the larger of these.
_EDGE_PIXELS = 3
_EDGE_HEIGHTS = 0.15


def _area_of_card(track: Track, shape: tuple[int, ...]) -> Array:
    """Return which pixels of a thumbnail are on one card, or at its edge."""
    rows, columns = np.indices(shape, np.float32) + 0.5
    corners = [THUMBNAIL_SIDE * (track.centre + corner) for corner in track.corners]
    distances = []
    for start, end in zip(corners, [*corners[1:], corners[0]], strict=True):
        outward = -1j * (end - start) / (abs(end - start) or 1)
        distances.append((columns - start.real) * outward.real + (rows - start.imag) * outward.imag)
    reach = max(_EDGE_PIXELS, _EDGE_HEIGHTS * THUMBNAIL_SIDE * track.height)
    return np.asarray(np.max(distances, axis=0) < reach)


def area_of(tracks: Sequence[Track], shape: tuple[int, ...]) -> Array:
    """Return which pixels of a thumbnail are on these cards, or at their edges."""
    area = np.zeros(shape, bool)
    for track in tracks:
        area |= _area_of_card(track, shape)
    return area


def _with_neighbours(cells: Array) -> Array:
    padded = np.pad(cells, 1)
    rows = padded[:-2] | padded[1:-1] | padded[2:]
    return np.asarray(rows[:, :-2] | rows[:, 1:-1] | rows[:, 2:])


def lie_free(area: Array, strange_cells: Array) -> bool:
    """Say whether no chain of strange cells leads from the picture's edge to this area."""
    cards = cells_with(area)
    arms = strange_cells & ~cards
    arms[1:-1, 1:-1] = False
    while not ((reach := _with_neighbours(arms)) & cards).any():
        if (arms == reach & strange_cells).all():
            return True
        arms = reach & strange_cells
    return False
