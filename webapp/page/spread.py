"""The cards on a screen, from a photo or from keys, and the taps that put them right."""

import secrets
from dataclasses import dataclass, field, replace

from scorer import Card, Rank
from scorer.cards import AnyCard, RankOnly, parse_any_card, parse_any_cards, parse_cards
from scorer.combinations import number_in_words
from vision import Reading
from webapp import fields
from webapp.counting.photos import ExpectedCards, describe_photo, table_from_reading
from webapp.counting.table import Table
from webapp.errors import InputError, about_field
from webapp.page.marked_photo import MarkedPhoto, scaled
from webapp.page.visit import Visit

MAX_OTHERS = 4


@dataclass(frozen=True)
class Need:
    """What a tab needs on the table. With `cut`, the starter is given, and stays as it is."""

    size: int
    starter: bool = True
    cut: bool = False
    suits: bool = False


@dataclass(frozen=True)
class Spread:
    """Places are positions in the table's cards."""

    need: Need
    table: Table = field(default_factory=Table)
    photo: MarkedPhoto | None = None
    keyed: int | None = None  # the card keyed last, which a suit key is for
    gap: int | None = None  # where a card was taken from among five whose starter is not settled
    changing: int | None = None
    new_rank: Rank | None = None  # for the card being changed, until its suit is keyed
    others: tuple[Table, ...] = ()  # hands in the photo that could be meant instead
    singled_out: bool = False  # from among more cards in the photo

    def from_photo(self, reading: Reading) -> "Spread":
        if not reading.cards:
            raise InputError(describe_photo(reading, ". Take another, or tap the cards."))
        cut = self.table.starter_card if self.need.cut else None
        known = cut if isinstance(cut, Card) else None
        hands = ExpectedCards((self.need.size,), known, self.need.starter).find_hands(reading)
        readings = hands.choices if hands.unambiguous else (reading, *hands.choices)
        table, *others = (self._table_of(one, cut) for one in readings[: MAX_OTHERS + 1])
        photo = MarkedPhoto.of(reading, secrets.token_hex(4))
        return Spread(self.need, table, photo, others=tuple(others), singled_out=hands.unambiguous)

    def _table_of(self, reading: Reading, cut: AnyCard | None) -> Table:
        table = table_from_reading(reading, cut, self.need.size)
        return scaled(table if self.need.starter else replace(table, starter=None), reading)

    @property
    def missing(self) -> int:
        return self.need.size - len(self.table.cards)

    @property
    def next_is_starter(self) -> bool:
        unsettled = self.need.starter and self.table.starter is None
        return unsettled and self.missing == 1 and self.gap is None

    @property
    def awaits_suit(self) -> bool:
        """After the last rank, a player who has given suits so far will want to give one more."""
        if self.keyed is None or self.table.cards[self.keyed].suit is not None:
            return False
        others = [card for n, card in enumerate(self.table.cards) if n != self.table.starter]
        gives_suits = any(card.suit is not None for card in others) and not self.need.cut
        return self.need.suits or (self.missing == 0 and gives_suits)

    @property
    def screen(self) -> str:
        if self.changing is not None:
            return "change"
        if self.missing > 0 or self.awaits_suit:
            return "entry"
        return "whole" if self.missing == 0 else "too-many"

    @property
    def starter_place(self) -> int | None:
        """The starter's, or that of the card which stands in for it."""
        stands_in = self.need.starter and self.table.starter is None and self.missing == 0
        return self.need.size - 1 if stands_in else self.table.starter

    @property
    def likely(self) -> list[Card]:
        """What the card being changed may well be."""
        if (seen := self.table.seen_at(self.changing or 0)) is None:
            return []
        hidden = self.table.is_rank_hidden(self.changing or 0)
        others = dict.fromkeys(seen.runners_up if hidden else seen.rivals + seen.runners_up)
        return [card for card in others if card not in self.table.cards][:3]

    def is_fixed(self, place: int | None) -> bool:
        return self.need.cut and place is not None and place == self.table.starter

    def with_table(self, table: Table) -> "Spread":
        return Spread(self.need, table, self.photo)

    def adding(self, card: AnyCard) -> "Spread":
        place = len(self.table.cards) if self.gap is None else self.gap
        table = self.table.with_card(card, place)
        if self.next_is_starter:
            table = replace(table, starter=place)
        return replace(self.with_table(table), keyed=place)

    def without(self, place: int) -> "Spread":
        held = self.missing == 0 and self.table.starter is None and place != self.starter_place
        return replace(self.with_table(self.table.without(place)), gap=place if held else None)

    def tapped(self, visit: Visit) -> "Spread":
        match visit.tap:
            case ["rank", rank]:
                return self._rank(parse_any_card(rank).rank)
            case ["suit", suit]:
                return self._suit(suit)
            case ["no-suit"] if not self.need.suits:
                if self.changing is not None and self.new_rank:
                    return self.with_table(
                        self.table.with_confirmed_card(self.changing, RankOnly(self.new_rank))
                    )
                return self.with_table(self.table)
            case ["delete"]:
                return self.deleted()
            case ["type"]:
                with about_field("typed"):
                    return self._typed(visit.form.get("typed", ""))
            case ["add", card]:
                return replace(self.adding(Card.parse(card)), keyed=None)
            case ["change", _] if self.need.suits and self.awaits_suit:
                raise InputError("Tap the last card's suit first.")
            case ["change", place]:
                return replace(
                    self.with_table(self.table), changing=self._place(place), gap=self.gap
                )
            case ["set", place, card]:
                return self._changed(self._place(place), Card.parse(card))
            case ["drop", place]:
                return self.without(self._place(place))
            case ["starter", place] if self.need.starter and not self.is_fixed(self.table.starter):
                return self.with_table(replace(self.table, starter=self._place(place)))
            case ["other", number] if number in map(str, range(len(self.others))):
                return self._other(self.others[int(number)])
            case ["no-extras"]:
                return replace(self, table=replace(self.table, extras=()))
            case ["unchanged"]:
                return replace(self, changing=None, new_rank=None)
        raise visit.unknown_tap()

    def deleted(self) -> "Spread":
        free = [n for n in range(len(self.table.cards)) if not self.is_fixed(n)]
        if not free:
            return self
        return self.without(free[-1] if self.keyed is None else self.keyed)

    def _other(self, table: Table) -> "Spread":
        hands = (self.table, *self.others) if self.singled_out else self.others
        others = tuple(other for other in hands if other is not table)
        return Spread(self.need, table, self.photo, others=others, singled_out=True)

    def _place(self, text: str) -> int:
        place = fields.number({"card": text}, "card", 0, len(self.table.cards) - 1)
        if place is None or self.is_fixed(place):
            raise InputError("The starter was named at the cut. Change it there, in the log.")
        return place

    def _changed(self, place: int, card: AnyCard) -> "Spread":
        return replace(self.with_table(self.table.with_confirmed_card(place, card)), gap=self.gap)

    def _rank(self, rank: Rank) -> "Spread":
        if self.changing is not None:
            if self.table.cards[self.changing].suit is None:
                return self._changed(self.changing, RankOnly(rank))
            return replace(self, new_rank=rank)
        if self.awaits_suit and self.keyed is not None:
            return replace(self, table=self.table.with_confirmed_card(self.keyed, RankOnly(rank)))
        if self.missing <= 0:
            raise InputError(
                f"There are {number_in_words(self.need.size)} cards already. Tap one to change it."
            )
        return self.adding(RankOnly(rank))

    def _suit(self, suit: str) -> "Spread":
        place = self.keyed if self.changing is None else self.changing
        if place is None:
            raise InputError("Tap the rank first, and then its suit.")
        card = Card.parse(f"{RankOnly(self.new_rank or self.table.cards[place].rank)}{suit}")
        return replace(self._changed(place, card), keyed=self.keyed)

    def _typed(self, text: str) -> "Spread":
        cards = parse_cards(text) if self.need.suits else parse_any_cards(text)
        spread = self.deleted() if self.awaits_suit else self
        if len(cards) == self.need.size and not self.need.cut:  # a whole hand stands by itself
            spread = Spread(self.need)
        if not cards or len(cards) > spread.missing:
            raise InputError(f"That is {len(cards)} cards, and {spread.missing} are needed.")
        for card in cards:
            spread = spread.adding(card)
        return replace(spread, keyed=None)
