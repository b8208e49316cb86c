"""This module sums up every game that two sides have played against each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from scorer.results import Result
from scorer.seats import Seats


class Tally(NamedTuple):
    """A tally holds what one side did in one game, as numbers that add up over many games."""

    wins: int
    skunks: int  # These are the skunks that the side dealt out. A double skunk counts once.
    hands: int
    hand_points: int
    cribs: int
    crib_points: int
    plays: int  # This is the number of deals in which any of the play was recorded.
    play_points: int
    best_hand: int


@dataclass(frozen=True)
class Standing:
    """This is one side's half of a head-to-head record. A figure with no counts is None."""

    wins: int
    skunks: int
    streak: int  # The side has won this many of the latest games in a row.
    average_hand: float | None
    average_crib: float | None
    average_play: float | None
    best_hand: int | None


def tally_game(result: Result, seats: Seats, side: int) -> Tally:
    """Return what a side did in a game. The counts are true ones, whatever was claimed."""
    counts = [count for count in result.counts if seats.side_of(count.player) == side]
    hands = [count.points for count in counts if count.reason == "hand"]
    cribs = [count.points for count in counts if count.reason == "crib"]
    plays = [count for count in counts if count.reason == "play"]
    has_won = result.winner == side
    return Tally(
        wins=int(has_won),
        skunks=int(has_won and result.is_skunk),
        hands=len(hands),
        hand_points=sum(hands),
        cribs=len(cribs),
        crib_points=sum(cribs),
        # Partners each have a count for the same deal, so only the side's first player is counted.
        plays=sum(count.player == side for count in plays),
        play_points=sum(count.points for count in plays),
        best_hand=max(hands, default=0),
    )


def standing_after(games: Sequence[Tally]) -> Standing:
    """Sum up one side's tallies of at least one finished game. The oldest comes first."""
    total = Tally(*(sum(column) for column in zip(*games, strict=True)))
    return Standing(
        wins=total.wins,
        skunks=total.skunks,
        streak=len(list(takewhile(lambda game: game.wins, reversed(games)))),
        average_hand=_mean(total.hand_points, total.hands),
        average_crib=_mean(total.crib_points, total.cribs),
        average_play=_mean(total.play_points, total.plays),
        best_hand=max(game.best_hand for game in games) if total.hands else None,
    )


def _mean(points: int, counts: int) -> float | None:
    return points / counts if counts else None
