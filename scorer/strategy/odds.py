"""Odds are the chance of each number of points, from 0 upwards."""

from collections.abc import Sequence
from math import fsum

Odds = Sequence[float]


def mix_in(total: list[float], odds: Odds, weight: float, more_points: int = 0) -> None:
    """Add weighted odds to a total, with so many more points in every result."""
    total += [0.0] * (more_points + len(odds) - len(total))
    for points, chance in enumerate(odds, more_points):
        total[points] += weight * chance


def mean_of(odds: Odds) -> float:
    return fsum(points * chance for points, chance in enumerate(odds))
