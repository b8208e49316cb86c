"""What the list of matches and the records need to know of a match.

A summary is stored beside each match, because replaying a thousand matches would take minutes.
It holds nothing that the match does not, so one that is damaged or out of date is made again.
"""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from scorer import CribbageError
from scorer.head_to_head import Tally, tally_game
from scorer.rules import GAMES
from scorer.seats import Seats
from webapp.page.dataclass_json import DAMAGE
from webapp.page.game.dates import parse_time, time_text
from webapp.page.game.model import GameModel
from webapp.page.game.storage import digest, events_digest

_VERSION = 1  # Raise it when a field changes, or when the same events would give other numbers.
_OPENING_EVENTS = 4
_MAX_NUMBER = 10**12  # This is above any score or time, and keeps out what no float can hold.


@dataclass(frozen=True)
class GameSummary:
    opening: str  # This digest of its first events tells the same game in two copies of a match.
    won_at: int  # This is as in `MatchDates.games_won`.
    tallies: tuple[Tally, ...]  # There is one for each side.


@dataclass(frozen=True)
class Summary:
    match_id: str
    text_digest: str  # This is the digest of the saved game that was summed up.
    last_played: datetime | None
    seats: Seats
    game: str  # This names the kind of game, such as "six-card".
    scores: tuple[int, ...]  # These are the pegs in the last game.
    games: tuple[GameSummary, ...]


def summarize(model: GameModel, text: str = "") -> Summary:
    """Sum up a match. `text` is the saved game that it is stored as, if it is off the board."""
    match, seats = model.match, model.match.record.seats
    times = (*model.dates.games_won, 0)  # The last game may not have been won yet.
    games = [
        GameSummary(
            events_digest(events[:_OPENING_EVENTS]),
            won_at,
            tuple(tally_game(result, seats, side) for side in range(len(seats.sides))),
        )
        for events, result, won_at in zip(match.record.games, match.results, times, strict=False)
    ]
    return Summary(
        match_id=model.match_id,
        text_digest=digest(text),
        last_played=model.dates.last_played,
        seats=seats,
        game=match.record.rules.game,
        scores=match.results[-1].scores,
        games=tuple(games),
    )


def summary_text(summary: Summary) -> str:
    saved = {
        "version": _VERSION,
        "id": summary.match_id,
        "digest": summary.text_digest,
        "last_played": time_text(summary.last_played),
        "players": summary.seats.players,
        "partners": summary.seats.partners,
        "game": summary.game,
        "scores": summary.scores,
        "games": [[game.opening, game.won_at, game.tallies] for game in summary.games],
    }
    return json.dumps(saved, separators=(",", ":"))


def parse_summary(text: str) -> Summary | None:
    """Read what `summary_text` wrote, or return None if it must be made again."""
    try:
        saved = json.loads(text)
        return _from_json(saved) if saved["version"] == _VERSION else None
    except (CribbageError, *DAMAGE):
        return None


def _from_json(saved: dict[str, Any]) -> Summary:
    seats = Seats.for_rules(GAMES[saved["game"]], tuple(saved["players"]), bool(saved["partners"]))
    games = [
        GameSummary(str(opening), _numbers([won_at])[0], tuple(Tally(*_numbers(t)) for t in sides))
        for opening, won_at, sides in saved["games"]
    ]
    scores = _numbers(saved["scores"])
    if {len(game.tallies) for game in games} != {len(scores)} or len(scores) != len(seats.sides):
        raise ValueError("Each side must have its numbers.")
    last_played = parse_time(saved["last_played"])
    match_id, text_digest = str(saved["id"]), str(saved["digest"])
    return Summary(match_id, text_digest, last_played, seats, saved["game"], scores, tuple(games))


def _numbers(saved: Any) -> tuple[int, ...]:
    numbers = tuple(map(int, saved))
    if min(numbers) < 0 or max(numbers) > _MAX_NUMBER:
        raise ValueError("No game has such a number.")
    return numbers
