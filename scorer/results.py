"""This module sums up games as a club's score card does, with game points, spreads and averages."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scorer.game import Game
from scorer.log import is_for_whole_side
from scorer.seats import Seats

AVERAGED = ("hand", "crib", "play")


class Count(NamedTuple):
    """A count is the true score of one player's hand or crib, or of their play in one deal."""

    player: int
    reason: str  # This is one of AVERAGED.
    points: int


@dataclass(frozen=True)
class Result:
    """A result sums up one game. `scores`, `game_points` and `spreads` have a number for each side.

    Until the game is won, it gives no game points and no spread.
    """

    scores: tuple[int, ...]
    winner: int | None
    is_skunk: bool
    game_points: tuple[int, ...]
    spreads: tuple[int, ...]
    counts: tuple[Count, ...]
    # Some of the play of each of these sides was recorded as one player's, and not as the side's.
    sides_with_named_play: frozenset[int]


def summarize_game(game: Game) -> Result:
    """Return the result of a game, whether or not it is over."""
    sides = game.board.sides
    winner = game.board.winner
    game_points = [0] * len(sides)
    spreads = [0] * len(sides)
    if winner is not None:
        game_points[winner] = game.skunk.game_points if game.skunk else game.rules.worth[0]
        spreads = [-side.points_to_win for side in sides]
        spreads[winner] = game.board.runner_up.points_to_win
    return Result(
        scores=tuple(side.front for side in sides),
        winner=winner,
        is_skunk=game.skunk is not None,
        game_points=tuple(game_points),
        spreads=tuple(spreads),
        counts=(*_list_show_counts(game), *_list_play_counts(game)),
        sides_with_named_play=frozenset(
            game.seats.side_of(entry.player)
            for entry in game.valid_entries
            if entry.reason == "play"
            and entry.true_points is not None
            and not is_for_whole_side(entry, game.seats)
        ),
    )


def average_counts(results: Sequence[Result], seats: Seats, player: int) -> dict[str, float | None]:
    """Return a player's mean hand, crib and play, with None for any that no game recorded.

    Partners whose play was only ever pegged as their side's have no mean play of their own.
    """
    averages = {reason: _average_count(results, player, reason) for reason in AVERAGED}
    side = seats.side_of(player)
    has_named_play = any(side in result.sides_with_named_play for result in results)
    if not (seats.is_single_player(side) or has_named_play):
        averages["play"] = None
    return averages


def average_side_play(results: Sequence[Result], seats: Seats, side: int) -> float | None:
    """Return the mean of what a side scores in a deal's play, or None if none was recorded."""
    players = [player for player in range(len(seats.players)) if seats.side_of(player) == side]
    means = [_average_count(results, player, "play") for player in players]
    # Every player has a count for each deal with any play, so the partners' means add up.
    recorded = [mean for mean in means if mean is not None]
    return sum(recorded) if recorded else None


def _average_count(results: Sequence[Result], player: int, reason: str) -> float | None:
    points = [
        count.points
        for result in results
        for count in result.counts
        if count.player == player and count.reason == reason
    ]
    return sum(points) / len(points) if points else None


def _list_show_counts(game: Game) -> list[Count]:
    return [
        Count(entry.player, entry.reason, entry.true_points)
        for entry in game.valid_entries
        if entry.reason in ("hand", "crib") and entry.true_points is not None
    ]


def _list_play_counts(game: Game) -> list[Count]:
    """Total each player's play in each deal where any of the play was recorded."""
    points_by_deal: dict[int, list[int]] = defaultdict(lambda: [0] * len(game.seats.players))
    for entry in game.valid_entries:
        if entry.reason == "play" and entry.true_points is not None:
            points_by_deal[entry.deal][entry.player] += entry.true_points
    return [
        Count(player, "play", points)
        for points_by_player in points_by_deal.values()
        for player, points in enumerate(points_by_player)
    ]
