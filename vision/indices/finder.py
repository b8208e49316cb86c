"""This module runs the index finder, and decodes its maps into proposals: possible indices."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.evidence import FaceMap
from vision.image import affine
from vision.image.affine import Array
from vision.image.network_input import CELL_PIXELS, cell_centres, finder_input
from vision.image.suppression import non_max_suppression
from vision.indices.outputs import FACE_MAP, KEYPOINT_MAPS, SCORE_MAP
from vision.networks import Network
from vision.probability import logit, sigmoid

_MIN_SCORE = 0.1
_MAX_DECODED_CELLS = 600
_MIN_INDEX_PIXELS = 8  # The finder was taught none smaller.

# Two patches are on one index within this x and y distance, in index heights. The x distance is
# tight, because neighbouring indices in a fan almost touch.
_MAX_SAME_INDEX_OFFSET = (0.2, 0.4)
_MAX_HEIGHT_RATIO = 1.6  # One's y axis, projected on the other's, must also have about its length.
# Even in a steep view a patch's x axis stays in this range, as (width, shear) in index heights.
_X_AXIS_RANGE = (0.45, -0.8), (2.2, 0.8)


@dataclass(frozen=True)
class Proposals:
    """These are possible indices, held as parallel arrays that can be indexed together."""

    patches: Array
    scores: Array  # the finder's confidence in each, from 0 to 1
    on_face_logits: Array

    def __getitem__(self, rows: Array | slice) -> "Proposals":
        return Proposals(self.patches[rows], self.scores[rows], self.on_face_logits[rows])


async def find_indices(
    finder: Network, view: tuple[Array, Array], white: Array, min_score: float = _MIN_SCORE
) -> tuple[Proposals, FaceMap]:
    """Return a view's proposals, and its map of faces, in the full image's pixels."""
    image, to_image = view
    maps = (await finder(finder_input(image, white)[None]))[0]
    rows, columns = np.nonzero(maps[SCORE_MAP] > logit(min_score))
    best = np.argsort(-maps[SCORE_MAP, rows, columns])[:_MAX_DECODED_CELLS]
    rows, columns = rows[best], columns[best]

    offsets = maps[KEYPOINT_MAPS, rows, columns].T.reshape(-1, *affine.KEYPOINTS.shape)
    patches = affine.from_keypoints(offsets + cell_centres(rows, columns)[:, None])
    scores, on_face_logits = sigmoid(maps[SCORE_MAP, rows, columns]), maps[FACE_MAP, rows, columns]
    keep = affine.height(patches) >= _MIN_INDEX_PIXELS
    patches = affine.compose(to_image, clamp_shear(patches[keep]))
    on_face = np.nonzero(maps[FACE_MAP] > 0)
    points = affine.transform_points(to_image, cell_centres(*on_face))
    face_map = FaceMap(
        points, maps[FACE_MAP][on_face], (CELL_PIXELS * affine.size(to_image).item()) ** 2
    )
    return Proposals(patches, scores[keep], on_face_logits[keep]), face_map


def same_index(patches: Array, others: Array) -> Array:
    """Return a matrix that says whether each pair agrees in position, direction and size."""
    inverses = affine.invert(patches)
    ratios = inverses[:, 1, :2] @ others[:, :, 1].T
    agrees = (ratios > 1 / _MAX_HEIGHT_RATIO) & (ratios < _MAX_HEIGHT_RATIO)
    for axis, max_offset in enumerate(_MAX_SAME_INDEX_OFFSET):
        offsets = inverses[:, axis, :2] @ others[:, :, 2].T + inverses[:, axis, 2:]
        agrees &= np.abs(offsets) < max_offset
    return np.asarray(agrees)


def merge_proposals(parts: Sequence[Proposals]) -> Proposals:
    """Return the best proposal for each index, in order of score."""
    proposals = Proposals(
        np.concatenate([part.patches for part in parts]),
        np.concatenate([part.scores for part in parts]),
        np.concatenate([part.on_face_logits for part in parts]),
    )
    overlaps = same_index(proposals.patches, proposals.patches)
    return proposals[non_max_suppression(proposals.scores, overlaps)]


def clamp_shear(patches: Array) -> Array:
    """Return the patches with their width and shear limited to what a steep view can cause."""
    result = affine.remove_shear(patches)
    x_axes = affine.compose(affine.invert(result), patches)[:, :, 0].clip(*_X_AXIS_RANGE)
    result[:, :, 0] = (result[:, :, :2] @ x_axes[:, :, None])[:, :, 0]
    return result
