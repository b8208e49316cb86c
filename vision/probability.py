"""Between chances and their logarithms."""

import numpy as np

from vision.affine import Array

_NEAREST_TO_CERTAIN = 1e-3


def sigmoid(logits: Array | float) -> Array:
    return np.asarray(np.exp(-np.logaddexp(0, -logits)))


def softmax(logits: Array) -> Array:
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def log_odds(chances: Array) -> Array:
    return np.asarray(np.log(chances / (1 + _NEAREST_TO_CERTAIN - chances)))
