"""The geometry of a review's graph, in hundredths of its width and height.

The game runs from left to right. At the top the first side is sure to win, and at the bottom the
second is.
"""

from dataclasses import dataclass

from scorer.strategy.review import Review

_SIZE = 100


@dataclass(frozen=True)
class Graph:
    line: str  # These are the points of an SVG polyline.
    marks: list[tuple[float, float]]  # There is one for each turning point.


def draw_graph(review: Review) -> Graph:
    chances = (review.opening_chance, *review.chances)
    points = [
        (round(_SIZE * position / len(review.chances), 1), round(_SIZE * (1 - chance), 1))
        for position, chance in enumerate(chances)
    ]
    marks = [points[point.event - review.first_event + 1] for point in review.turning_points]
    return Graph(" ".join(f"{across},{down}" for across, down in points), marks)
