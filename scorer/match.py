"""A match: its finished games, and the game in hand."""

import json
from dataclasses import dataclass
from functools import cached_property, lru_cache

from scorer.errors import EventError, GameError
from scorer.events import Event
from scorer.game import Game
from scorer.log import entry_text
from scorer.record import Record, parse_events
from scorer.results import Result, average_counts, summarize_game
from scorer.rules import Rules
from scorer.seats import Seats

_REMEMBERED_GAMES = 256
_LONGEST_REMEMBERED = 50_000  # characters of JSON: ten times a game with every card tapped


@dataclass(frozen=True)
class FinishedGame:
    """What is left of a finished game."""

    result: Result
    next_dealer: int
    log: tuple[str, ...]  # a line for each event before its next_game


def _lines(game: Game) -> list[str]:
    return [entry_text(entry, game.seats) for entry in game.entries.values()]


def _replayed(rules: Rules, seats: Seats, dealer: int, first: int, text: str) -> FinishedGame:
    events = parse_events(json.loads(text), seats, rules, first)[:-1]
    game = Game(rules, seats, dealer, events, first)
    if game.board.winner is None:
        cause = GameError("This game is not over yet. Finish it, or start a new match.")
        raise EventError(first + len(events), cause)
    return FinishedGame(summarize_game(game), game.next_dealer, tuple(_lines(game)))


_remembered = lru_cache(_REMEMBERED_GAMES)(_replayed)


def _is_over(rules: Rules, games: int, points: list[int]) -> bool:
    by_points = rules.match_points is not None and max(points) >= rules.match_points
    return by_points or games == rules.match_games


class Match:
    """A record replayed. Raises EventError if one of its events could not have happened."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.finished: list[FinishedGame] = []
        rules, seats, dealer, first = record.rules, record.seats, record.first_dealer, 0
        points = [0] * len(seats.sides)
        for text in record.finished:
            replay = _remembered if len(text) <= _LONGEST_REMEMBERED else _replayed
            self.finished.append(finished := replay(rules, seats, dealer, first, text))
            dealer, first = finished.next_dealer, first + len(finished.log) + 1
            points = [sum(both) for both in zip(points, finished.result.games_won, strict=True)]
            if _is_over(rules, len(self.finished), points):
                raise EventError(first - 1, GameError("The match is over. Start a new one."))
        self.game = Game(rules, seats, dealer, record.events, first)

    def after(self, *events: Event) -> "Match":
        return Match(self.record.with_events(*events))

    @property
    def number(self) -> int:
        """Of the game in hand, from 1."""
        return len(self.finished) + 1

    @cached_property
    def results(self) -> list[Result]:
        """Of each game, the one in hand last."""
        return [*(finished.result for finished in self.finished), summarize_game(self.game)]

    @property
    def games_won(self) -> list[int]:
        """Each side's game points."""
        return [sum(side) for side in zip(*(r.games_won for r in self.results), strict=True)]

    @property
    def spreads(self) -> list[int]:
        return [sum(side) for side in zip(*(r.spreads for r in self.results), strict=True)]

    @property
    def wins(self) -> list[int]:
        winners = [result.winner for result in self.results]
        return [winners.count(side) for side in range(len(self.record.seats.sides))]

    @property
    def averages(self) -> list[dict[str, float | None]]:
        return [
            average_counts(self.results, player) for player in range(len(self.record.seats.players))
        ]

    @property
    def is_level(self) -> bool:
        """Whether the lead in game points is shared."""
        return self.games_won.count(max(self.games_won)) > 1

    @property
    def winners(self) -> list[int]:
        """None until the match is over. Games won and then the spread break a tie, if they can."""
        won = self.game.board.winner is not None
        if not (won and _is_over(self.record.rules, self.number, self.games_won)):
            return []
        cards = list(zip(self.games_won, self.wins, self.spreads, strict=True))
        return [side for side, card in enumerate(cards) if card == max(cards)]

    @property
    def log(self) -> list[str]:
        """A line for each event of the match."""
        lines: list[str] = []
        for number, finished in enumerate(self.finished, 2):
            dealer = self.record.seats.players[finished.next_dealer]
            lines += [*finished.log, f"Game {number}: {dealer} deals first."]
        return lines + _lines(self.game)

    def to_json(self) -> dict[str, object]:
        game = self.game
        sides = zip(game.board.sides, self.games_won, strict=True)
        return {
            "sides": [{"name": s.name, "score": s.front, "games": games} for s, games in sides],
            "dealer": game.deal.dealer,
            "winner": game.board.winner,
            "step": game.deal.step.name if game.board.winner is None else None,
            "provisional": any(entry.question for entry in game.valid_entries),
            "match_winners": self.winners,
            "results": [
                {"scores": list(r.scores), "games": list(r.games_won), "spreads": list(r.spreads)}
                for r in self.results
                if r.winner is not None
            ],
            "averages": self.averages,
            "log": self.log,
        }
