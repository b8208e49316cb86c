"""From a photo to a count or to advice: say what is expected, read once, and lay out the table."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from scorer import Card
from scorer.cards import AnyCard, labels
from scorer.combinations import number_in_words
from scorer.rules import STANDARD, Rules
from vision import Reading, SeenCard
from vision.coroutines import run_sync
from vision.hands import HandChoices, find_hands
from vision.layout import find_starter
from webapp.counting.advice import Advice, advise
from webapp.counting.count import Count, CountOptions, count_table
from webapp.counting.table import Table
from webapp.errors import CardsInPhotoError

if TYPE_CHECKING:
    from vision import CardReader
    from vision.photo import Photo

PROBLEM_TEXT = {
    "dark": "The photo is too dark: more light will help.",
    "blurred": "The photo is blurred: hold the phone still.",
    "distant": "The cards are far away: move closer.",
    "repeated": "One card seems to be there twice: check the cards.",
    "unread": "There seem to be cards that cannot be read: show their corners, or enter them.",
}

# Reads one photo, given how many cards to expect and one that need not be in view.
ReadCards = Callable[[int | None, Card | None], Awaitable[Reading]]


@dataclass(frozen=True)
class ExpectedCards:
    """How many cards there may be, the likeliest first. `known` counts even if it is not there."""

    sizes: tuple[int, ...] = ()
    known: Card | None = None
    with_starter: bool = True

    async def read(self, read: ReadCards) -> Reading:
        likeliest, *others = self.sizes or (None,)
        reading = await read(likeliest, self.known)
        if len(reading.cards) in others:  # so none is missing, and it is judged again as whole
            return await read(len(reading.cards), self.known)
        return reading

    def read_with(self, reader: "CardReader", photo: "Photo") -> Reading:
        async def read(expect: int | None, known: Card | None) -> Reading:
            return reader.read(photo, expect=expect, known=known)

        return run_sync(self.read(read))

    def find_hands(self, reading: Reading) -> HandChoices:
        """What may be meant, where there are too many cards."""
        cards = {seen.card for seen in reading.cards} | ({self.known} if self.known else set())
        for size in self.sizes if len(cards) > max(self.sizes) else ():
            held = size - self.with_starter
            hands = find_hands(reading, held, with_starter=self.with_starter, cut=self.known)
            if hands.choices:
                return hands
        return HandChoices()


def expected_in_count(sizes: tuple[int, ...], starter: AnyCard | None = None) -> ExpectedCards:
    return ExpectedCards(sizes, starter if isinstance(starter, Card) else None)


def expected_in_advice(sizes: tuple[int, ...]) -> ExpectedCards:
    return ExpectedCards(sizes, with_starter=False)


def _could_be(seen: SeenCard, card: AnyCard | None) -> bool:
    return card in (seen.card, *seen.rivals) or (seen.faint and card in seen.runners_up)


def _with_named_starter(table: Table, starter: Card, size: int) -> Table:
    """It settles a doubt that it explains."""
    places = [n for n, card in enumerate(table.cards) if card == starter]
    if places and table.is_rank_hidden(places[0]) and len(table.cards) < size:
        return table.with_card(starter).with_starter(starter)  # The match is only a guess.
    if not places and len(table.cards) >= size:
        places = [table.cards.index(seen.card) for seen in table.seen if _could_be(seen, starter)]
    return (
        table.with_confirmed_card(places[0], starter) if len(places) == 1 else table
    ).with_starter(starter)


def _with_starter_of_rank(table: Table, starter: AnyCard, size: int) -> Table:
    places = [n for n, card in enumerate(table.cards) if card.rank == starter.rank]
    if not places or len(table.cards) < size:
        return table.with_starter(starter)
    if table.starter in places:
        return table
    if len(places) == 1:
        return replace(table, starter=places[0])
    stand_in = table.cards[places[-1]]
    others = table.without(places[-1]).cards
    return replace(table, cards=(*others, stand_in), starter=None)


def _starter_by_layout(reading: Reading, size: int) -> Card | None:
    """A reading names the starter only among the usual five."""
    of_another_game = len(reading.cards) == size != STANDARD.hand_size + 1
    found = find_starter(reading.cards) if of_another_game else None
    return found.card if found else reading.starter


def table_from_reading(reading: Reading, starter: AnyCard | None = None, size: int = 0) -> Table:
    """The cards read, with a starter that was named, or else the one that the layout shows.

    With fewer than `size` cards, a named starter that is not plainly among them is one more.
    """
    extras = tuple(seen.card for seen in reading.maybe if not _could_be(seen, starter))
    cards = tuple(seen.card for seen in reading.cards)
    table = Table(cards, None, extras, reading.cards)
    if apart := _starter_by_layout(reading, size):
        table = table.with_starter(apart)
    if isinstance(starter, Card):
        return _with_named_starter(table, starter, size)
    return _with_starter_of_rank(table, starter, size) if starter else table


def describe_photo(reading: Reading, need: str) -> str:
    cards = [seen.card for seen in reading.cards]
    plural = "s" * (len(cards) != 1)
    found = f"{len(cards)} card{plural} ({labels(cards)})" if cards else "no cards"
    problems = [PROBLEM_TEXT[problem] for problem in reading.problems]
    return " ".join([f"The photo shows {found}{need}", *problems])


def count_reading(reading: Reading, starter: AnyCard | None, choices: CountOptions) -> Count:
    whole = starter is None and len(reading.cards) in choices.sizes
    table = table_from_reading(
        reading, starter, len(reading.cards) if whole else max(choices.sizes)
    )
    if len(table.cards) in choices.sizes:
        return replace(count_table(table, choices), reading=reading)
    if starter:
        need = f"{choices.held_in_words} besides the starter {starter.label}. Check the starter"
    elif len(table.cards) + 1 in choices.sizes:
        need = f"{choices.sizes_in_words}. Name the starter"
    else:
        need = f"{choices.sizes_in_words}. Show a corner of each, and no other cards"
    message = describe_photo(reading, f", and a count needs {need}, or type the cards.")
    raise CardsInPhotoError(message, reading)


def advise_reading(reading: Reading, dealer: bool, rules: Rules, skilled: bool) -> Advice:
    if len(reading.cards) not in rules.dealt_sizes:
        dealt = " or ".join(map(number_in_words, rules.dealt_sizes))
        need = f", and advice needs the {dealt} dealt. Type them instead."
        raise CardsInPhotoError(describe_photo(reading, need), reading)
    return replace(advise(table_from_reading(reading), dealer, rules, skilled), reading=reading)
