"""From a photo to a count or to advice."""

from dataclasses import replace
from typing import TYPE_CHECKING

from scorer import Card
from scorer.cards import labels
from scorer.discard import DEALT_SIZES
from scorer.show import HAND_SIZE, SHOW_SIZE
from vision import Reading, SeenCard
from webapp.advice import Advice, advise
from webapp.counting import Choices, Count, count_slots
from webapp.doubts import Slot
from webapp.errors import CardsInPhotoError

if TYPE_CHECKING:
    from vision import CardReader
    from vision.photo import Photo

PROBLEM_TEXT = {
    "dark": "The photo is too dark: more light will help.",
    "blurred": "The photo is blurred: hold the phone still.",
    "distant": "The cards are far away: move closer.",
    "repeated": "One card seems to be there twice: check the cards.",
}


def _could_be(seen: SeenCard, card: Card | None) -> bool:
    return card in (seen.card, *seen.rivals) or (seen.faint and card in seen.runners_up)


def slots_of(reading: Reading, starter: Card | None = None) -> tuple[list[Slot], list[Card]]:
    """The cards read, and the weak extras. A named starter settles a doubt that it explains."""
    slots = [Slot(s.card, s.runners_up, s.rivals, s.faint, s.box) for s in reading.cards]
    places = [n for n, seen in enumerate(reading.cards) if seen.card == starter]
    if not places and len(slots) > HAND_SIZE:
        places = [n for n, seen in enumerate(reading.cards) if _could_be(seen, starter)]
    if starter and len(places) == 1:
        slots[places[0]] = Slot(starter, slots[places[0]].runners_up, box=slots[places[0]].box)
    return slots, [seen.card for seen in reading.maybe if not _could_be(seen, starter)]


def _wrong_number(reading: Reading, need: str) -> CardsInPhotoError:
    cards = [seen.card for seen in reading.cards]
    plural = "s" * (len(cards) != 1)
    found = f"{len(cards)} card{plural} ({labels(cards)})" if cards else "no cards"
    problems = [PROBLEM_TEXT[problem] for problem in reading.problems]
    return CardsInPhotoError(" ".join([f"The photo shows {found}, {need}", *problems]), reading)


def count_photo(reader: "CardReader", photo: "Photo", choices: Choices) -> Count:
    named = choices.starter
    reading = reader.read(photo, expect=SHOW_SIZE, known=named)
    slots, extras = slots_of(reading, named)
    if named and all(slot.card != named for slot in slots):
        slots.append(Slot(named))
    if len(slots) == SHOW_SIZE:
        count = count_slots(slots, replace(choices, starter=named or reading.starter), extras)
        return replace(count, reading=reading)
    if named:
        need = f"and a count needs four besides the starter {named.label}. Check the starter"
    elif len(slots) == HAND_SIZE:
        need = "and a count needs five. Name the starter"
    else:
        need = "and a count needs five. Show a corner of each, and no other cards"
    raise _wrong_number(reading, f"{need}, or type the cards.")


def advise_photo(reader: "CardReader", photo: "Photo", dealer: bool) -> Advice:
    reading = reader.read(photo, expect=max(DEALT_SIZES))
    if len(reading.cards) == min(DEALT_SIZES):  # no sixth, so judge the reading as one of five
        reading = reader.read(photo, expect=min(DEALT_SIZES))
    if len(reading.cards) not in DEALT_SIZES:
        raise _wrong_number(reading, "and advice needs the six or five dealt. Type them instead.")
    slots, extras = slots_of(reading)
    return replace(advise(slots, dealer, extras), reading=reading)
