"""This module runs the finder network, and decodes its output into proposals: possible indices.

The network divides the image into square cells, and returns a stack of maps with one value for each
cell: a logit that an index is there, that index's keypoints, and a logit that the cell lies on the
face of a card.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision import affine
from vision.affine import Array
from vision.network_io import finder_input
from vision.networks import Network
from vision.probability import sigmoid

CELL_PIXELS = 8  # This is the stride of the output maps.
MAX_STRIDE = 16  # The input's sides must be multiples of the network's largest stride.

# The positions of the maps in the network's output.
_SCORE_MAP = 0
_KEYPOINT_MAPS = slice(1, 7)
_FACE_MAP = 7

_MIN_FACE_LOGIT = -0.5  # Above this, a cell could be on a card's face.
_FACE_PATCH_CELLS = 3  # A square of cells this wide must agree before a face counts as seen.
_MAX_DECODED_CELLS = 600
_MIN_INDEX_PIXELS = 7  # Shorter proposals are dropped.

# Two frames share a position within this x and y distance, in index heights. The x distance is
# tight, because neighbouring indices in a fan almost touch.
_MAX_SAME_POSITION_OFFSET = (0.2, 0.4)
# They are the same index if one's y axis, projected on the other's, also has about its length.
_MIN_HEIGHT_RATIO = 0.6
_MAX_HEIGHT_RATIO = 1.6
# Even in a steep view a frame's x axis stays in this range, as (width, shear) in index heights.
_MIN_X_AXIS = (0.45, -0.8)
_MAX_X_AXIS = (2.2, 0.8)


@dataclass(frozen=True)
class Proposals:
    """These are possible indices, held as parallel arrays that can be indexed together."""

    frames: Array  # of shape (N, 2, 3), as `affine.py` describes
    scores: Array  # the finder's confidence in each, from 0 to 1
    face_logits: Array  # that each lies on a card's face

    def __getitem__(self, selection: Array | slice) -> "Proposals":
        return Proposals(
            self.frames[selection], self.scores[selection], self.face_logits[selection]
        )

    def moved(self, transform: Array) -> "Proposals":
        """Return the same proposals in other pixel coordinates, such as the full image's."""
        return replace(self, frames=affine.compose(transform, self.frames))


def concatenate_proposals(parts: Sequence[Proposals]) -> Proposals:
    return Proposals(
        np.concatenate([part.frames for part in parts]),
        np.concatenate([part.scores for part in parts]),
        np.concatenate([part.face_logits for part in parts]),
    )


async def run_finder(finder: Network, image: Array, white: Array) -> Array:
    """Return the finder's maps of an image, by map, row and column. `white` is its white level."""
    batch = finder_input(image, white, MAX_STRIDE)[None]
    maps = (await finder(batch))[0]
    if len(maps) == _FACE_MAP:
        # A user's own older finder has no face map. A logit of zero is no evidence either way.
        maps = np.concatenate([maps, np.zeros_like(maps[:1])])
    return np.asarray(maps)


def decode_proposals(maps: Array, lowest_score: float) -> Proposals:
    """Return the distinct proposals that score above `lowest_score`, the best first."""
    lowest_logit = np.log(lowest_score / (1 - lowest_score))
    rows, columns = np.nonzero(maps[_SCORE_MAP] > lowest_logit)
    best = np.argsort(-maps[_SCORE_MAP, rows, columns])[:_MAX_DECODED_CELLS]
    rows, columns = rows[best], columns[best]

    keypoint_offsets = maps[_KEYPOINT_MAPS, rows, columns].T.reshape(-1, *affine.KEYPOINTS.shape)
    frames = affine.from_keypoints(keypoint_offsets + cell_centres(rows, columns)[:, None])
    scores = sigmoid(maps[_SCORE_MAP, rows, columns])
    face_logits = maps[_FACE_MAP, rows, columns]
    keep = affine.height(frames) >= _MIN_INDEX_PIXELS
    return deduplicate(Proposals(clamp_shear(frames[keep]), scores[keep], face_logits[keep]))


def find_face_cells(maps: Array) -> Array:
    """Return the centre, in pixels, of every cell that could be on a card's face."""
    rows, columns = np.nonzero(maps[_FACE_MAP] > _MIN_FACE_LOGIT)
    return cell_centres(rows, columns)


def max_face_logit(maps: Array) -> float:
    """Return the highest face logit that holds over a whole patch of cells."""
    if min(maps.shape[1:]) < _FACE_PATCH_CELLS:
        return -np.inf
    # A minimum filter is separable, so it runs down the rows and then, transposed, the columns.
    eroded = maps[_FACE_MAP]
    for _ in range(2):
        length = len(eroded) - _FACE_PATCH_CELLS + 1
        shifted = [eroded[start : start + length] for start in range(_FACE_PATCH_CELLS)]
        eroded = np.min(shifted, axis=0).T
    return float(eroded.max())


def cell_centres(rows: Array, columns: Array) -> Array:
    """Return the (x, y) pixel coordinates of the cells' centres."""
    return np.asarray((np.column_stack([columns, rows]) + 0.5) * CELL_PIXELS - 0.5)


def same_position(
    frames: Array, others: Array, max_offset: tuple[float, float] = _MAX_SAME_POSITION_OFFSET
) -> Array:
    """Return a matrix that says whether the centre of `others[j]` lies on `frames[i]`."""
    offsets = affine.transform_points(affine.invert(frames), others[:, :, 2])
    return np.asarray((np.abs(offsets) < max_offset).all(axis=2))


def same_index(frames: Array, others: Array) -> Array:
    """Return a matrix that says whether each pair agrees in position, direction and size."""
    height_ratios = affine.invert(frames)[:, 1, :2] @ others[:, :, 1].T
    same_height = (height_ratios > _MIN_HEIGHT_RATIO) & (height_ratios < _MAX_HEIGHT_RATIO)
    return np.asarray(same_position(frames, others) & same_height)


def non_max_suppression(scores: Array, overlaps: Array) -> Array:
    """Return positions from the best score down, leaving out any that overlaps one already kept."""
    kept = []
    available = np.ones(len(scores), bool)
    for i in np.argsort(-scores, kind="stable"):
        if available[i]:
            kept.append(i)
            available &= ~overlaps[i]
    return np.array(kept, int)


def deduplicate(proposals: Proposals) -> Proposals:
    """Keep the best proposal for each index, in order of score."""
    overlaps = same_index(proposals.frames, proposals.frames)
    return proposals[non_max_suppression(proposals.scores, overlaps)]


def clamp_shear(frames: Array) -> Array:
    """Return the frames with their width and shear limited to what a steep view can cause."""
    result = affine.remove_shear(frames)
    x_axes = affine.compose(affine.invert(result), frames)[:, :, 0]
    x_axes = x_axes.clip(_MIN_X_AXIS, _MAX_X_AXIS)
    result[:, :, 0] = (result[:, :, :2] @ x_axes[:, :, None])[:, :, 0]
    return result
