"""Running the finder: where in a picture there may be corner indices."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision import affine
from vision.affine import Array
from vision.network_io import finder_input
from vision.networks import Network
from vision.probability import sigmoid

CELL_PIXELS = 8
_SCORE, _KEYPOINTS, _FACE = 0, slice(1, 7), 7  # the finder's maps
_EVEN_ODDS, _PERHAPS_A_FACE = 0.0, -0.5
_FACE_CELLS = 3  # across a patch
_COARSEST_STRIDE = 16
_MAX_CELLS = 600
_SMALLEST_INDEX = 7
# Two frames are one index within these, in index heights. Across is tight, for the sake of fans.
_SAME_SPOT = (0.2, 0.4)


@dataclass(frozen=True)
class Proposals:
    frames: Array
    scores: Array
    on_face: Array  # log odds that each lies on a card's face

    def __getitem__(self, which: Array | slice) -> "Proposals":
        return Proposals(self.frames[which], self.scores[which], self.on_face[which])

    def moved(self, back: Array) -> "Proposals":
        return replace(self, frames=affine.compose(back, self.frames))


def concatenate_proposals(some: Sequence[Proposals]) -> Proposals:
    columns = zip(*((part.frames, part.scores, part.on_face) for part in some), strict=True)
    return Proposals(*map(np.concatenate, columns))


def same_position(these: Array, those: Array, within: tuple[float, float] = _SAME_SPOT) -> Array:
    """For every pair, whether the second frame's middle lies on the first frame's index."""
    offsets = affine.transform_points(affine.invert(these), those[:, :, 2])
    return np.asarray((np.abs(offsets) < within).all(axis=2))


def same_index(these: Array, those: Array) -> Array:
    """For every pair, whether they also agree in direction and size."""
    downs = affine.invert(these)[:, 1, :2] @ those[:, :, 1].T
    return np.asarray(same_position(these, those) & (downs > 0.6) & (downs < 1.6))


def non_max_suppression(scores: Array, clashes: Array) -> Array:
    """Positions from the best score down, leaving out any that clashes with a better one."""
    kept, open_ = [], np.ones(len(scores), bool)
    for n in np.argsort(-scores, kind="stable"):
        if open_[n]:
            kept.append(n)
            open_ &= ~clashes[n]
    return np.array(kept, int)


def distinct(proposals: Proposals) -> Proposals:
    return proposals[
        non_max_suppression(proposals.scores, same_index(proposals.frames, proposals.frames))
    ]


def clamp_shear(found: Array) -> Array:
    """The same frames, with any shear beyond what a steep view gives taken out."""
    square = affine.unsheared(found)
    across = affine.compose(affine.invert(square), found)[:, :, 0]
    across = across.clip((0.45, -0.8), (2.2, 0.8))
    square[:, :, 0] = (square[:, :, :2] @ across[:, :, None])[:, :, 0]
    return square


async def run_finder(finder: Network, image: Array, white: Array) -> Array:
    """The finder's maps of a picture, a value to each cell."""
    maps = (await finder(finder_input(image, white, _COARSEST_STRIDE)[None]))[0]
    if len(maps) == _FACE:  # a finder of one's own may have no map of faces
        maps = np.concatenate([maps, np.full_like(maps[:1], _EVEN_ODDS)])
    return np.asarray(maps)


def _middles(x: Array, y: Array) -> Array:
    return np.asarray((np.column_stack([x, y]) + 0.5) * CELL_PIXELS - 0.5)


def find_face_cells(maps: Array) -> Array:
    """The middle of every cell that could be part of a card's face."""
    y, x = np.nonzero(maps[_FACE] > _PERHAPS_A_FACE)
    return _middles(x, y)


def max_face_logit(maps: Array) -> float:
    """The log odds of the patch that looks most like a card's face all over."""
    if min(maps.shape[1:]) < _FACE_CELLS:
        return -np.inf
    faces = maps[_FACE]
    for _ in range(2):
        rows = len(faces) - _FACE_CELLS + 1
        faces = np.min([faces[n : n + rows] for n in range(_FACE_CELLS)], axis=0).T
    return float(faces.max())


def decode_proposals(maps: Array, lowest_score: float) -> Proposals:
    y, x = np.nonzero(maps[_SCORE] > np.log(lowest_score / (1 - lowest_score)))
    best = np.argsort(-maps[_SCORE, y, x])[:_MAX_CELLS]
    y, x = y[best], x[best]
    found = affine.from_keypoints(
        maps[_KEYPOINTS, y, x].T.reshape(-1, 3, 2) + _middles(x, y)[:, None]
    )
    large = affine.height(found) >= _SMALLEST_INDEX
    scores, on_face = sigmoid(maps[_SCORE, y, x]), maps[_FACE, y, x]
    return distinct(Proposals(clamp_shear(found[large]), scores[large], on_face[large]))
