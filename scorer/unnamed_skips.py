"""A saved skip need not say which step it skips. This module finds the step that was meant.

Such a skip was for the step that the deal had reached when it was entered. Taking an earlier score
off can move the deal back, so its place in the corrected game no longer tells.
"""

from collections.abc import Sequence
from dataclasses import replace

from scorer.errors import EventError
from scorer.events import Correction, Event, Skip
from scorer.game import Game
from scorer.rules import Rules
from scorer.seats import Seats

# This is more than a real game needs, and keeps an absurd file from taking minutes to open.
_MAX_REPLAYS = 8


def replay_game(
    rules: Rules, seats: Seats, dealer: int, events: Sequence[Event], first: int
) -> Game:
    """Return a saved game replayed, with each skip taken for the step that its players saw."""
    named = list(events)
    for run in _group_unnamed_skips(events)[:_MAX_REPLAYS]:
        try:
            as_seen = Game(rules, seats, dealer, events[: run[-1] + 1], first)
        except EventError:
            break  # A later correction may mend it.
        for position in run:
            skip = events[position]
            assert isinstance(skip, Skip)
            named[position] = replace(skip, step=as_seen.standing_before(first + position).step)
    return Game(rules, seats, dealer, named, first)


def _group_unnamed_skips(events: Sequence[Event]) -> list[list[int]]:
    """List the positions of such skips, in runs that end where something is taken off."""
    runs: list[list[int]] = [[]]
    for position, event in enumerate(events):
        if isinstance(event, Skip) and event.step is None:
            runs[-1].append(position)
        elif isinstance(event, Correction) and event.replacement is None:
            runs.append([])
    return [run for run in runs if run] if any(runs[:-1]) else []
