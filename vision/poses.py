"""How each card lies, from its corners."""

from collections.abc import Sequence

import numpy as np

from vision import affine
from vision.grouping import CornerGroup
from vision.reading import Pose

_INDEX_TO_EDGE = 0.72  # from an index's middle to the card's top edge, in index heights


def estimate_poses(groups: Sequence[CornerGroup], scale: float = 1.0) -> list[Pose]:
    """`scale` is from the pixels that were read to the photo's own."""
    corners = [corner for group in groups for corner in group.corners]
    if not corners:
        return []
    flatten = scale * affine.rectification(np.array([corner.frame for corner in corners]))
    reach = np.median([abs(corner.centre_offset[1]) for corner in corners]) + _INDEX_TO_EDGE
    poses = []
    for group in groups:
        downs = np.array([flatten @ corner.frame[:, 1] for corner in group.corners])
        down = (downs * np.where(downs @ downs[0] < 0, -1, 1)[:, None]).mean(axis=0)
        at, middle = scale * group.middle, flatten @ group.middle
        poses.append(Pose(complex(*at), complex(*middle), complex(*2 * reach * down)))
    return poses
