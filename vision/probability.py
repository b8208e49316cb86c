"""These functions convert between probabilities and logits, which are log odds."""

import numpy as np

from vision.image.affine import Array

_LOGIT_EPSILON = 1e-3  # This keeps the logit of a probability of 1 finite.


def sigmoid(logits: Array | float) -> Array:
    """Convert logits to probabilities, without overflow."""
    return np.asarray(np.exp(-np.logaddexp(0, -logits)))


def softmax(logits: Array) -> Array:
    """Convert logits to probabilities that sum to 1 along the last axis."""
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def logit(probabilities: Array | float) -> Array:
    """Convert probabilities to logits."""
    return np.asarray(np.log(probabilities / (1 + _LOGIT_EPSILON - probabilities)))
