"""This module plays whole deals, and works out from their points who wins from each score."""

from dataclasses import dataclass

import numpy as np

from benchmarks.selfplay import SUIT_COUNT, dealing
from benchmarks.selfplay.dealing import DEAL_SIZE
from benchmarks.selfplay.habits import Habits
from benchmarks.selfplay.pegging import DEALER, PONE, simulate_play
from scorer import Rank
from scorer.rules import HEELS_POINTS, STANDARD
from vision.image.affine import Array

_MAX_RACE = 8  # holes; beyond so many, both players hardly ever peg out in one deal
_MIN_PEGS_CHANCE = 0.0005  # Rarer results of the play are left out, to keep the advice quick.
_TILT_STEPS = 20
_MAX_TILT_STEP = 0.2


@dataclass(frozen=True)
class Deals:
    """These are the cards kept and the points scored in many deals."""

    kept: Array  # It has every hand, of both players.
    pegged: Array  # It is indexed by deal, turn and player. Turn 0 is his heels.
    pone_hand: Array
    dealer_hand: Array
    crib: Array

    @property
    def totals(self) -> Array:
        """Return all that PONE and DEALER score in each deal."""
        shows = np.column_stack([self.pone_hand, self.dealer_hand + self.crib])
        return np.asarray(self.pegged.sum(axis=1) + shows)


def play_deals(packs: Array, roles: list[Habits]) -> Deals:
    """Deal from each pack, and play it out with both players after the most points."""
    kept, laid_away = [], []
    for player, opponent in (roles, roles[::-1]):
        dealt = packs[:, player.role * DEAL_SIZE :][:, :DEAL_SIZE]
        hand, discard = player.lay_away(dealt, dealing.average_hands(dealt), opponent)
        kept.append(hand)
        laid_away.append(discard)
    starters = packs[:, 2 * DEAL_SIZE]
    in_play, _ = simulate_play(kept[PONE] // SUIT_COUNT, kept[DEALER] // SUIT_COUNT)
    heels = np.zeros_like(in_play[:, :1])
    heels[starters // SUIT_COUNT == Rank.JACK - 1, 0, DEALER] = HEELS_POINTS
    return Deals(
        kept=np.concatenate(kept),
        pegged=np.concatenate([heels, in_play], axis=1),
        pone_hand=dealing.count_shows(kept[PONE], starters, crib=False),
        dealer_hand=dealing.count_shows(kept[DEALER], starters, crib=False),
        crib=dealing.count_shows(np.hstack(laid_away), starters, crib=True),
    )


def _turn_of_reaching(deals: Deals, player: int, holes: int) -> Array:
    """Return the turn at which a player has pegged so many holes, or one past the last turn."""
    return np.asarray((deals.pegged[:, :, player].cumsum(axis=1) < holes).sum(axis=1))


def _joint_chances(points: Array) -> Array:
    """Return the chance of each result, indexed by the dealer's points and then by pone's."""
    counts = np.zeros((points[:, DEALER].max() + 1, points[:, PONE].max() + 1))
    np.add.at(counts, (points[:, DEALER], points[:, PONE]), 1)
    return counts / len(points)


def solve_chances(deals: Deals) -> Array:
    """Return the dealer's chance, indexed by the holes that the dealer and pone need, less 1.

    If pone scores too few to go out, the dealer either goes out or is pone in the next deal, from
    a position that is nearer the end. If pone scores enough, the dealer must peg out first.
    """
    totals = deals.totals
    joint = _joint_chances(totals)
    most_pegged = deals.pegged.sum(axis=1).max()
    holes = range(1, STANDARD.target + 1)
    turns = [
        [_turn_of_reaching(deals, player, needs) for needs in range(1, most_pegged + 2)]
        for player in (PONE, DEALER)
    ]
    pegs_out_first = np.zeros((len(holes), len(holes)))
    for pone_needs in range(1, totals[:, PONE].max() + 1):
        pone_has_enough = totals[:, PONE] >= pone_needs
        pone_turns = turns[PONE][min(pone_needs - 1, most_pegged)][pone_has_enough]
        for row, dealer_turns in enumerate(turns[DEALER]):
            is_first = dealer_turns[pone_has_enough] < pone_turns
            pegs_out_first[row, pone_needs - 1] = is_first.sum() / len(totals)

    # Column 0 is for a pone who went out as the last dealer, and leaves this dealer no chance.
    wins = np.zeros((len(holes) + 1, len(holes) + 1))
    for dealer_needs, pone_needs in sorted(((a, b) for a in holes for b in holes), key=sum):
        results = joint[:, :pone_needs]
        dealer_left = (dealer_needs - np.arange(results.shape[0])).clip(min=0)
        pone_left = pone_needs - np.arange(results.shape[1])
        after = 1 - wins[pone_left[None, :], dealer_left[:, None]]
        at_once = pegs_out_first[dealer_needs - 1, pone_needs - 1]
        wins[dealer_needs, pone_needs] = at_once + (results * after).sum()
    return wins[1:, 1:]


def measure_races(deals: Deals) -> Array:
    """Return how often the dealer is first, where both players peg the holes that they need."""
    never = deals.pegged.shape[1]
    pone_turns, dealer_turns = (
        [_turn_of_reaching(deals, player, needs) for needs in range(1, _MAX_RACE + 1)]
        for player in (PONE, DEALER)
    )
    races = np.zeros((_MAX_RACE, _MAX_RACE))
    for row, column in np.ndindex(races.shape):
        dealer_turn, pone_turn = dealer_turns[row], pone_turns[column]
        both_reach = (dealer_turn < never) & (pone_turn < never)
        races[row, column] = (dealer_turn < pone_turn)[both_reach].mean()
    return races


def list_peg_odds(deals: Deals, first_turn: int) -> list[tuple[int, int, float]]:
    """List what the dealer and pone may peg from this turn on, each with its chance."""
    joint = _joint_chances(deals.pegged[:, first_turn:].sum(axis=1))
    joint[joint < _MIN_PEGS_CHANCE] = 0
    chances = round_chances(joint.ravel()).reshape(joint.shape)
    return [(dealer, pone, chances[dealer, pone]) for dealer, pone in np.argwhere(chances).tolist()]


def round_chances(weights: Array) -> Array:
    """Scale weights to chances of four decimal places that still add up to 1."""
    running_total = (weights.cumsum() / weights.sum()).round(4)
    return np.asarray(np.diff(running_total, prepend=0).round(4))


def fit_tilts(peg_odds: list[tuple[int, int, float]], means: Array) -> Array:
    """Find by Newton's method the tilts that give the odds each row of means, the dealer's first.

    To tilt is to multiply each result's chance by e to the power of its points times the tilt.
    """
    odds = np.array(peg_odds)
    points, chances = odds[:, :2], odds[:, 2]
    tilts = np.zeros_like(means)
    for _ in range(_TILT_STEPS):
        weights = chances * np.exp(tilts @ points.T)
        weights /= weights.sum(axis=1, keepdims=True)
        tilted_means = weights @ points
        spread = points - tilted_means[:, None]
        covariances = np.einsum("hr,hri,hrj->hij", weights, spread, spread)
        step = np.linalg.solve(covariances, (means - tilted_means)[..., None])[..., 0]
        tilts += step.clip(-_MAX_TILT_STEP, _MAX_TILT_STEP)
    return tilts
