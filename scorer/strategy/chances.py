"""This module gives the chance of winning two-player six-card, before a deal or during one.

A position is the holes that each player still needs, so it serves for a game to 61 as well. Every
chance here is the dealer's, unless its function says otherwise.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, repeat
from math import exp
from operator import mul

from scorer.cards import AnyCard
from scorer.errors import GameError
from scorer.rules import HEELS_POINTS, MIN_PLAYERS, STANDARD, Rules
from scorer.seats import Seats
from scorer.strategy.odds import Odds, mean_of
from scorer.strategy.tables import role_name, table, table_by_ranks

CHANCE_SCALE = 10_000  # The tables hold each chance of winning as a whole number of these parts.
COUNTS = ("pone_hand", "dealer_hand", "crib")  # The show is counted in this order.
_NEEDS = range(STANDARD.target + 1)

# Each row is what the dealer pegs, what pone pegs, and the chance of that.
PegOdds = Sequence[tuple[int, int, float]]
_NO_PEGS: PegOdds = [(0, 0, 1.0)]
_MOST_SHOWN = 2 * 30  # No hand and crib make more, even with a flush spread thin.
_MAX_CACHED_POSITIONS = 10_000


def has_chances(rules: Rules, seats: Seats) -> bool:
    """Return whether the chances are known for a game, which they are for two-player six-card."""
    return rules.game == STANDARD.game and len(seats.players) == MIN_PLAYERS


def holes_needed(first: int, second: int) -> tuple[int, int]:
    """Return the holes from each of two scores to 121, refusing a game that is not in play."""
    if not (0 <= first < STANDARD.target and 0 <= second < STANDARD.target):
        raise GameError(
            f"A game is not in play at {first}-{second}. "
            f"Give two scores from 0 to {STANDARD.target - 1}."
        )
    return STANDARD.target - first, STANDARD.target - second


def dealer_chance(dealer_score: int, pone_score: int) -> float:
    """Return the chance before a deal, from the two scores of a game to 121."""
    return before_deal(*holes_needed(dealer_score, pone_score))


def before_deal(dealer_needs: int, pone_needs: int) -> float:
    """Return the chance that the dealer wins, before the cards are dealt."""
    parts: int = table("dealer_wins")[dealer_needs - 1][pone_needs - 1]
    return parts / CHANCE_SCALE


@lru_cache(maxsize=_MAX_CACHED_POSITIONS)
def in_play(
    dealer_needs: int,
    pone_needs: int,
    cards_laid: int,
    dealer_hand: int | None = None,
    pone_hand: int | None = None,
) -> float:
    """Return the chance after the cut, when so many cards have been laid.

    A hand's points may be given, for the player who holds it.
    """
    known = {"dealer_hand": dealer_hand, "pone_hand": pone_hand}
    counts = tuple(count for count in COUNTS if known.get(count) is None)
    by_cards = table("pegs_after_cards")
    dealer_wins = 0.0
    for dealer_pegs, pone_pegs, chance in (
        by_cards[cards_laid] if cards_laid < len(by_cards) else _NO_PEGS
    ):
        outcome = _decided_in_play(dealer_needs, pone_needs, dealer_pegs, pone_pegs)
        if outcome is None:
            dealer_left = max(dealer_needs - dealer_pegs - (dealer_hand or 0), 0)
            outcome = in_show(dealer_left, pone_needs - pone_pegs - (pone_hand or 0), counts)
        dealer_wins += chance * outcome
    return dealer_wins


@dataclass(frozen=True)
class Race:
    """This is how the game stands for the player who is to lay a card."""

    needs: tuple[int, int]  # These are our holes to go, and then theirs.
    dealer: bool | None = None  # We deal. If that is not known, either seat is as likely.
    hand: int | None = None  # Our hand will score so much in the show, if that is known.

    def chance(self, needs: tuple[int, int], cards_laid: int) -> float:
        """Return our own chance from a later point of the play."""
        ours, theirs = needs
        chances = []
        if self.dealer is not False:
            chances.append(in_play(ours, theirs, cards_laid, dealer_hand=self.hand))
        if not self.dealer:
            chances.append(1 - in_play(theirs, ours, cards_laid, pone_hand=self.hand))
        return sum(chances) / len(chances)


def _decided_in_play(
    dealer_needs: int, pone_needs: int, dealer_pegs: int, pone_pegs: int
) -> float | None:
    """Return the chance if either player pegs enough to go out, or else None."""
    if dealer_pegs < dealer_needs:
        return 0.0 if pone_pegs >= pone_needs else None
    if pone_pegs < pone_needs:
        return 1.0
    races = table("dealer_pegs_out_first")
    chance: float = races[min(dealer_needs, len(races)) - 1][min(pone_needs, len(races)) - 1]
    return chance


def in_show(dealer_needs: int, pone_needs: int, counts: tuple[str, ...]) -> float:
    """Return the chance when these of `COUNTS` are still to come."""
    return _chances_in_show(pone_needs, counts)[dealer_needs]


@cache
def _chances_in_show(pone_needs: int, counts: tuple[str, ...]) -> list[float]:
    """List the chance for each number of holes that the dealer may need, from 0.

    Pone counts first, so a pone who has gone out wins whatever the dealer needs.
    """
    if pone_needs <= 0:
        return [0.0 for _ in _NEEDS]
    if not counts:
        return [1 - before_deal(pone_needs, needs) if needs else 1.0 for needs in _NEEDS]
    odds: Odds = table(counts[0])
    if counts[0] == "pone_hand":
        later = [_chances_in_show(pone_needs - points, counts[1:]) for points in range(len(odds))]
        return [sum(map(mul, odds, by_points)) for by_points in zip(*later, strict=True)]
    later_chances = _chances_in_show(pone_needs, counts[1:])
    return [_after_dealer_scores(later_chances, needs, odds) for needs in _NEEDS]


def _after_dealer_scores(chances_by_needs: list[float], needs: int, odds: Odds) -> float:
    """Average the chances over what the dealer may score, who then needs no less than 0."""
    by_points = chain(chances_by_needs[needs::-1], repeat(chances_by_needs[0]))
    chance: float = sum(map(mul, odds, by_points))
    return chance


def mean_points(count: str) -> float:
    """Return what one of `COUNTS` scores on average."""
    return mean_of(table(count))


def _peg_odds(keep: Sequence[AnyCard], dealer: bool) -> PegOdds:
    """Return the odds of what both players peg in the play, when we keep these cards.

    They are the odds over all deals, tilted so that each player's mean is the one for this hand.
    """
    tilts = table_by_ranks(f"{role_name(dealer)}_tilts", STANDARD.hand_size)
    dealer_tilt, pone_tilt = tilts[tuple(sorted(card.rank for card in keep))]
    rows = [
        (dealer_pegs, pone_pegs, chance * exp(dealer_tilt * dealer_pegs + pone_tilt * pone_pegs))
        for dealer_pegs, pone_pegs, chance in table("pegs_after_cards")[0]
    ]
    total = sum(weight for _, _, weight in rows)
    return [(dealer_pegs, pone_pegs, weight / total) for dealer_pegs, pone_pegs, weight in rows]


def after_discard(
    needs: tuple[int, int],
    dealer: bool,
    keep: Sequence[AnyCard],
    shows: Mapping[tuple[bool, int], Odds],
) -> float:
    """Return our own chance with these cards kept. `needs` has our holes to go, and then theirs.

    `shows` has the points that our cards tell of, which all hang on the starter. Each key says
    whether that is a jack, and what pone then shows. Its value has the chance of that together
    with each number of points for the dealer. The opponent's hand is not known, and is left out.
    """
    dealer_needs, pone_needs = needs if dealer else needs[::-1]
    unknown = ("pone_hand",) if dealer else ("dealer_hand",)
    peg_odds = _peg_odds(keep, dealer)
    dealer_wins = 0.0
    for is_jack in (False, True):
        cases = [(points, odds) for (jack, points), odds in shows.items() if jack == is_jack]
        cut_chance = sum(sum(odds) for _, odds in cases)
        after_cut = dealer_needs - (HEELS_POINTS if is_jack else 0)
        if after_cut <= 0:
            dealer_wins += cut_chance
            continue
        for dealer_pegs, pone_pegs, pegs_chance in peg_odds:
            outcome = _decided_in_play(after_cut, pone_needs, dealer_pegs, pone_pegs)
            if outcome is not None:
                dealer_wins += pegs_chance * cut_chance * outcome
                continue
            dealer_left, pone_left = after_cut - dealer_pegs, pone_needs - pone_pegs
            for points, odds in cases:
                by_points = _chances_by_dealers_points(dealer_left, pone_left - points, unknown)
                dealer_wins += pegs_chance * sum(map(mul, odds, by_points))
    return min(max(dealer_wins if dealer else 1 - dealer_wins, 0.0), 1.0)


@lru_cache(maxsize=_MAX_CACHED_POSITIONS)
def _chances_by_dealers_points(
    dealer_needs: int, pone_needs: int, counts: tuple[str, ...]
) -> list[float]:
    """List the chance after each number of points that the dealer's hand and crib may add."""
    by_needs = _chances_in_show(pone_needs, counts)
    return [*by_needs[dealer_needs::-1], *[by_needs[0]] * _MOST_SHOWN][: _MOST_SHOWN + 1]
