"""These are the random draws that scenes are made of. Each comes from a seeded generator."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

Rng = np.random.Generator
Item = TypeVar("Item")

_MAX_ANGLE = 7  # in radians, which is a little over a full turn


def pick(rng: Rng, items: Sequence[Item]) -> Item:
    """Return one of the items. An item that is listed twice is twice as likely."""
    return items[int(rng.integers(len(items)))]


def log_uniform(rng: Rng, low: float, high: float) -> float:
    """Return a number whose logarithm is uniform, which suits sizes and scales."""
    return float(low * (high / low) ** rng.random())


def random_angle(rng: Rng) -> float:
    """Return an angle in any direction, in radians."""
    return rng.uniform(0, _MAX_ANGLE)
