"""Taking the cards from a photo's reading."""

from dataclasses import replace

from scorer import Card
from scorer.cards import AnyCard, may_be_same_card
from vision import Reading, SeenCard
from webapp.counting.photos import ExpectedCards, describe_photo, table_from_reading
from webapp.counting.table import NO_BOX, Table
from webapp.page.card_entry.messages import AddCard
from webapp.page.card_entry.model import (
    MAX_OTHER_HANDS,
    PHOTO_WIDTH,
    CardEntry,
    EntryPhoto,
    EntrySpec,
    Stage,
)
from webapp.page.card_entry.update import add_card, is_possible
from webapp.page.messages import CardsSeen, PhotoFailed


def photo_problem(message: CardsSeen | PhotoFailed) -> str:
    """Say why a photo gives no cards at all, or return "" if it gives some."""
    if isinstance(message, PhotoFailed):
        return message.reason
    if not message.reading.cards:
        return describe_photo(message.reading, ". Take another, or tap the cards.")
    return ""


def expected_in_photo(entry: CardEntry, whole: ExpectedCards) -> ExpectedCards:
    """Say what the next photo may show: all the cards or, where one is lacking, just that one."""
    if entry.stage == Stage.KEYING and entry.missing == 1:
        return replace(whole, sizes=(1, *whole.sizes), known=None)
    return whole


def complete_from_photo(entry: CardEntry, reading: Reading) -> CardEntry | None:
    """Take a photo of one card as the card that is lacking, or as the starter being asked for.

    Return None where the photo is not of that kind, and so replaces the cards.
    """
    if len(reading.cards) != 1:
        return None
    seen = reading.cards[0]
    table = entry.table
    starter_is_open = entry.spec.has_starter and table.starter is None
    if entry.is_complete and starter_is_open and seen.card in table.cards and not seen.doubtful:
        return entry.with_table(table.with_starter(seen.card))
    if entry.missing != 1 or not is_possible(entry, AddCard(seen.card)):
        return None
    table = add_card(entry, seen.card).table
    # Its doubts stay with it, but its box belongs to another photo than the one that is shown.
    return entry.with_table(replace(table, seen=(*table.seen, replace(seen, box=NO_BOX))))


def is_retake(entry: CardEntry, previous: CardEntry | None) -> bool:
    """Say whether a new photo replaces only another photo, which itself replaced tapped cards.

    The way back then stays with the tapped cards, which are more trouble to enter again.
    """
    if entry.photo is None or previous is None or previous.photo is not None:
        return False
    from_photo = {seen.card for seen in entry.table.seen}
    cards = enumerate(entry.table.cards)
    return all(card in from_photo or entry.is_fixed(place) for place, card in cards)


def entry_from_photo(spec: EntrySpec, cut: AnyCard | None, message: CardsSeen) -> CardEntry:
    """Start an entry from a photo. `cut` is the starter, if the game knows it."""
    reading = message.reading
    height = max(1, round(reading.height * PHOTO_WIDTH / reading.width))
    photo = EntryPhoto(message.photo_id, height, reading.problems)
    known = cut if isinstance(cut, Card) else None
    found = ExpectedCards((spec.size,), known, spec.has_starter).find_hands(reading)
    everything = _scaled_table(spec, cut, reading)
    hands = tuple(_scaled_table(spec, cut, hand) for hand in found.choices[:MAX_OTHER_HANDS])
    if found.unambiguous:
        return CardEntry(spec, hands[0], photo, all_cards=everything, hands=hands)
    possible_starter = _possible_starter(everything, spec)
    return CardEntry(spec, everything, photo, hands=hands, possible_starter=possible_starter)


def _possible_starter(table: Table, spec: EntrySpec) -> int | None:
    """Find a card that may be the starter, where that was cut as a rank and then added to a photo.

    Were it the starter, a held card would have been missed, and the total would be wrong.
    """
    starter = table.starter_card
    if starter is None or starter.suit is not None or len(table.cards) > spec.size:
        return None
    for place, card in enumerate(table.cards):
        if place != table.starter and may_be_same_card(card, starter):
            return place
    return None


def _scaled(seen: SeenCard, scale: float) -> SeenCard:
    left, top, right, bottom = (round(side * scale) for side in seen.box)
    return replace(seen, box=(left, top, right, bottom))


def _scaled_table(spec: EntrySpec, cut: AnyCard | None, reading: Reading) -> Table:
    table = table_from_reading(reading, cut, spec.size)
    seen = tuple(_scaled(seen, PHOTO_WIDTH / reading.width) for seen in table.seen)
    return replace(table, seen=seen, starter=table.starter if spec.has_starter else None)
