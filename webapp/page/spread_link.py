"""A spread as the fields of a link, and back. docs/formats.md has the format."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from scorer import Card, parse_cards
from scorer.cards import DECK, AnyCard, RankOnly, codes, parse_any_card
from scorer.errors import quote
from vision import SeenCard
from webapp import fields
from webapp.counting.photos import PROBLEM_TEXT
from webapp.counting.table import NO_BOX, Table
from webapp.errors import InputError
from webapp.page.marked_photo import MarkedPhoto
from webapp.page.spread import MAX_OTHERS, Need, Spread

# A card, and after dots its runners-up, its rivals, "f" if it is faint, and its box.
_SLOT = re.compile(r"(\w+)(?:\.(\w*))?(?:\.(\w*))?(?:\.(f?))?(?:\.(\d{1,6}(?:_\d{1,6}){3}))?")
_TALLEST_PHOTO = 10**8


def _joined(cards: Sequence[Card]) -> str:
    return "".join(codes(cards))


def _slot_text(table: Table, place: int) -> str:
    if (slot := table.seen_at(place)) is None:
        return str(table.cards[place])
    box = slot.box if any(slot.box) else ()
    parts = _joined(slot.runners_up), _joined(slot.rivals), "f" * slot.faint
    return ".".join([str(slot.card), *parts, "_".join(map(str, box))]).rstrip(".")


def _parse_slot(text: str) -> tuple[AnyCard, SeenCard | None]:
    if not (match := _SLOT.fullmatch(text)):
        raise InputError(f"{quote(text)} in the link is not a card. Ask for the link again.")
    card, runners_up, rivals, faint, box = match.groups("")
    likely, rivalling = (tuple(parse_cards(part)) for part in (runners_up, rivals))
    x0, y0, x1, y1 = map(int, box.split("_")) if box else NO_BOX
    parsed = parse_any_card(card)
    if not isinstance(parsed, Card) or text == card:
        return parsed, None
    return parsed, SeenCard(parsed, 1.0, (x0, y0, x1, y1), likely, rivalling, bool(faint))


def _table(args: Mapping[str, str], need: Need) -> Table:
    slots = tuple(_parse_slot(text) for text in args.get("cards", "").split("-") if text)
    cards = [card for card, _ in slots]
    extras = tuple(card for card in parse_cards(args.get("extras", "")) if card not in cards)
    table = Table(tuple(cards), None, extras, tuple(seen for _, seen in slots if seen))
    starter = fields.card(args, "starter") if need.starter else None
    if starter is None:
        return table
    place = fields.number(args, "turned", 0, len(DECK))
    if place is not None and cards[place : place + 1] == [starter]:
        return replace(table, starter=place)
    return table.with_starter(starter)


def _table_fields(table: Table) -> dict[str, object]:
    return {
        "cards": "-".join(_slot_text(table, place) for place in range(len(table.cards))),
        "extras": _joined(table.extras),
        "starter": table.starter_card,
        "turned": table.starter if isinstance(table.starter_card, RankOnly) else None,
    }


def _others(args: Mapping[str, str], need: Need) -> tuple[Table, ...]:
    """Each has a table's fields, with its number after their names."""
    numbered = [
        {name.removesuffix(str(n)): value for name, value in args.items() if name.endswith(str(n))}
        for n in range(MAX_OTHERS)
    ]
    return tuple(_table(one, need) for one in numbered if "cards" in one)


def spread_from(args: Mapping[str, str], need: Need) -> Spread:
    table = _table(args, need)
    name = re.sub("[^0-9a-f]", "", args.get("ref", ""))[:20]
    height = fields.number(args, "photo", 1, _TALLEST_PHOTO)
    problems = tuple(p for p in args.get("problems", "").split("-") if p in PROBLEM_TEXT)
    last, new_rank = len(table.cards) - 1, fields.card(args, "rank")
    spread = Spread(
        need=need,
        table=table,
        photo=MarkedPhoto(name, height or 0, problems) if height or problems else None,
        keyed=fields.number(args, "keyed", 0, last),
        gap=fields.number(args, "gap", 0, last + 1) if table.starter is None else None,
        changing=fields.number(args, "change", 0, last),
        new_rank=new_rank.rank if new_rank else None,
        others=_others(args, need),
        singled_out=bool(fields.flag(args, "singled")),
    )
    unsuited = [n for n, card in enumerate(table.cards) if card.suit is None and n != spread.keyed]
    if need.suits and unsuited:
        raise InputError("A card in the link has no suit, and advice needs them. Tap the cards.")
    return spread


def spread_fields(spread: Spread) -> dict[str, object]:
    photo, others = spread.photo, enumerate(map(_table_fields, spread.others))
    return {
        **_table_fields(spread.table),
        **{f"{name}{n}": value for n, other in others for name, value in other.items()},
        "singled": spread.singled_out or None,
        "ref": photo and photo.name,
        "photo": (photo and photo.height) or None,
        "problems": photo and "-".join(photo.problems),
        "keyed": spread.keyed,
        "gap": spread.gap,
        "change": spread.changing,
        "rank": spread.new_rank and RankOnly(spread.new_rank),
    }


def for_sharing(spread: Spread) -> Spread:
    """The cards and their open doubts, without the photo."""
    table = spread.table
    doubts = tuple(replace(seen, box=NO_BOX, runners_up=()) for seen in table.seen)
    return Spread(spread.need, replace(table, seen=doubts))
