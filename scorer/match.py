"""A match is a series of games: those that are finished, and the current one."""

import json
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from scorer.errors import CribbageError, EventError, GameError
from scorer.event_json import MAX_EVENTS, parse_event
from scorer.events import Correction, Event, is_implied
from scorer.game import AFTER_THE_WIN, Game
from scorer.json_fields import Fields
from scorer.log import entry_text, head_start_text, is_worth_a_line
from scorer.record import (
    MAX_BYTES,
    Record,
    load_saved,
    parse_events,
    undone_events,
    warn_of_ignored_fields,
)
from scorer.results import Result, average_counts, average_side_play, summarize_game
from scorer.rules import Rules
from scorer.seats import Seats
from scorer.unnamed_skips import replay_game

_NOT_OVER = "This game is not over yet. Finish it, or start a new match."
# The cache of finished games counts each as the characters of its JSON and so many more.
_CACHED_GAME_OVERHEAD = 200
# Checking what can be redone replays the match once for each undone correction. This limit on the
# events replayed is far beyond a real match, and keeps an absurd file from taking minutes to open.
_MAX_EVENTS_REPLAYED_FOR_REDO = 200_000


@dataclass(frozen=True)
class FinishedGame:
    """This is all that a match needs to keep of a game that is over."""

    result: Result
    next_dealer: int
    log: tuple[str, ...]  # There is a line for each event before the game's next_game.
    head_start: str  # This is what `head_start_text` says of the game.
    lines_to_show: tuple[tuple[int, str], ...]  # Each is a deal's number and a line for players.


def _log_lines(game: Game) -> list[str]:
    return [entry_text(entry, game.seats) for entry in game.entries.values()]


def _replay_finished_game(
    rules: Rules, seats: Seats, dealer: int, first_number: int, events_json: str
) -> FinishedGame:
    """Replay a game whose last event is a next_game, and check that somebody had won it."""
    events = parse_events(json.loads(events_json), seats, rules, first_number)[:-1]
    game = replay_game(rules, seats, dealer, events, first_number)
    # Earlier releases could give a win on points that a correction or a second nobs got wrong.
    was_misjudged = game.is_corrected or any(entry.second_nobs for entry in game.entries.values())
    if game.board.winner is None and not was_misjudged:
        raise EventError(first_number + len(events), GameError(_NOT_OVER))
    return _sum_up(game)


def _sum_up(game: Game) -> FinishedGame:
    log = tuple(_log_lines(game))
    lines = zip(game.entries.values(), log, strict=True)
    shown = tuple((entry.deal, line) for entry, line in lines if is_worth_a_line(entry))
    return FinishedGame(summarize_game(game), game.next_dealer, log, head_start_text(game), shown)


class _FinishedGameCache:
    """Every tap replays the match, so this keeps the finished games from being replayed again.

    It is bounded by their size and not by their number, so that the longest match fits. If a
    match had more games than fit, each would be pushed out just before it was needed again.
    """

    def __init__(self) -> None:
        self._games: dict[tuple[Rules, Seats, int, int, str], FinishedGame] = {}
        self._size = 0

    def replay(
        self, rules: Rules, seats: Seats, dealer: int, first_number: int, events_json: str
    ) -> FinishedGame:
        """Return what `_replay_finished_game` does, calling it only for a game that is new."""
        key = (rules, seats, dealer, first_number, events_json)
        finished = self._games.get(key)
        if finished is None:
            finished = _replay_finished_game(*key)
            if self._size > MAX_BYTES:
                self._games = {}
                self._size = 0
            self._games[key] = finished
            self._size += len(events_json) + _CACHED_GAME_OVERHEAD
        return finished


_FINISHED_GAMES = _FinishedGameCache()


def _is_match_over(rules: Rules, games_played: int, game_points: list[int]) -> bool:
    if rules.match_points is not None and max(game_points) >= rules.match_points:
        return True
    return games_played == rules.match_games


