"""A game's events as they stand, once its corrections are taken into account."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorer.cards import AnyCard
from scorer.errors import EventError, GameError
from scorer.events import CorrectableEvent, Correction, Event, Go, Lay


@dataclass(frozen=True)
class CorrectedEvent:
    """An event as last stated. Numbers count from the first event of the match."""

    number: int
    event: Event
    stated_at: int  # its own number, or that of its last correction
    removed: bool = False
    implied_by: AnyCard | None = None  # for a go, the card that did not fit
    # A correction came later, so this was stated in good faith even if it no longer fits.
    predates_correction: bool = False


def _with_implying_cards(events: list[CorrectedEvent]) -> list[CorrectedEvent]:
    card = None
    for position, stated in reversed(list(enumerate(events))):
        if isinstance(stated.event, Go) and stated.event.implied:
            events[position] = replace(stated, implied_by=card)
        else:
            card = stated.event.card if isinstance(stated.event, Lay) else None
    return events


def apply_corrections(events: Sequence[Event], first: int) -> list[CorrectedEvent]:
    """`first` is the number of the first of these events."""
    stated: dict[int, CorrectedEvent] = {}
    latest = first
    for number, event in enumerate(events, first):
        if isinstance(event, Correction):
            was = stated.get(event.number)
            if was is None or not isinstance(was.event, CorrectableEvent):
                raise EventError(number, GameError("It corrects no earlier fact of this game."))
            stated[event.number] = CorrectedEvent(
                event.number,
                event.replacement or was.event,
                stated_at=number,
                removed=event.replacement is None,
            )
            latest = number
        stated[number] = CorrectedEvent(number, event, number)
    marked = [
        replace(s, predates_correction=True) if s.stated_at < latest else s for s in stated.values()
    ]
    return marked if latest == first else _with_implying_cards(marked)
