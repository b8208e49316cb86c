"""The lasting record of each pair of names, over all the matches that are kept."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from scorer.head_to_head import Standing, standing_after
from scorer.seats import Seats
from webapp.page.game.dates import seconds_of
from webapp.page.game.matches.summaries import GameSummary, Summary


@dataclass(frozen=True)
class PairRecord:
    game: str  # Each kind of game has a record of its own, since their averages differ.
    names: tuple[str, ...]
    standings: tuple[Standing, ...]


@dataclass(frozen=True)
class _PlayedGame:
    match: Summary
    number: int
    game: GameSummary

    @property
    def order(self) -> tuple[float, ...]:
        return self.game.won_at, seconds_of(self.match.last_played), self.number


def _side_keys(seats: Seats) -> list[tuple[str, ...]]:
    """Name each side in a way that does not depend on capitals, or on where partners sit."""
    names: list[list[str]] = [[] for _ in seats.sides]
    for player, name in enumerate(seats.players):
        names[seats.side_of(player)].append(name.casefold())
    return [tuple(sorted(side)) for side in names]


def _finished_games(summaries: Iterable[Summary]) -> list[_PlayedGame]:
    """List the games between two sides that were won, the oldest first.

    A game that was won in several copies of a match counts once, as the last of them has it.
    """
    games = {}
    for match in summaries:
        for number, game in enumerate(match.games):
            if len(match.seats.sides) == 2 and any(side.wins for side in game.tallies):
                games[match.match_id, number, game.opening] = _PlayedGame(match, number, game)
    return sorted(games.values(), key=lambda played: played.order)


def _record_of(games: list[_PlayedGame]) -> PairRecord:
    """Sum up one pair's games, with the names as they stood in the latest."""
    latest = games[-1].match
    order = _side_keys(latest.seats)
    rows = [
        played.game.tallies
        if _side_keys(played.match.seats) == order
        else played.game.tallies[::-1]
        for played in games
    ]
    standings = tuple(standing_after(column) for column in zip(*rows, strict=True))
    return PairRecord(latest.game, latest.seats.sides, standings)


def pair_records(summaries: Iterable[Summary]) -> list[PairRecord]:
    """Return the record of each pair that has finished a game, the latest to play first.

    The summaries must come oldest first, since a later copy of a match overrules an earlier one.
    """
    by_pair = defaultdict(list)
    for played in _finished_games(summaries):
        by_pair[played.match.game, frozenset(_side_keys(played.match.seats))].append(played)
    latest_first = sorted(by_pair.values(), key=lambda games: games[-1].order, reverse=True)
    return [_record_of(games) for games in latest_first]
