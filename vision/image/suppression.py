"""This module keeps the best of several detections of one thing."""

import numpy as np

from vision.image.affine import Array


def non_max_suppression(scores: Array, overlaps: Array) -> Array:
    """Return positions from the best score down, leaving out any that overlaps one already kept."""
    kept = []
    available = np.ones(len(scores), bool)
    for i in np.argsort(-scores, kind="stable"):
        if available[i]:
            kept.append(i)
            available &= ~overlaps[i]
    return np.array(kept, int)
