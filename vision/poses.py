"""This module estimates each card's position, direction and size from its corners."""

from collections.abc import Sequence

import numpy as np

from vision import affine
from vision.affine import Array
from vision.corners import stack_frames
from vision.faces.geometry import CARD_ASPECT
from vision.grouping import CornerGroup
from vision.reading import Pose

INDEX_TO_TOP_EDGE = 0.72  # from an index's centre to the card's top edge, in index heights


def estimate_frame(group: CornerGroup) -> Array:
    """Return the frame of a card's face, as far as its indices alone can tell."""
    corner = group.strongest_corner
    height = 2 * (abs(corner.centre_offset[1]) + INDEX_TO_TOP_EDGE)
    return np.column_stack([corner.frame[:, :2] * (CARD_ASPECT * height, height), group.centre])


def estimate_poses(groups: Sequence[CornerGroup], scale: float = 1.0) -> list[Pose]:
    """Return the pose of each group's card.

    `scale` converts the pixels that were read to those of the full-size photo.
    """
    corners = [corner for group in groups for corner in group.corners]
    if not corners:
        return []
    rectify = scale * affine.rectification(stack_frames(corners))
    # The cards are all of one size, so every corner helps to measure it, in index heights.
    index_to_centre = np.median([abs(corner.centre_offset[1]) for corner in corners])
    card_height = 2 * (index_to_centre + INDEX_TO_TOP_EDGE)

    poses = []
    for group in groups:
        y_axes = np.array([rectify @ corner.frame[:, 1] for corner in group.corners])
        upside_down = y_axes @ y_axes[0] < 0
        y_axes[upside_down] *= -1
        pose = Pose(
            centre=complex(*(scale * group.centre)),
            rectified_centre=complex(*(rectify @ group.centre)),
            axis=complex(*(card_height * y_axes.mean(axis=0))),
        )
        poses.append(pose)
    return poses
