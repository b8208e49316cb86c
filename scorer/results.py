"""A game as a club's card records it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from scorer.game import Game

AVERAGED = ("hand", "crib", "play")


@dataclass(frozen=True)
class Result:
    """Each tuple of numbers has one for each side. Until the game is won, it gives no points."""

    scores: tuple[int, ...]
    winner: int | None
    games_won: tuple[int, ...]
    spreads: tuple[int, ...]
    counts: tuple[tuple[int, str, int], ...]  # a player, one of AVERAGED, and its true count


def _counts(game: Game) -> list[tuple[int, str, int]]:
    """The play counts once a deal for each player, in the deals where any of it was recorded."""
    counts = []
    plays: dict[int, list[int]] = defaultdict(lambda: [0] * len(game.seats.players))
    for entry in game.valid_entries:
        if entry.true_points is not None and entry.reason == "play":
            plays[entry.deal][entry.player] += entry.true_points
        elif entry.true_points is not None and entry.reason in AVERAGED:
            counts.append((entry.player, entry.reason, entry.true_points))
    return counts + [
        (n, "play", points) for deal in plays.values() for n, points in enumerate(deal)
    ]


def summarize_game(game: Game) -> Result:
    sides, winner = game.board.sides, game.board.winner
    worth = game.skunk.games if game.skunk else game.rules.worth[0]
    spreads = [0] * len(sides)
    if winner is not None:
        spreads = [-side.points_to_win for side in sides]
        spreads[winner] = game.board.runner_up.points_to_win
    return Result(
        scores=tuple(side.front for side in sides),
        winner=winner,
        games_won=tuple(worth * (side == winner) for side in range(len(sides))),
        spreads=tuple(spreads),
        counts=tuple(_counts(game)),
    )


def average_counts(results: Sequence[Result], player: int) -> dict[str, float | None]:
    """None where no game recorded it."""
    counts: dict[str, list[int]] = {kind: [] for kind in AVERAGED}
    for result in results:
        for whose, kind, points in result.counts:
            if whose == player:
                counts[kind].append(points)
    return {kind: sum(points) / len(points) if points else None for kind, points in counts.items()}
