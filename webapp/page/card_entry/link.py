"""A card entry as the fields of a link, and back. docs/formats.md has the format."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from scorer import Card
from scorer.cards import DECK, AnyCard, RankOnly, codes, parse_any_card, parse_suited_cards
from scorer.errors import quote
from vision import SeenCard
from webapp import fields
from webapp.counting.photos import PROBLEM_TEXT
from webapp.counting.table import NO_BOX, Table
from webapp.errors import InputError
from webapp.page.card_entry.model import MAX_OTHER_HANDS, CardEntry, Edit, EntryPhoto, EntrySpec

# A card, and after dots its runners-up, its rivals, its flags, its box and its outline. The flags
# are "f" for faint and "h" for a hidden rank.
_CARD = re.compile(
    r"(\w+)(?:\.(\w*))?(?:\.(\w*))?(?:\.(f?h?))?"
    r"(?:\.(\d{1,6}(?:_\d{1,6}){3}))?(?:\.(m?\d{1,6}(?:_m?\d{1,6}){7}))?"
)
_MINUS = "m"  # An outline may leave the photo, and "-" divides the cards.
_MAX_PHOTO_HEIGHT = 10**8
_ALL_CARDS = "_all"  # follows the names of the fields that hold all the cards of a photo
_SHOWN_CARDS = "_shown"


def _joined(cards: Sequence[Card]) -> str:
    return "".join(codes(cards))


def _card_text(card: AnyCard, seen: SeenCard | None) -> str:
    if seen is None:
        return str(card)
    flags = ("f" if seen.faint else "") + ("h" if seen.rank_hidden else "")
    box = "_".join(map(str, seen.box)) if seen.box != NO_BOX else ""
    corners = "_".join(f"{x}_{y}" for x, y in seen.outline or ()).replace("-", _MINUS)
    parts = [str(card), _joined(seen.runners_up), _joined(seen.rivals), flags, box, box and corners]
    return ".".join(parts).rstrip(".")


@lru_cache(maxsize=256)  # Every tap brings the cards of the whole history again.
def _parse_card(text: str) -> tuple[AnyCard, SeenCard | None]:
    if not (match := _CARD.fullmatch(text)):
        raise InputError(f"{quote(text)} in the link is not a card. Ask for the link again.")
    code, runners_up, rivals, flags, box, corners = match.groups("")
    card = parse_any_card(code)
    if not isinstance(card, Card) or not (runners_up or rivals or flags or box):
        return card, None
    left, top, right, bottom = map(int, box.split("_")) if box else NO_BOX
    numbers = [int(number) for number in corners.replace(_MINUS, "-").split("_") if number]
    return (
        card,
        SeenCard(
            card=card,
            confidence=0,  # A link does not hold this, and nothing on the page uses it.
            box=(left, top, right, bottom),
            runners_up=tuple(parse_suited_cards(runners_up)),
            rivals=tuple(parse_suited_cards(rivals)),
            faint="f" in flags,
            rank_hidden="h" in flags,
            outline=tuple(zip(numbers[::2], numbers[1::2], strict=True)) or None,
        ),
    )


def _table_fields(table: Table, suffix: str = "") -> dict[str, object]:
    cards = [_card_text(card, table.seen_at(place)) for place, card in enumerate(table.cards)]
    return {
        f"cards{suffix}": "-".join(cards),
        f"extras{suffix}": _joined(table.extras),
        f"starter{suffix}": table.starter_card,
        f"turned{suffix}": table.starter if isinstance(table.starter_card, RankOnly) else None,
    }


def _parse_table(query: Mapping[str, str], spec: EntrySpec, suffix: str = "") -> Table:
    words = [word for word in query.get(f"cards{suffix}", "").split("-") if word]
    parsed = [_parse_card(word) for word in words]
    cards = tuple(card for card, _ in parsed)
    extras = [
        card for card in parse_suited_cards(query.get(f"extras{suffix}", "")) if card not in cards
    ]
    table = Table(cards, None, tuple(extras), tuple(seen for _, seen in parsed if seen))
    starter = fields.card(query, f"starter{suffix}") if spec.has_starter else None
    if starter is None:
        return table
    place = fields.number(query, f"turned{suffix}", 0, len(DECK))
    if place is not None and cards[place : place + 1] == (starter,):
        return replace(table, starter=place)
    return table.with_starter(starter)


def entry_fields(entry: CardEntry) -> dict[str, object]:
    values = _table_fields(entry.table)
    if entry.all_cards:
        values |= _table_fields(entry.all_cards, _ALL_CARDS)
    if entry.shown:
        values |= _table_fields(entry.shown, _SHOWN_CARDS)
    for number, hand in enumerate(entry.hands):
        values |= _table_fields(hand, str(number))
    if photo := entry.photo:
        values |= {"ref": photo.id, "photo": photo.height, "problems": "-".join(photo.problems)}
    if edit := entry.edit:
        values |= {"change": edit.place, "rank": edit.new_rank and RankOnly(edit.new_rank)}
    chosen = "-".join(map(str, entry.chosen))
    values |= {"keyed": entry.last_keyed, "gap": entry.gap, "chosen": chosen}
    return values | {"possible_starter": entry.possible_starter}


def _parse_photo(query: Mapping[str, str]) -> EntryPhoto | None:
    height = fields.number(query, "photo", 1, _MAX_PHOTO_HEIGHT)
    photo_id = re.sub("[^0-9a-f]", "", query.get("ref", ""))[:20]
    problems = [word for word in query.get("problems", "").split("-") if word in PROBLEM_TEXT]
    return EntryPhoto(photo_id, height, tuple(problems)) if height else None


def _parse_edit(query: Mapping[str, str], last_place: int) -> Edit | None:
    place, new_rank = fields.number(query, "change", 0, last_place), fields.card(query, "rank")
    return None if place is None else Edit(place, new_rank.rank if new_rank else None)


def parse_entry(query: Mapping[str, str], spec: EntrySpec) -> CardEntry:
    table = _parse_table(query, spec)
    last_place = len(table.cards) - 1
    chosen = query.get("chosen", "").split("-")
    suffixes = [str(number) for number in range(MAX_OTHER_HANDS) if f"cards{number}" in query]
    has_all_cards, has_shown = (bool(query.get(f"cards{of}")) for of in (_ALL_CARDS, _SHOWN_CARDS))
    return CardEntry(
        spec=spec,
        table=table,
        photo=_parse_photo(query),
        last_keyed=fields.number(query, "keyed", 0, last_place),
        gap=fields.number(query, "gap", 0, last_place + 1) if table.starter is None else None,
        edit=_parse_edit(query, last_place),
        chosen=tuple(place for place in range(len(table.cards)) if str(place) in chosen),
        all_cards=_parse_table(query, spec, _ALL_CARDS) if has_all_cards else None,
        hands=tuple(_parse_table(query, spec, suffix) for suffix in suffixes),
        shown=_parse_table(query, spec, _SHOWN_CARDS) if has_shown else None,
        possible_starter=(
            fields.number(query, "possible_starter", 0, last_place) if spec.starter_is_cut else None
        ),
    )


def for_sharing(entry: CardEntry) -> CardEntry:
    """Keep the cards and their open doubts, and drop all that needs the photo."""
    doubts = [
        replace(seen, box=NO_BOX, runners_up=()) for seen in entry.table.seen if seen.doubtful
    ]
    return CardEntry(entry.spec, replace(entry.table, seen=tuple(doubts)))
