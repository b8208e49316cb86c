"""This module gives the chance of winning two-player six-card, before a deal or during one.

A position is the holes that each player still needs, so it serves for a game to 61 as well. Every
chance here is the dealer's, unless its function says otherwise.
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import chain, repeat
from math import exp
from operator import mul

from scorer.cards import AnyCard
from scorer.errors import GameError, quote
from scorer.rules import MIN_PLAYERS, STANDARD, Rules
from scorer.seats import Seats
from scorer.strategy.odds import Odds, add_odds, mean_of
from scorer.strategy.tables import role_name, table, table_by_ranks

CHANCE_SCALE = 10_000  # The tables hold each chance of winning as a whole number of these parts.
COUNTS = ("pone_hand", "dealer_hand", "crib")  # The show is counted in this order.
_NEEDS = range(STANDARD.target + 1)
_SCORES = re.compile(r"\s*([0-9]{1,3})\s*[-:\N{EN DASH}]\s*([0-9]{1,3})\s*")

# Each row is what the dealer pegs, what pone pegs, and the chance of that.
PegOdds = Sequence[tuple[int, int, float]]


def has_chances(rules: Rules, seats: Seats) -> bool:
    """Return whether the chances are known for a game, which they are for two-player six-card."""
    return rules.game == STANDARD.game and len(seats.players) == MIN_PLAYERS


def parse_scores(text: str) -> tuple[int, int]:
    """Read two scores, written as in 95-102."""
    scores = _SCORES.fullmatch(text)
    if scores is None:
        raise GameError(f"{quote(text)} is not two scores. Write them as in 95-102.")
    return int(scores[1]), int(scores[2])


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


def in_play(dealer_needs: int, pone_needs: int, cards_laid: int) -> float:
    """Return the chance after the cut, when so many cards have been laid."""
    pegs = table("pegs_after_cards")[cards_laid]
    return sum(
        chance * _after_pegs(dealer_needs, pone_needs, dealer_pegs, pone_pegs)
        for dealer_pegs, pone_pegs, chance in pegs
    )


def _after_pegs(dealer_needs: int, pone_needs: int, dealer_pegs: int, pone_pegs: int) -> float:
    decided = _decided_in_play(dealer_needs, pone_needs, dealer_pegs, pone_pegs)
    if decided is not None:
        return decided
    return in_show(dealer_needs - dealer_pegs, pone_needs - pone_pegs, COUNTS)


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
    """Return the odds of what both players peg, his heels included, when we keep these cards.

    They are the odds over all deals, tilted so that each player's mean is the one for this hand.
    """
    tilts = table_by_ranks(f"{role_name(dealer)}_tilts", STANDARD.hand_size)
    dealer_tilt, pone_tilt = tilts[tuple(sorted(card.rank for card in keep))]
    rows = [
        (dealer_pegs, pone_pegs, chance * exp(dealer_tilt * dealer_pegs + pone_tilt * pone_pegs))
        for dealer_pegs, pone_pegs, chance in table("pegs_in_deal")
    ]
    total = sum(weight for _, _, weight in rows)
    return [(dealer_pegs, pone_pegs, weight / total) for dealer_pegs, pone_pegs, weight in rows]


def after_discard(
    needs: tuple[int, int], dealer: bool, keep: Sequence[AnyCard], hand: Odds, crib: Odds
) -> float:
    """Return our own chance with these cards kept. `needs` has our holes to go, and then theirs."""
    dealer_needs, pone_needs = needs if dealer else needs[::-1]
    # These are the points in the show that our cards tell of. The opponent's hand is not known.
    dealer_shows, pone_shows = (add_odds(hand, crib), [1.0]) if dealer else (crib, hand)
    unknown = ("pone_hand",) if dealer else ("dealer_hand",)

    @cache
    def after_dealer_shows(dealer_left: int, pone_left: int) -> float:
        return _after_dealer_scores(_chances_in_show(pone_left, unknown), dealer_left, dealer_shows)

    dealer_wins = 0.0
    for dealer_pegs, pone_pegs, pegs_chance in _peg_odds(keep, dealer):
        outcome = _decided_in_play(dealer_needs, pone_needs, dealer_pegs, pone_pegs)
        if outcome is None:
            dealer_left, pone_left = dealer_needs - dealer_pegs, pone_needs - pone_pegs
            outcome = sum(
                chance * after_dealer_shows(dealer_left, pone_left - points)
                for points, chance in enumerate(pone_shows)
                if chance
            )
        dealer_wins += pegs_chance * outcome
    return min(max(dealer_wins if dealer else 1 - dealer_wins, 0.0), 1.0)
