"""The cards on a screen, from a photo or from taps, and the ways to correct them."""

import base64
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from scorer import Card, parse_cards
from scorer.cards import codes, require_distinct
from scorer.errors import quote
from vision import Reading
from vision.annotate import thumbnail
from vision.photo import Photo
from webapp import fields
from webapp.doubts import Slot
from webapp.errors import InputError
from webapp.page.visit import Visit, new_ref, ref_in
from webapp.photos import PROBLEM_TEXT, slots_of

PHOTO_WIDTH = 1000  # boxes and heights are in thousandths of the photo's width
_THUMBNAIL_SIDE = 900
# A card, and after dots its runners-up, its rivals, "f" if it is faint, and its box.
_SLOT = re.compile(r"(\w+)(?:\.(\w*))?(?:\.(\w*))?(?:\.(f?))?(?:\.(\d{1,6}(?:_\d{1,6}){3}))?")


def joined(cards: Sequence[Card]) -> str:
    return "".join(codes(cards))


def _slot_text(slot: Slot) -> str:
    parts = joined(slot.runners_up), joined(slot.rivals), "f" * slot.faint
    return ".".join([str(slot.card), *parts, "_".join(map(str, slot.box))]).rstrip(".")


def _parse_slot(text: str) -> Slot:
    if not (match := _SLOT.fullmatch(text)):
        raise InputError(f"{quote(text)} in the link is not a card. Ask for the link again.")
    card, runners_up, rivals, faint, box = match.groups("")
    likely, rivalling = (tuple(parse_cards(part)) for part in (runners_up, rivals))
    corners = tuple(int(n) for n in box.split("_") if n)
    return Slot(Card.parse(card), likely, rivalling, bool(faint), corners)


def thumbnail_url(photo: Photo) -> str:
    return "data:image/jpeg;base64," + base64.b64encode(thumbnail(photo, _THUMBNAIL_SIDE)).decode()


@dataclass(frozen=True)
class Table:
    slots: tuple[Slot, ...] = ()
    extras: tuple[Card, ...] = ()  # what may be cards too
    ref: str = ""  # empty until a count is begun, and in a shared link
    photo_height: int | None = None
    problems: tuple[str, ...] = ()
    changing: Card | None = None

    @classmethod
    def from_reading(cls, reading: Reading, starter: Card | None = None) -> "Table":
        slots, extras = slots_of(reading, starter)
        scale = PHOTO_WIDTH / reading.width
        scaled = [replace(slot, box=tuple(round(n * scale) for n in slot.box)) for slot in slots]
        height = max(1, round(reading.height * scale))
        return cls(tuple(scaled), tuple(extras), new_ref(), height, reading.problems)

    @classmethod
    def from_link(cls, args: Mapping[str, str]) -> "Table":
        slots = tuple(_parse_slot(text) for text in args.get("cards", "").split("-") if text)
        cards = [slot.card for slot in slots]
        require_distinct(cards)
        changing = fields.card(args, "changing")
        return cls(
            slots=slots,
            extras=tuple(card for card in parse_cards(args.get("extras", "")) if card not in cards),
            ref=ref_in(args),
            photo_height=fields.number(args, "photo", 1, 10**8),
            problems=tuple(p for p in args.get("problems", "").split("-") if p in PROBLEM_TEXT),
            changing=changing if changing in cards else None,
        )

    def to_link(self) -> dict[str, object]:
        return {
            "cards": "-".join(map(_slot_text, self.slots)),
            "extras": joined(self.extras),
            "ref": self.ref,
            "photo": self.photo_height,
            "problems": "-".join(self.problems),
            "changing": self.changing,
        }

    def for_sharing(self) -> "Table":
        """The cards and their open doubts, without the photo."""
        slots = [Slot(slot.card, rivals=slot.rivals, faint=slot.faint) for slot in self.slots]
        return Table(tuple(slots), self.extras)

    @property
    def cards(self) -> list[Card]:
        return [slot.card for slot in self.slots]

    @property
    def tips(self) -> list[str]:
        return [PROBLEM_TEXT[problem] for problem in self.problems]

    @property
    def photo_view(self) -> tuple[int, int, int, int]:
        """The part of the photo that holds the cards: left, top, width and height."""
        height, boxes = self.photo_height or 0, [slot.box for slot in self.slots if slot.box]
        if len(boxes) < 4:  # the missing ones could be anywhere
            return 0, 0, PHOTO_WIDTH, height
        reach = 4 * max(max(x1 - x0, y1 - y0, 1) for x0, y0, x1, y1 in boxes)
        x0, y0, x1, y1 = zip(*boxes, strict=True)
        left, top = max(0, min(x0) - reach), max(0, min(y0) - reach)
        right, foot = min(PHOTO_WIDTH, max(x1) + reach), min(height, max(y1) + reach)
        return left, top, right - left, foot - top

    def screen(self, size: int) -> str:
        """Which screen these cards call for, where `size` of them are needed."""
        if self.changing:
            return "change"
        if len(self.slots) >= size:
            return "result" if len(self.slots) == size else "too-many"
        return "too-few" if self.ref or self.slots else "start"

    def slot(self, card: Card) -> Slot:
        if card not in self.cards:
            raise InputError(f"{card.label} is no longer among the cards. Choose another.")
        return self.slots[self.cards.index(card)]

    def with_slots(self, slots: Sequence[Slot]) -> "Table":
        cards = [slot.card for slot in slots]
        require_distinct(cards)
        extras = tuple(card for card in self.extras if card not in cards)
        return replace(self, slots=tuple(slots), extras=extras, changing=None)

    def adding(self, *cards: Card) -> "Table":
        return self.with_slots([*self.slots, *map(Slot, cards)])

    def without(self, card: Card | None) -> "Table":
        return self.with_slots([slot for slot in self.slots if slot.card != card])

    def settling(self, old: Card, new: Card) -> "Table":
        """The player has said what a card is, so it is no longer in doubt."""
        was = self.slot(old)
        others = tuple(card for card in dict.fromkeys((old, *was.runners_up)) if card != new)
        settled = Slot(new, others[:3], box=was.box)
        return self.with_slots([settled if slot is was else slot for slot in self.slots])

    def tapped(self, visit: Visit) -> "Table":
        match visit.tap:
            case ["add", card]:
                return self.adding(Card.parse(card))
            case ["type"]:
                return self.adding(*parse_cards(visit.form.get("typed", "")))
            case ["drop", card]:
                return self.without(Card.parse(card))
            case ["change", card]:
                return replace(self, changing=self.slot(Card.parse(card)).card)
            case ["set", old, new]:
                return self.settling(Card.parse(old), Card.parse(new))
            case ["cancel"]:
                return replace(self, changing=None)
            case ["no-extras"]:
                return replace(self, extras=())
        raise visit.unknown_tap()
