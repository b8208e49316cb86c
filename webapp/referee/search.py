"""A uniform-cost search for the best explanation of the tracks, and for any nearly as good."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache, partial
from heapq import heappop, heappush
from itertools import count

from scorer import CribbageError
from webapp.referee import costs
from webapp.referee.explanation import Explanation
from webapp.referee.opening import Opening
from webapp.referee.steps import options_after

_BEAM_WIDTH = 40  # Only so many are followed past each track, so that nonsense takes little time.


@lru_cache(maxsize=2)  # It is asked again after each ruling, and for each screen.
def likely_explanations(opening: Opening) -> list[Explanation]:
    """Return them with the best first. There is always one, since any card can be left out."""
    queue: list[tuple[float, int, Callable[[], Explanation]]] = []
    order, followed = count(), Counter[int]()
    found: list[Explanation] = []

    def push(cost: float, make: Callable[[], Explanation]) -> None:
        heappush(queue, (cost, next(order), make))

    def follow(explanation: Explanation) -> None:
        if explanation.is_complete:
            found.append(explanation)
        elif followed[len(explanation.waiting)] < _BEAM_WIDTH:
            followed[len(explanation.waiting)] += 1
            for option in options_after(explanation, opening.timing, opening.answers):
                push(explanation.cost + option.cost, partial(option.take, option.cost))

    for first in opening.first_explanations():
        push(first.cost, partial(lambda same: same, first))
    while queue and not (found and queue[0][0] >= found[0].cost + costs.MARGIN):
        try:
            explanation = heappop(queue)[2]()
        except CribbageError:
            continue
        follow(explanation)
    return found