def _sum_by_side(rows: Iterable[Sequence[int]]) -> list[int]:
    """Add up rows that each hold a number for every side."""
    return [sum(column) for column in zip(*rows, strict=True)]


class Match:
    """A match is a record replayed. It raises EventError if an event could not have happened."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.finished: list[FinishedGame] = []
        rules, seats = record.rules, record.seats
        dealer = record.first_dealer
        first_number = 0
        game_points = [0] * len(seats.sides)
        for events_json in record.finished:
            finished = _FINISHED_GAMES.replay(rules, seats, dealer, first_number, events_json)
            self.finished.append(finished)
            dealer = finished.next_dealer
            next_game_number = first_number + len(finished.log)
            first_number = next_game_number + 1
            game_points = _sum_by_side([game_points, finished.result.game_points])
            if _is_match_over(rules, len(self.finished), game_points):
                raise EventError(next_game_number, GameError("The match is over. Start a new one."))
        self.game = replay_game(rules, seats, dealer, record.events, first_number)

    def after(self, *events: Event) -> "Match":
        """Return the match with these events added. This match does not change."""
        match, first = Match(self.record.with_events(*events)), self.record.event_count
        # A saved game with corrections is let off these two checks, so that it always opens.
        if match.number > self.number and match.finished[-1].result.winner is None:
            raise EventError(first + len(events) - 1, GameError(_NOT_OVER))
        for number in range(max(first, match.game.first), match.record.event_count):
            if match.game.entries[number].void_reason == AFTER_THE_WIN:
                raise EventError(number, match.game.already_won_error())
        return match

    @property
    def number(self) -> int:
        """Return the number of the current game, counting from 1."""
        return len(self.finished) + 1

    def game_as_lines(self, number: int) -> FinishedGame:
        """Return any game of the match in the form that finished ones are kept in."""
        return self.finished[number - 1] if number < self.number else _sum_up(self.game)

    @cached_property
    def results(self) -> list[Result]:
        """Return the result of each game, with the current game last."""
        return [*(finished.result for finished in self.finished), summarize_game(self.game)]

    @property
    def game_points(self) -> list[int]:
        """Return each side's game points, in which a skunk may be worth more than a win."""
        return _sum_by_side(result.game_points for result in self.results)

    @property
    def spreads(self) -> list[int]:
        """Return the holes by which each side has won, less those by which it has lost."""
        return _sum_by_side(result.spreads for result in self.results)

    @property
    def wins(self) -> list[int]:
        """Return how many games each side has won."""
        winners = [result.winner for result in self.results]
        return [winners.count(side) for side in range(len(self.record.seats.sides))]

    @property
    def averages(self) -> list[dict[str, float | None]]:
        """Return each player's mean hand, crib and play, as `average_counts` gives them."""
        seats = self.record.seats
        return [average_counts(self.results, seats, player) for player in range(len(seats.players))]

    @property
    def side_play_averages(self) -> list[float | None]:
        """Return each side's mean points in a deal's play, which is all that partners may know."""
        seats = self.record.seats
        return [average_side_play(self.results, seats, side) for side in range(len(seats.sides))]

    @property
    def is_level(self) -> bool:
        """Return whether the lead in game points is shared."""
        return self.game_points.count(max(self.game_points)) > 1

    @property
    def winners(self) -> list[int]:
        """Return the sides that won the match, or an empty list until it is over.

        A tie in game points is broken by games won and then by the spread, if they can break it.
        """
        if self.game.board.winner is None:
            return []
        if not _is_match_over(self.record.rules, self.number, self.game_points):
            return []
        standings = list(zip(self.game_points, self.wins, self.spreads, strict=True))
        return [side for side, standing in enumerate(standings) if standing == max(standings)]

    @property
    def log(self) -> list[str]:
        """Return a line for each event of the match, at the position of that event."""
        return self._list_log_lines(with_head_starts=False)

    @property
    def log_with_head_starts(self) -> list[str]:
        """Return the log with a line for each game's head start too, which is not an event."""
        return self._list_log_lines(with_head_starts=bool(self.record.rules.head_start))

    def _list_log_lines(self, with_head_starts: bool) -> list[str]:
        lines: list[str] = []
        for number, finished in enumerate(self.finished, 2):
            if with_head_starts:
                lines.append(finished.head_start)
            dealer = self.record.seats.players[finished.next_dealer]
            lines += [*finished.log, f"Game {number}: {dealer} deals first."]
        if with_head_starts:
            lines.append(head_start_text(self.game))
        return lines + _log_lines(self.game)

    def to_json(self) -> dict[str, object]:
        """Return the state of the match, as the command line and the API report it."""
        game = self.game
        return {
            "sides": [
                {"name": side.name, "score": side.front, "games": games}
                for side, games in zip(game.board.sides, self.game_points, strict=True)
            ],
            "dealer": game.deal.dealer,
            "winner": game.board.winner,
            "step": game.deal.step.name if game.board.winner is None else None,
            "provisional": bool(self.record.guesses)
            or any(each.question for each in game.valid_entries),
            **({"guesses": list(self.record.guesses)} if self.record.guesses else {}),
            "match_winners": self.winners,
            "results": [
                {
                    "scores": list(result.scores),
                    "games": list(result.game_points),
                    "spreads": list(result.spreads),
                }
                for result in self.results
                if result.winner is not None
            ],
            "averages": self.averages,
            "side_play_averages": self.side_play_averages,
            "log": self.log,
        }


