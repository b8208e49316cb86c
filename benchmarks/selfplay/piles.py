"""This module tabulates what each card does to each pile, so that the play is a table look-up.

Piles that score alike whatever is laid next share one state, which keeps the tables small.
"""

from functools import cache

import numpy as np

from benchmarks.selfplay import RANK_COUNT, SUIT_COUNT
from scorer import Kind, Rank, score_play
from scorer.cards import RankOnly
from scorer.combinations import FIFTEEN, FIFTEEN_POINTS, total_points
from scorer.play import MAX_COUNT, THIRTY_ONE_POINTS
from scorer.rules import STANDARD
from vision.affine import Array

NO_CARD = RANK_COUNT  # This stands in a hand for a card that has been laid, and it never fits.
EMPTY_PILE = 0  # This is the number of the state in which each count starts.
DOES_NOT_FIT = -1  # This stands in a table of points for a card that cannot be laid.
CARDS_IN_PLAY = 2 * STANDARD.hand_size
_CARDS = [RankOnly(rank) for rank in Rank]
VALUES = [*(card.value for card in _CARDS), 0]  # The last is for NO_CARD.
_POINTS_BY_COUNT = {FIFTEEN: FIFTEEN_POINTS, MAX_COUNT: THIRTY_ONE_POINTS}

Ranks = tuple[int, ...]
# A state is the count, and the last cards laid that could still be part of a pair or a run.
State = tuple[int, Ranks]


class PileTables:
    """These tables are indexed by the number of a pile's state.

    - `counts[pile]` is the count.
    - `points[pile, rank]` is what that rank scores there, or DOES_NOT_FIT.
    - `next_pile[pile, rank]` is the state that it leaves.
    - `reply_chances[held, pile, rank]` is the chance that an opponent with `held` cards lays it.
    - `answer_points[pile, rank, reply]` is what that rank scores once the reply has been laid.
    """

    def __init__(self) -> None:
        numbers: dict[State, int] = {(0, ()): EMPTY_PILE}
        # The queue holds each state with one pile that reaches it, and grows as it is walked.
        queue: list[tuple[State, Ranks]] = [((0, ()), ())]
        next_pile = []
        points = []
        for (count, tail), pile in queue:
            next_row = [EMPTY_PILE] * (RANK_COUNT + 1)
            points_row = [DOES_NOT_FIT] * (RANK_COUNT + 1)
            for rank in range(RANK_COUNT):
                new_count = count + VALUES[rank]
                is_in_a_hand = len(pile) < CARDS_IN_PLAY and pile.count(rank) < SUIT_COUNT
                if new_count > MAX_COUNT or not is_in_a_hand:
                    continue
                new_tail = (*tail, rank)
                state = (new_count, _trim_tail(new_count, new_tail))
                if state not in numbers:
                    numbers[state] = len(numbers)
                    queue.append((state, (*pile, rank)))
                next_row[rank] = numbers[state]
                points_row[rank] = _POINTS_BY_COUNT.get(new_count, 0) + _score_tail(new_tail)
            next_pile.append(next_row)
            points.append(points_row)

        self.counts = np.array([count for count, _ in numbers])
        self.points = np.array(points, np.int8)
        self.next_pile = np.array(next_pile)
        self.reply_chances = _tabulate_reply_chances(self.points[:, :RANK_COUNT])
        points_after_reply = self.points[self.next_pile[:, :RANK_COUNT]].clip(min=0)
        self.answer_points = points_after_reply.transpose(0, 2, 1).copy()


@cache
def get_pile_tables() -> PileTables:
    """Return the tables, which are built on first use."""
    return PileTables()


@cache
def _score_tail(tail: Ranks) -> int:
    """Return what the last of these cards scores in pairs and runs."""
    scored = score_play([_CARDS[rank] for rank in tail]).combinations
    return total_points(part for part in scored if part.kind in (Kind.PAIR, Kind.RUN))


def _trim_tail(count: int, tail: Ranks) -> Ranks:
    """Drop cards from the start of the tail until the rest could be part of a pair or a run."""
    while tail and count + _value_to_complete(tail) > MAX_COUNT:
        tail = tail[1:]
    return tail


@cache
def _value_to_complete(tail: Ranks) -> float:
    """Return how much the count must rise before these cards all make one pair or one run."""
    ranks = set(tail)
    if len(ranks) == 1:
        return 0
    if len(ranks) < len(tail):
        return np.inf
    return sum(VALUES[rank] for rank in range(min(tail), max(tail)) if rank not in ranks)


def _tabulate_reply_chances(points: Array) -> Array:
    """Model an opponent who holds random cards, and lays the one that scores most."""
    better_ranks = (points[:, None, :] > points[:, :, None]).sum(axis=2)
    equal_ranks = (points[:, None, :] == points[:, :, None]).sum(axis=2)
    tables = []
    for held in range(STANDARD.hand_size + 1):
        holds_none_better = (1 - better_ranks / RANK_COUNT) ** held
        holds_none_as_good = (1 - (better_ranks + equal_ranks) / RANK_COUNT) ** held
        chances = (holds_none_better - holds_none_as_good) / equal_ranks
        tables.append(np.where(points == DOES_NOT_FIT, 0, chances).astype(np.float32))
    return np.stack(tables)
