"""These functions put measurements on a common scale, as features for the fitted models.

Each feature is bounded, so that a photo unlike any scene cannot drive a model to an extreme.
"""

import numpy as np

from vision.image.affine import Array

_MAX_LOGIT = 12.0
_MIN_PROBABILITY = 2e-4


def from_logit(logits: Array) -> Array:
    return np.asarray(np.clip(logits, -_MAX_LOGIT, _MAX_LOGIT) / 4)


def floored_log(probabilities: Array) -> Array:
    """Return logarithms that allow for a misreading, however sure a network is."""
    return np.asarray(np.log(probabilities + _MIN_PROBABILITY))


def from_probability(probabilities: Array) -> Array:
    return np.asarray((floored_log(probabilities) - floored_log(1 - probabilities)) / 4)


def from_distance(distances: Array, usual: float) -> Array:
    """Return a feature that grows quickly up to a usual distance, and ever more slowly past it."""
    return np.asarray(np.log1p(np.abs(distances) / usual).clip(max=3))


def stack(*features: Array) -> Array:
    """Return features side by side on a new last axis, once they are broadcast to one shape."""
    result = np.empty((*np.broadcast_shapes(*(each.shape for each in features)), len(features)))
    for column, feature in enumerate(features):
        result[..., column] = feature
    return result
