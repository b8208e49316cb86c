"""A record is a saved match: who plays, by what rules, and what happened.

docs/formats.md describes the format, and `Match` replays a record.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path
from typing import Any

from scorer.errors import CribbageError, EventError, GameError, quote
from scorer.event_json import MAX_EVENTS, event_json, parse_event, unknown_event_fields
from scorer.events import Event, NextGame, is_implied
from scorer.json_fields import Fields, damaged_field_error, read_field, read_number
from scorer.rules import Rules
from scorer.seats import Seats

FORMAT = "cribsnap-game"
VERSION = 2
MAX_BYTES = 4_000_000
_BACKUP_FORMAT = re.compile(r'"format"\s*:\s*"cribsnap-backup"')
_COMMON_FIELDS = ("format", "version", "players", "partners", "first_dealer", "events")
_FIELDS_OF_VERSION = {
    1: (*_COMMON_FIELDS, "target"),
    2: (*_COMMON_FIELDS, "rules", "undone", "guesses", "page"),
}


def _compact_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _events_json(events: Sequence[Event]) -> str:
    return _compact_json([event_json(event) for event in events])


def parse_events(saved: list[object], seats: Seats, rules: Rules, first: int) -> tuple[Event, ...]:
    """Read a list of saved events. `first` is the number in the match of the first of them."""
    events = []
    for position, event in enumerate(saved, first):
        try:
            events.append(parse_event(event, seats, rules.muggins))
        except CribbageError as error:
            raise EventError(position, error) from error
    return tuple(events)


def is_backup(text: str | bytes) -> bool:
    """Say whether a file is the page's backup of every match, even one that was cut short."""
    if isinstance(text, bytes):
        text = text.decode(json.detect_encoding(text), errors="replace")
    return _BACKUP_FORMAT.search(text) is not None


def read_saved(path: Path) -> bytes:
    """Read a saved game's file, but only as much of a large one as shows it to be too large."""
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def load_saved(text: str | bytes) -> Fields:
    """Parse a saved game's JSON, and check that this cribsnap reads its format and version."""
    if is_backup(text):
        raise GameError(
            "That is a backup of many matches. Open it in the Game tab, go on with the one that "
            "you want, and choose Save to a file."
        )
    if len(text) > MAX_BYTES:
        raise GameError("That is too large to be a game. Choose a file that cribsnap saved.")
    try:
        saved = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise GameError(
            "That is not a cribsnap game, or it is damaged or cut short. Open another copy of it."
        ) from error
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise GameError(
            "That is not a cribsnap game. Choose the file of one match that cribsnap saved."
        )
    version = read_field(saved, "version", int)
    if version > VERSION:
        raise GameError(
            f"That game was saved by a newer cribsnap (format {quote(version)}; this one "
            f"reads up to {VERSION}). Update cribsnap to open it."
        )
    if version not in _FIELDS_OF_VERSION:
        raise damaged_field_error(saved, "version")
    return saved


def undone_events(saved: Fields) -> Any:
    """Return a saved game's undone events, unchecked. Version 1 has none."""
    if saved["version"] == 1 or saved.get("undone") is None:
        return []
    return saved["undone"]


def warn_of_ignored_fields(saved: Fields) -> list[str]:
    """Return a sentence for each field that means nothing where it stands, in a game that opens."""
    warnings = []
    for name, place in _locate_ignored_fields(saved).items():
        where = f" in {place}" if place else ""
        warnings.append(f"{quote(name)} was ignored{where}.")
    return warnings


def _locate_ignored_fields(saved: Fields) -> dict[str, str]:
    """Map each ignored name to the first event that has it, or to "" if it is at the top level."""
    known_fields = _FIELDS_OF_VERSION[saved["version"]]
    places = {name: "" for name in saved if name not in known_fields}
    for number, event in enumerate(saved["events"], 1):
        for name in unknown_event_fields(event):
            places.setdefault(name, f"event {number}")
    for event in undone_events(saved):
        for name in unknown_event_fields(event):
            places.setdefault(name, "an undone event")
    return places


