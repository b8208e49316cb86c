"""Taking the cards from a photo's reading."""

from dataclasses import replace

from scorer import Card
from scorer.cards import AnyCard, may_be_same_card
from vision import Reading, SeenCard
from webapp.counting.photos import ExpectedCards, describe_photo, table_from_reading
from webapp.counting.table import NO_BOX, Table
from webapp.page.card_entry.messages import PickShownCard
from webapp.page.card_entry.model import (
    MAX_OTHER_HANDS,
    PHOTO_WIDTH,
    CardEntry,
    EntryPhoto,
    EntrySpec,
    Stage,
)
from webapp.page.card_entry.update import is_possible, pick_shown_card
from webapp.page.messages import CardsSeen, PhotoFailed


def photo_problem(message: CardsSeen | PhotoFailed) -> str:
    """Say why a photo gives no cards at all, or return "" if it gives some."""
    if isinstance(message, PhotoFailed):
        return message.reason
    if not message.reading.cards:
        return describe_photo(message.reading, ". Take another, or tap the cards.")
    return ""


def _lacks_one_card(entry: CardEntry) -> bool:
    is_open = entry.stage in (Stage.KEYING, Stage.WHICH_SHOWN)
    return is_open and entry.missing == 1 and not entry.spec.is_play


def expected_in_photo(entry: CardEntry, whole: ExpectedCards) -> ExpectedCards:
    """Say what the next photo may show: all the cards or, where one is lacking, just that one."""
    if _lacks_one_card(entry):
        return replace(whole, sizes=(1, *whole.sizes), known=None)
    return whole


def complete_from_photo(entry: CardEntry, reading: Reading) -> CardEntry | None:
    """Take a photo as showing the card that is lacking, or which of the cards is the starter.

    Return None where the photo is not of that kind, and so replaces the cards.
    """
    table, cards = entry.table, [seen.card for seen in reading.cards]
    held = [card for place, card in enumerate(table.cards) if not entry.is_fixed(place)]
    is_whole_count = len(cards) >= entry.spec.size - bool(entry.cut)
    is_retake = all(any(may_be_same_card(card, other) for other in cards) for card in held)
    lacks_starter = entry.spec.has_starter and table.starter is None and not entry.missing
    shows_starter = lacks_starter and len(cards) < len(held) - 1 and set(cards) <= set(held)
    if is_whole_count or is_retake or not (_lacks_one_card(entry) or shows_starter):
        return None
    # Their doubts stay with them, but their places are in another photo than the one that is shown.
    seen = tuple(replace(each, box=NO_BOX, outline=None) for each in reading.cards)
    asking = replace(entry, shown=Table(tuple(cards), seen=seen))
    is_plain = not seen[0].doubtful if shows_starter else cards[0] not in table.cards
    if len(cards) == 1 and is_plain and is_possible(asking, PickShownCard(0)):
        return pick_shown_card(asking, 0)
    return asking


def entry_from_photo(spec: EntrySpec, cut: AnyCard | None, message: CardsSeen) -> CardEntry:
    """Start an entry from a photo. `cut` is the starter, if the game knows it."""
    reading = message.reading
    height = max(1, round(reading.height * PHOTO_WIDTH / reading.width))
    photo = EntryPhoto(message.photo_id, height, reading.problems)
    everything = _scaled_table(spec, cut, reading)
    if spec.is_play:
        return CardEntry(spec, everything, photo)
    known = cut if isinstance(cut, Card) else None
    found = ExpectedCards((spec.size,), known, spec.has_starter).find_hands(reading)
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
    outline = seen.outline and tuple((round(x * scale), round(y * scale)) for x, y in seen.outline)
    return replace(seen, box=(left, top, right, bottom), outline=outline)


def _scaled_table(spec: EntrySpec, cut: AnyCard | None, reading: Reading) -> Table:
    table = table_from_reading(reading, cut, spec.size if spec.has_starter else 0)
    seen = tuple(_scaled(seen, PHOTO_WIDTH / reading.width) for seen in table.seen)
    return replace(table, seen=seen, starter=table.starter if spec.has_starter else None)
