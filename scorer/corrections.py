"""A correction restates an earlier event. This module applies a game's corrections."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorer.cards import AnyCard
from scorer.errors import EventError, GameError
from scorer.events import CorrectableEvent, Correction, Event, Go, Lay, is_implied


@dataclass(frozen=True)
class CorrectedEvent:
    """This is an event as it was last stated. Numbers count from the start of the match."""

    number: int
    event: Event
    stated_at: int  # This is the event's own number, or that of its last correction.
    removed: bool = False
    earlier: "CorrectedEvent | None" = None  # This is the statement that the last one corrected.
    implied_by: AnyCard | None = None  # For an implied go, this is the card that did not fit.
    next_card: AnyCard | None = None  # This is any card that was laid straight after.
    next_number: int | None = None  # For a card, this is the event that followed it.
    # An event that was stated before the latest correction was stated in good faith, so the
    # replay is lenient if it no longer fits.
    predates_correction: bool = False

    def as_it_stood(self, number: int) -> Event:
        """Return the event as it was stated when the event with this number was added."""
        statement = self
        while statement.earlier and statement.stated_at > number:
            statement = statement.earlier
        return statement.event


def apply_corrections(events: Sequence[Event], first_number: int) -> list[CorrectedEvent]:
    """Return each event of one game as it was last stated, with the corrections still in place.

    `first_number` is the number in the match of the first of these events.
    """
    by_number: dict[int, CorrectedEvent] = {}
    latest_correction = None
    for number, event in enumerate(events, first_number):
        if isinstance(event, Correction):
            original = by_number.get(event.number)
            if original is None or not isinstance(original.event, CorrectableEvent):
                raise EventError(number, GameError("It corrects no earlier event of this game."))
            by_number[event.number] = CorrectedEvent(
                event.number,
                event.replacement or original.event,
                stated_at=number,
                removed=event.replacement is None,
                earlier=original,
            )
            latest_correction = number
        by_number[number] = CorrectedEvent(number, event, stated_at=number)

    corrected = list(by_number.values())
    if latest_correction is not None:
        corrected = [
            replace(stated, predates_correction=stated.stated_at < latest_correction)
            for stated in corrected
        ]
    _link_goes(corrected, is_corrected=latest_correction is not None)
    return corrected


def _link_goes(events: list[CorrectedEvent], is_corrected: bool) -> None:
    """Tell each go and card of the next card, which a correction may have made fit, or not."""
    next_card: AnyCard | None = None
    next_number: int | None = None
    implying_card: AnyCard | None = None  # This one may follow several implied goes.
    for position in reversed(range(len(events))):
        stated = events[position]
        event = stated.event
        if stated.removed or isinstance(event, Correction):
            continue
        if isinstance(event, Go):
            implied_by = implying_card if event.implied and is_corrected else None
            events[position] = replace(stated, next_card=next_card, implied_by=implied_by)
        elif isinstance(event, Lay) and is_corrected:
            events[position] = replace(stated, next_card=next_card, next_number=next_number)
        next_number = stated.number
        next_card = event.card if isinstance(event, Lay) else None
        if not is_implied(event):
            implying_card = next_card