@dataclass(frozen=True)
class Record:
    """A record holds the setup and the events of a match, and never changes.

    Its finished games stay as JSON text, so that a tap costs no more in a long match than in a
    short one.
    """

    seats: Seats
    rules: Rules
    first_dealer: int = 0
    finished: tuple[str, ...] = ()  # Each is a game's events as JSON, ending with its next_game.
    first_event_number: int = 0  # This is how many events the finished games hold.
    events: tuple[Event, ...] = ()  # These are the events of the current game.
    undone: tuple[Event, ...] = ()  # Redo would bring these back, starting with the first.
    guesses: tuple[str, ...] = ()  # These say where a film left doubt, and what was assumed.

    @classmethod
    def from_json(cls, saved: Fields) -> "Record":
        """Build a record from what `load_saved` returns. Only a `Match` checks the play."""
        if saved["version"] == 1:
            rules = Rules.from_json({"target": read_field(saved, "target", int)})
        else:
            rules = Rules.from_json(read_field(saved, "rules", dict, {}))
        players = read_field(saved, "players", list)
        partners = read_field(saved, "partners", bool, False)
        seats = Seats.for_rules(rules, tuple(players), partners)
        events = read_field(saved, "events", list)
        undone = read_field(saved, "undone", list, [])
        _require_room(len(events) + len(undone))

        finished = []
        first = 0
        for end, event in enumerate(events, 1):
            if isinstance(event, dict) and event.get("type") == "next_game":
                finished.append(_compact_json(events[first:end]))
                first = end
        return cls(
            seats=seats,
            rules=rules,
            first_dealer=read_number(saved, "first_dealer", len(seats.players) - 1),
            finished=tuple(finished),
            first_event_number=first,
            events=parse_events(events[first:], seats, rules, first),
            undone=parse_events(undone, seats, rules, len(events)),
            guesses=tuple(map(str, read_field(saved, "guesses", list, []))),
        )

    def to_text(self, **more: object) -> str:
        """Return the JSON to save, with `more` as further fields."""
        setup = {
            "format": FORMAT,
            "version": VERSION,
            "players": self.seats.players,
            "partners": self.seats.partners,
            "first_dealer": self.first_dealer,
            "rules": self.rules.to_json(),
            "undone": [event_json(event) for event in self.undone],
            **({"guesses": self.guesses} if self.guesses else {}),
            **more,
        }
        # The finished games are JSON already, so their text is spliced in without parsing it.
        games = (*self.finished, _events_json(self.events))
        without_brackets = [game[1:-1] for game in games if game != "[]"]
        all_events = "[" + ",".join(without_brackets) + "]"
        return _compact_json(setup).removesuffix("}") + ',"events":' + all_events + "}"

    def with_events(self, *events: Event) -> "Record":
        """Return the record with these events added, and with nothing left to redo."""
        _require_room(self.event_count + len(events))
        game = (*self.events, *events)
        if not isinstance(game[-1], NextGame):
            return replace(self, events=game, undone=())
        finished = (*self.finished, _events_json(game))
        return replace(
            self,
            finished=finished,
            first_event_number=self.first_event_number + len(game),
            events=(),
            undone=(),
        )

    @property
    def event_count(self) -> int:
        """This is how many events the match has, which is also the number of the next."""
        return self.first_event_number + len(self.events)

    @property
    def can_undo(self) -> bool:
        return bool(self.events or self.finished)

    @property
    def games(self) -> list[tuple[Event, ...]]:
        """List the events of each game, without the next_game that follows it."""
        return [*(self._parse_finished_game(text)[:-1] for text in self.finished), self.events]

    @property
    def has_undone_game(self) -> bool:
        """Say whether redo would bring back any event of a later game."""
        return any(isinstance(event, NextGame) for event in self.undone[:-1])

    def includes(self, other: "Record") -> bool:
        """Say whether this is the other record played further, or could be by redo alone.

        What the other has undone is passed over, as any new event would drop it, unless that
        reaches into a later game.
        """
        rules = replace(other.rules, muggins=self.rules.muggins)  # This may change in a match.
        if (self.seats, self.first_dealer, self.rules) != (other.seats, other.first_dealer, rules):
            return False
        theirs = other._list_events() + (other.undone if other.has_undone_game else ())
        ours = self._list_events() + self.undone
        # Events are compared as they are saved, which leaves out a muggins setting with no claim.
        return _events_json(ours[: len(theirs)]) == _events_json(theirs)

    def _list_events(self) -> tuple[Event, ...]:
        finished = (event for text in self.finished for event in self._parse_finished_game(text))
        return (*finished, *self.events)

    def after_undo(self) -> "Record":
        """Return the record without its last event, and without any that the event implied."""
        record = self
        if not self.events:
            events = self._parse_finished_game(self.finished[-1])
            first = self.first_event_number - len(events)
            record = replace(
                self, finished=self.finished[:-1], first_event_number=first, events=events
            )
        kept = len(record.events) - 1
        while kept and is_implied(record.events[kept - 1]):
            kept -= 1
        undone = record.events[kept:] + record.undone
        return replace(record, events=record.events[:kept], undone=undone)

    def after_redo(self) -> "Record":
        """Return the record with the next undone event restored, and any that it implied."""
        step_length = len(list(takewhile(is_implied, self.undone))) + 1
        redone = self.with_events(*self.undone[:step_length])
        return replace(redone, undone=self.undone[step_length:])

    def with_muggins(self, muggins: bool) -> "Record":
        """Return the record with muggins switched on or off from now on.

        Each finished game is saved again, which writes the old setting into its claims.
        """
        finished = tuple(_events_json(self._parse_finished_game(text)) for text in self.finished)
        return replace(self, rules=replace(self.rules, muggins=muggins), finished=finished)

    def _parse_finished_game(self, finished: str) -> tuple[Event, ...]:
        return parse_events(json.loads(finished), self.seats, self.rules, 0)


def _require_room(event_count: int) -> None:
    if event_count > MAX_EVENTS:
        raise GameError(f"A match holds {MAX_EVENTS} events at most. Start a new one.")