def open_match(text: str | bytes) -> tuple[Match, list[str]]:
    """Load and replay a saved game, and return it with warnings that are fit to show a player.

    Damage to the game itself raises CribbageError. Damage to its undone events does not: they are
    dropped from the first that could not be redone, so redo never fails on the match returned.
    The warnings tell of that, and of each field that was ignored.
    """
    saved = load_saved(text)
    undone = undone_events(saved)
    match = Match(Record.from_json(saved | {"undone": []}))
    if undone == []:
        return match, warn_of_ignored_fields(saved)

    redoable = _keep_redoable(saved, undone, match.record) if isinstance(undone, list) else []
    repaired = saved | {"undone": redoable}
    warnings = warn_of_ignored_fields(repaired)
    if redoable != undone:
        amount = "Some of what" if redoable else "What"
        warnings.append(f"{amount} was undone cannot be redone, so it was left out.")
    return Match(Record.from_json(repaired)), warnings


def _keep_redoable(saved: Fields, undone: list[object], record: Record) -> list[object]:
    """Return as many of the undone events as can be redone, one step after another."""
    events: list[Event] = []
    for saved_event in undone[: MAX_EVENTS - len(saved["events"])]:
        try:
            events.append(parse_event(saved_event, record.seats, record.rules.muggins))
        except CribbageError:
            break

    def fails_to_replay(count: int) -> bool:
        redone: Fields = saved | {"events": saved["events"] + undone[:count], "undone": []}
        try:
            Match(Record.from_json(redone))
        except CribbageError:
            return True
        return False

    max_replays = _MAX_EVENTS_REPLAYED_FOR_REDO // (len(saved["events"]) + len(undone))
    kept = 0
    for stops in _group_redo_stops(events)[:max_replays]:
        if fails_to_replay(stops[-1]):
            first_failure = bisect_left(stops, True, key=fails_to_replay)
            return undone[: stops[first_failure - 1] if first_failure else kept]
        kept = stops[-1]
    return undone[:kept]


def _group_redo_stops(undone: Sequence[Event]) -> list[list[int]]:
    """List how many events are back after each redo, starting a new group at each correction.

    Only a correction can mend a game that does not replay. So within a group, the stops that
    replay all come before those that do not, and the group can be searched by halves.
    """
    groups: list[list[int]] = []
    for count, event in enumerate(undone, 1):
        if is_implied(event):
            continue
        if not groups or isinstance(event, Correction):
            groups.append([])
        groups[-1].append(count)
    return groups
