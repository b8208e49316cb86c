"""A match: its finished games, and the game in hand."""

import json
from dataclasses import dataclass
from functools import lru_cache

from scorer.errors import EventError, GameError
from scorer.events import Event
from scorer.game import Game
from scorer.log import line
from scorer.record import Record, parse_events
from scorer.rules import Rules
from scorer.seats import Seats

_REMEMBERED_GAMES = 256
_LONGEST_REMEMBERED = 50_000  # characters of JSON: ten times a game with every card tapped


@dataclass(frozen=True)
class Result:
    """What is left of a finished game."""

    scores: tuple[int, ...]
    games_won: tuple[int, ...]
    next_dealer: int
    log: tuple[str, ...]  # a line for each event before its next_game


def _lines(game: Game) -> list[str]:
    return [line(entry, game.seats) for entry in game.entries.values()]


def _result(rules: Rules, seats: Seats, dealer: int, first: int, text: str) -> Result:
    events = parse_events(json.loads(text), seats, rules, first)[:-1]
    game = Game(rules, seats, dealer, events, first)
    if game.board.winner is None:
        cause = GameError("This game is not over yet. Finish it, or start a new match.")
        raise EventError(first + len(events), cause)
    scores = tuple(side.front for side in game.board.sides)
    return Result(scores, tuple(game.games_won), game.next_dealer, tuple(_lines(game)))


_remembered_result = lru_cache(_REMEMBERED_GAMES)(_result)


class Match:
    """A record replayed. Raises EventError if one of its events could not have happened."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.results: list[Result] = []
        rules, seats, dealer, first = record.rules, record.seats, record.first_dealer, 0
        for text in record.finished:
            replay = _remembered_result if len(text) <= _LONGEST_REMEMBERED else _result
            result = replay(rules, seats, dealer, first, text)
            self.results.append(result)
            dealer, first = result.next_dealer, first + len(result.log) + 1
        self.game = Game(rules, seats, dealer, record.events, first)

    def after(self, *events: Event) -> "Match":
        return Match(self.record.adding(*events))

    @property
    def number(self) -> int:
        """Of the game in hand, from 1."""
        return len(self.results) + 1

    @property
    def games_won(self) -> list[int]:
        each_game = [result.games_won for result in self.results]
        return [sum(side) for side in zip(*each_game, self.game.games_won, strict=True)]

    @property
    def log(self) -> list[str]:
        """A line for each event of the match."""
        lines: list[str] = []
        for number, result in enumerate(self.results, 2):
            dealer = self.record.seats.players[result.next_dealer]
            lines += [*result.log, f"Game {number}: {dealer} deals first."]
        return lines + _lines(self.game)

    def to_json(self) -> dict[str, object]:
        game, deal = self.game, self.game.deal
        return {
            "sides": [
                {"name": side.name, "score": side.front, "games": games}
                for side, games in zip(game.board.sides, self.games_won, strict=True)
            ],
            "dealer": deal.dealer,
            "winner": game.board.winner,
            "step": deal.step.name if game.board.winner is None else None,
            "provisional": any(entry.question for entry in game.standing),
            "log": self.log,
        }
