"""This module measures whether anything that looks like a card has been left out.

A card of an unknown design may give no witness at all. But the index finder also maps where paper
and print look like a card's face, and that map should have no large part outside the cards found.
"""

from collections.abc import Sequence

import numpy as np

from vision.evidence import FaceMap
from vision.fusion.candidates import Candidate
from vision.fusion.settings import Perceptron
from vision.image import affine, outlines
from vision.image.affine import Array
from vision.probability import sigmoid

_LOGIT_LEVELS = np.array([0.0, 1.5, 3.0])  # The map's area is measured above each of these.
_REACH = 0.6  # A card explains the map this far from its centre, where its edge is at 0.5.
_SMALL_SHARE = 0.05  # of a card's area


def photo_features(candidates: Sequence[Candidate], face_map: FaceMap) -> Array:
    presences = np.array([each.presence for each in candidates])
    found = [each.outline for each in candidates if each.is_probable]
    patches = outlines.patch_of(np.array(found).reshape(-1, 4, 2))
    places = np.abs(affine.transform_points(affine.invert(patches), face_map.points))
    is_explained = (places.max(axis=2) < _REACH).any(axis=0)
    cell_counts = (face_map.logits[~is_explained] > _LOGIT_LEVELS[:, None]).sum(axis=1)
    card_area = np.median(affine.size(patches)) ** 2 if found else np.inf
    areas = np.log1p(cell_counts * face_map.cell_area / card_area / _SMALL_SHARE)
    # In a deck without indices, a card that is partly covered gives no witness.
    lacks_indices = {each.shows_rank for each in candidates if each.is_probable} == {False}
    return np.array([
        *areas,
        3 * lacks_indices,  # It is rare, so a plain 1 would never earn a large enough weight.
        *np.log1p(cell_counts) * (not found) / 2,
        not found,
        np.sqrt(presences[presences < 0.5].max(initial=0)),
    ])  # fmt: skip


def chance_of_more(
    auditor: Perceptron, candidates: Sequence[Candidate], face_map: FaceMap
) -> float:
    """Return the probability that the photo shows a card which is no likely candidate."""
    return float(sigmoid(auditor(photo_features(candidates, face_map))[0]))
