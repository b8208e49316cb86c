"""What the referee keeps beside the game: the tracks, the players' answers, and its own events."""

import json
from dataclasses import dataclass, field, replace
from enum import StrEnum

from scorer import Card
from scorer.event_json import event_json
from scorer.events import Event, ShowCards
from scorer.record import Record
from vision.tracking.table import Table, TrackedCard
from webapp.referee.places import Layout

_MAX_TRACKS = 120  # Two deals, with every card moved a few times, have fewer.
_MAX_MADE = 60
_DEALS_KEPT = 3  # Undo may go back a deal, and that deal needs the one before it.


class Kind(StrEnum):
    STARTER = "starter"
    LAID = "laid"
    SHOWN = "shown"  # It is turned up for a hand or the crib.
    AGAIN = "again"  # The game has this card already: it was moved, or was tapped in.
    STRAY = "stray"
    UNDONE = "undone"  # It is left out too, but it shows where somebody lays.
    NEXT_DEAL = "next deal"  # It is the next deal's starter, and this deal was left unfinished.
    MISSED = "missed"  # A card was laid before it, and was not seen.


@dataclass(frozen=True)
class Role:
    """This is what a track is in the deal."""

    kind: Kind
    player: int | None = None  # This is who laid or showed it. The crib has no player.


@dataclass(frozen=True)
class Answer:
    """The players have said what one track is. With nothing more, it is next in this deal."""

    track_id: int
    role: Role | None = None
    card: Card | None = None


def _event_text(event: Event) -> str:
    return json.dumps(event_json(event))


@dataclass(frozen=True)
class Made:
    """The referee made an event, from these tracks. If the game has it no more, it was undone."""

    number: int
    text: str
    is_count: bool
    track_ids: tuple[int, ...]

    @classmethod
    def of(cls, event: Event, number: int, track_ids: tuple[int, ...]) -> "Made":
        return cls(number, _event_text(event), isinstance(event, ShowCards), track_ids)

    def stands_in(self, record: Record) -> bool:
        position = self.number - record.first_event_number
        is_there = 0 <= position < len(record.events)
        return is_there and _event_text(record.events[position]) == self.text


@dataclass(frozen=True)
class DealNote:
    """This is what the next deal needs to know of one deal."""

    first_event: int = -1
    last_track_id: int = -1
    layout: Layout = field(default_factory=Layout)


@dataclass(frozen=True)
class LastAnswer:
    """This is what Undo needs, to take back an answer with the events that came of it."""

    earlier_answers: tuple[Answer, ...]
    events_before: int
    events_after: int


@dataclass(frozen=True)
class Notes:
    tracks: tuple[TrackedCard, ...] = ()  # They are in the order that they came.
    answers: tuple[Answer, ...] = ()
    made: tuple[Made, ...] = ()
    deals: tuple[DealNote, ...] = ()
    last_answer: LastAnswer | None = None

    @property
    def table(self) -> Table:
        return tuple(track for track in self.tracks if track.left is None)

    def with_table(self, table: Table) -> "Notes":
        """Note the table as it is now. Whatever it lacks has left."""
        now = max((track.left or track.came for track in (*self.tracks, *table)), default=0)
        by_id = {
            track.track_id: replace(track, left=now) if track.left is None else track
            for track in self.tracks
        }
        by_id |= {track.track_id: track for track in table}
        tracks = sorted(by_id.values(), key=lambda track: (track.came, track.track_id))
        answers = tuple(answer for answer in self.answers if answer.track_id in by_id)
        return replace(self, tracks=tuple(tracks[-_MAX_TRACKS:]), answers=answers)

    def with_answers(self, *answers: Answer) -> "Notes":
        return replace(self, answers=(*self.answers, *answers))

    def with_made(self, made: list[Made]) -> "Notes":
        return replace(self, made=tuple(made[-_MAX_MADE:]))

    def deals_before(self, first_event: int) -> tuple[DealNote, ...]:
        """Return the two deals before this one that the camera saw, or blanks in their place."""
        earlier = (deal for deal in self.deals if deal.first_event < first_event)
        return (DealNote(), DealNote(), *earlier)[-2:]

    def with_deal(self, deal: DealNote) -> "Notes":
        earlier = (other for other in self.deals if other.first_event < deal.first_event)
        return replace(self, deals=(*earlier, deal)[-_DEALS_KEPT:])
