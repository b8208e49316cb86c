"""Odds are the chance of each number of points, from 0 upwards."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import fsum

Odds = Sequence[float]


def tally_odds(results: Iterable[tuple[int, float]]) -> Odds:
    """Add up results, each of which is some points with their chance."""
    chances: dict[int, float] = defaultdict(float)
    for points, chance in results:
        chances[points] += chance
    return [chances[points] for points in range(max(chances) + 1)]


def add_odds(first: Odds, second: Odds) -> Odds:
    """Return the odds of the sum of two scores that are independent."""
    return tally_odds(
        (first_points + second_points, first_chance * second_chance)
        for first_points, first_chance in enumerate(first)
        for second_points, second_chance in enumerate(second)
        if first_chance
    )


def mean_of(odds: Odds) -> float:
    return fsum(points * chance for points, chance in enumerate(odds))
