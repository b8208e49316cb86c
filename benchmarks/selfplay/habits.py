"""This module finds, round by round, what good players lay away and what their hands peg.

Each round, both players lay away their best against the last round's tables. What they laid away,
and how every hand then fares in the play against what they kept, are the next round's tables.
"""

from dataclasses import dataclass, field

import numpy as np

from benchmarks.selfplay import RANK_COUNT, SUIT_COUNT, dealing
from benchmarks.selfplay.dealing import DISCARD_SIZE, HAND_SIZE
from benchmarks.selfplay.pegging import DEALER, PONE, simulate_play
from vision.image.affine import Array

_HANDS = dealing.list_rank_sets(HAND_SIZE)
_WAYS_TO_DRAW_TWO = SUIT_COUNT**2 - SUIT_COUNT * np.eye(RANK_COUNT)


@dataclass
class Habits:
    """These are one role's tables. At first they are those of a player who chooses at random."""

    role: int  # This is PONE or DEALER.
    # This weights each two ranks by how often they are laid away.
    lays_away: Array = field(default_factory=lambda: np.ones((RANK_COUNT,) * 2))
    # Beside those two, this is the chance that a given card of each rank is kept.
    keeps_beside: Array = field(default_factory=lambda: np.zeros((RANK_COUNT,) * 3))
    # For each hand, these are the mean points that PONE and DEALER peg in the play.
    pegged: Array = field(default_factory=lambda: np.zeros((len(_HANDS), 2)))

    @property
    def play_gains(self) -> Array:
        """Return what each hand pegs in this role, less what its opponent pegs."""
        return np.asarray(self.pegged[:, self.role] - self.pegged[:, 1 - self.role])

    def lay_away(
        self, dealt: Array, hand_means: Array, opponent: "Habits", weighs_play: bool = True
    ) -> tuple[Array, Array]:
        """Return the cards that are best to keep in each deal, and those to lay away."""
        crib_means = dealing.average_cribs(opponent.lays_away, opponent.keeps_beside)
        crib_table = crib_means if self.role == DEALER else -crib_means
        play_table = dealing.expand_table(self.play_gains * weighs_play, HAND_SIZE)
        return dealing.lay_away(dealt, hand_means, crib_table, play_table)


def learn_habits(dealt: Array, opponents_by_round: tuple[int, ...]) -> list[Habits]:
    """Return the habits of PONE and DEALER. Every hand meets so many hands in each round.

    The opponent is one who weighs the play in choosing a discard as often as one who does not.
    """
    hand_means = dealing.average_hands(dealt)
    roles = [Habits(PONE), Habits(DEALER)]
    for opponent_count in opponents_by_round:
        for player, opponent in (roles, roles[::-1]):
            choices = [player.lay_away(dealt, hand_means, opponent, way) for way in (True, False)]
            kept, laid_away = (np.concatenate(cards) for cards in zip(*choices, strict=True))
            player.lays_away = measure_pairs(laid_away)
            player.keeps_beside = _measure_keeps_beside(kept, laid_away)
            opponent.pegged = _measure_play(opponent.role, _sample_evenly(kept, opponent_count))
    return roles


def measure_pairs(cards: Array) -> Array:
    """Return how often each two ranks share a row, scaled so that chance alone would give 1."""
    counts = dealing.count_ranks(cards).astype(float)
    together = counts.T @ counts - np.diag(counts.sum(axis=0))
    return np.asarray(together / _WAYS_TO_DRAW_TWO * _WAYS_TO_DRAW_TWO.sum() / together.sum())


def _measure_keeps_beside(kept: Array, laid_away: Array) -> Array:
    """Return the chance that a given card of each rank is kept, beside each two laid away."""
    kept_counts = np.zeros((RANK_COUNT,) * (DISCARD_SIZE + 1))
    could_be_kept = np.zeros_like(kept_counts)
    discards = tuple(np.sort(laid_away // SUIT_COUNT, axis=1).T)
    np.add.at(kept_counts, discards, dealing.count_ranks(kept))
    np.add.at(could_be_kept, discards, SUIT_COUNT - dealing.count_ranks(laid_away))
    chances = kept_counts / could_be_kept.clip(min=1)
    return np.asarray(np.maximum(chances, chances.transpose(1, 0, 2)))


def _measure_play(role: int, opponents: Array) -> Array:
    """Return the mean of what PONE and DEALER peg, when this role holds each hand."""
    ours = _HANDS.repeat(len(opponents), axis=0)
    theirs = np.tile(opponents, (len(_HANDS), 1))

    # Every hand meets the same opponents, each weighted by how likely our cards leave theirs.
    same_rank_in_ours = (ours[:, None, :] == theirs[:, :, None]).sum(axis=2)
    same_rank_earlier_in_theirs = np.tril(theirs[:, None, :] == theirs[:, :, None], -1).sum(axis=2)
    left_in_pack = SUIT_COUNT - same_rank_earlier_in_theirs
    weights = ((left_in_pack - same_rank_in_ours).clip(min=0) / left_in_pack).prod(axis=1)
    is_possible = weights > 0

    pone_hands, dealer_hands = (ours, theirs) if role == PONE else (theirs, ours)
    pegged = np.zeros((len(ours), 2))
    by_turn, _ = simulate_play(pone_hands[is_possible], dealer_hands[is_possible])
    pegged[is_possible] = by_turn.sum(axis=1)
    weights = weights.reshape(len(_HANDS), len(opponents), 1)
    weighted = pegged.reshape(len(_HANDS), len(opponents), 2) * weights
    return np.asarray(weighted.sum(axis=1) / weights.sum(axis=1))


def _sample_evenly(kept: Array, count: int) -> Array:
    """Take hands at even steps through the sorted list, which varies less than a random sample."""
    ranks = np.sort(kept // SUIT_COUNT, axis=1)
    ordered = ranks[np.lexsort(ranks.T[::-1])]
    midpoints = (np.arange(count) + 0.5) * len(ordered) / count
    return np.asarray(ordered[midpoints.astype(int)])
