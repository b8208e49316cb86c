"""When a match was played, by the clock of the phone that kept it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from scorer.match import Match


@dataclass(frozen=True)
class MatchDates:
    """A match that an earlier release saved has no dates until it is played on."""

    last_played: datetime | None = None
    # Each is when a game was won, in seconds since 1970, or is 0 where that is not known.
    games_won: tuple[int, ...] = ()

    @classmethod
    def from_json(cls, page: Mapping[str, Any], match: Match) -> "MatchDates":
        """Read a saved game's dates. A damaged one is no reason to refuse the game."""
        saved = page.get("games_won")
        times = [t if type(t) is int else 0 for t in saved] if isinstance(saved, list) else []
        return cls(parse_time(page.get("last_played")), _fitted(times, match, filler=0))

    def to_json(self) -> dict[str, object]:
        return {"last_played": time_text(self.last_played), "games_won": self.games_won}

    def after_play(self, match: Match, now: datetime) -> "MatchDates":
        """Return the dates of a match whose events have just changed."""
        return MatchDates(now, _fitted(list(self.games_won), match, int(now.timestamp())))


def _fitted(times: list[int], match: Match, filler: int) -> tuple[int, ...]:
    """Cut or fill a list of times, so that it has one for each game that has been won."""
    games_won = len(match.finished) + (match.game.board.winner is not None)
    return tuple((times + [filler] * games_won)[:games_won])


def time_text(time: datetime | None) -> str | None:
    return time.isoformat(timespec="milliseconds") if time else None


def parse_time(text: Any) -> datetime | None:
    """Read what `time_text` wrote, or return None for anything else."""
    try:
        time = datetime.fromisoformat(text)
    except (TypeError, ValueError):
        return None
    return time if time.tzinfo else None


def seconds_of(time: datetime | None) -> float:
    """Return a number to sort by, which puts an unknown time before any other."""
    return time.timestamp() if time else 0
