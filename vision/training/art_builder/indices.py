"""This module measures where the corner indices are on clean card faces, and cuts out their glyphs.

A two has nothing near its corner but the index, so it shows where a deck puts its indices. On the
other cards, the index is the connected components of ink that lie in about the same place.
"""

import cv2
import numpy as np

from scorer.cards import RANK_LETTERS, SUIT_LETTERS
from vision.image.affine import Array
from vision.training.art import ArtError

_MIN_INK = 90  # how far below white a pixel's darkest channel must be, from 0 to 255
_MIN_COMPONENT_AREA = 12  # pixels
_CORNER_OF_A_TWO = (0.34, 0.48)  # the width and height that hold no pip, as fractions of the card's
# How far an index may reach beyond the two's, in index heights: left, up, right and down.
_MAX_OVERHANG = np.array([-0.2, -0.08, 0.2, 0.08])
_MAX_HEIGHT_DIFFERENCE = 0.12  # from the two's index, as a fraction of its height
_GAP_RANGE = (0.4, 0.72)  # where the rank may end, as fractions of the index's height


def _measure_ink(face: Array) -> Array:
    return np.asarray(255 - face.min(axis=2))


def _isolate_ink(face: Array, region: Array) -> Array:
    """Return the ink of the connected components that lie wholly in a region, x0 y0 x1 y1."""
    ink = _measure_ink(face[: len(face) // 2, : face.shape[1] // 2])
    _, labels, stats, _ = cv2.connectedComponentsWithStats((ink > _MIN_INK).astype(np.uint8))
    starts, sizes, areas = stats[:, :2], stats[:, 2:4], stats[:, cv2.CC_STAT_AREA]
    is_inside = (starts >= region[:2]).all(axis=1) & (starts + sizes <= region[2:]).all(axis=1)
    is_kept = is_inside & (areas >= _MIN_COMPONENT_AREA)
    # Growing the components by a pixel keeps their anti-aliased edges.
    mask = cv2.dilate(is_kept[np.asarray(labels, int)].astype(np.uint8), np.ones((3, 3), np.uint8))
    return np.where(mask, ink, 0)


def _find_box(ink: Array) -> Array:
    x, y, width, height = cv2.boundingRect((ink > _MIN_INK).astype(np.uint8))
    return np.array([x, y, x + width, y + height])


def _crop_to_ink(ink: Array) -> Array:
    x0, y0, x1, y1 = _find_box(ink)
    return ink[y0:y1, x0:x1]


def _isolate_indices(faces: dict[str, Array]) -> dict[str, Array]:
    """Return the ink of each card's top left index, with everything else blanked."""
    two = faces["2S"]
    corner = np.array([1, 1, *np.multiply(_CORNER_OF_A_TWO, two.shape[1::-1])])
    reference = _find_box(_isolate_ink(two, corner))
    reference_height = reference[3] - reference[1]
    region = np.maximum(reference + _MAX_OVERHANG * reference_height, 1)
    indices = {code: _isolate_ink(face, region) for code, face in faces.items()}
    unclear = [
        code
        for code, ink in indices.items()
        if abs(len(_crop_to_ink(ink)) / reference_height - 1) > _MAX_HEIGHT_DIFFERENCE
    ]
    for code in unclear:
        if code[0] not in "JQK":
            raise ArtError(f"The index of {code} cannot be told from the rest of its face.")
        # A court's index may touch its picture. It then lies about where the two's does.
        x0, y0, x1, y1 = (reference + _MAX_OVERHANG * reference_height / 4).clip(min=0).astype(int)
        indices[code][y0:y1, x0:x1] = _measure_ink(faces[code][y0:y1, x0:x1])
    return indices


def measure_boxes(faces: dict[str, Array]) -> dict[str, dict[str, list[float]]]:
    """Return each card's top left and bottom right index boxes, as x0 y0 x1 y1 from 0 to 1."""
    upright = _isolate_indices(faces)
    upside_down = _isolate_indices({code: face[::-1, ::-1] for code, face in faces.items()})
    boxes = {}
    for code, face in faces.items():
        card_size = np.tile(face.shape[1::-1], 2)
        top_left = _find_box(upright[code]) / card_size
        bottom_right = 1 - np.roll(_find_box(upside_down[code]) / card_size, 2)
        boxes[code] = {"tl": top_left.round(4).tolist(), "br": bottom_right.round(4).tolist()}
    return boxes


def _split_index(ink: Array) -> tuple[Array, Array]:
    """Cut an index at its emptiest middle row, and return the rank and the suit at full white."""
    index = _crop_to_ink(ink)
    index = cv2.convertScaleAbs(index, alpha=255 / int(index.max()))
    first, last = (round(len(index) * fraction) for fraction in _GAP_RANGE)
    gap = first + index[first:last].sum(axis=1).argmin()
    return _crop_to_ink(index[:gap]), _crop_to_ink(index[gap:])


def cut_glyphs(faces: dict[str, Array]) -> dict[str, Array]:
    """Return the ink mask of every rank and suit, under names such as "rank_5" and "suit_H"."""
    indices = _isolate_indices(faces)
    ranks = {f"rank_{rank}": _split_index(indices[f"{rank}S"])[0] for rank in RANK_LETTERS}
    suits = {f"suit_{suit}": _split_index(indices[f"2{suit}"])[1] for suit in SUIT_LETTERS}
    return ranks | suits
