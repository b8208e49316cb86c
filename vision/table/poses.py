"""This module estimates each card's position, direction and size on the table from its outline."""

from vision.image import affine, outlines
from vision.image.affine import Array
from vision.reading import Pose


def estimate_poses(corners: Array) -> list[Pose]:
    """Return the pose of each card in a stack of outlines, which are all on one table."""
    patches = outlines.patch_of(corners)
    rectify = affine.rectification(patches / (outlines.CARD_ASPECT, 1, 1))
    return [
        Pose(complex(*centre), complex(*(rectify @ centre)), complex(*(rectify @ axis)))
        for _, axis, centre in patches.swapaxes(1, 2)
    ]
