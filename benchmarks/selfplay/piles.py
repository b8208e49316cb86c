"""This module tabulates what each card does to each pile, so that the play is a table look-up."""

from functools import cache

import numpy as np

from benchmarks.selfplay import RANK_COUNT, SUIT_COUNT
from scorer.cards import Rank, RankOnly
from scorer.rules import STANDARD
from scorer.strategy.piles import EMPTY, Pile, lay_on
from scorer.strategy.tables import Ranks
from vision.image.affine import Array

NO_CARD = RANK_COUNT  # This stands in a hand for a card that has been laid, and it never fits.
EMPTY_PILE = 0  # This is the number of the state in which each count starts.
DOES_NOT_FIT = -1  # This stands in a table of points for a card that cannot be laid.
CARDS_IN_PLAY = 2 * STANDARD.hand_size
_RANKS = list(Rank)
VALUES = [*(RankOnly(rank).value for rank in Rank), 0]  # The last is for NO_CARD.


class PileTables:
    """These tables are indexed by the number of a pile's state.

    - `counts[pile]` is the count.
    - `points[pile, rank]` is what that rank scores there, or DOES_NOT_FIT.
    - `next_pile[pile, rank]` is the state that it leaves.
    - `reply_chances[held, pile, rank]` is the chance that an opponent with `held` cards lays it.
    - `answer_points[pile, rank, reply]` is what that rank scores once the reply has been laid.
    """

    def __init__(self) -> None:
        numbers = {EMPTY: EMPTY_PILE}
        # The queue holds each state with cards that reach it, and grows as it is walked.
        queue: list[tuple[Pile, Ranks]] = [(EMPTY, ())]
        next_pile = []
        points = []
        for pile, laid in queue:
            next_row = [EMPTY_PILE] * (RANK_COUNT + 1)
            points_row = [DOES_NOT_FIT] * (RANK_COUNT + 1)
            for number, rank in enumerate(_RANKS):
                is_in_a_hand = len(laid) < CARDS_IN_PLAY and laid.count(rank) < SUIT_COUNT
                if is_in_a_hand and (step := lay_on(pile, rank)):
                    points_row[number], after = step
                    if after not in numbers:
                        numbers[after] = len(numbers)
                        queue.append((after, (*laid, rank)))
                    next_row[number] = numbers[after]
            next_pile.append(next_row)
            points.append(points_row)

        self.counts = np.array([pile.total for pile in numbers])
        self.points = np.array(points, np.int8)
        self.next_pile = np.array(next_pile)
        self.reply_chances = _tabulate_reply_chances(self.points[:, :RANK_COUNT])
        points_after_reply = self.points[self.next_pile[:, :RANK_COUNT]].clip(min=0)
        self.answer_points = points_after_reply.transpose(0, 2, 1).copy()


@cache
def get_pile_tables() -> PileTables:
    """Return the tables, which are built on first use."""
    return PileTables()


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
