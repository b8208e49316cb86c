"""This module takes a photo to a count or to advice.

There are three steps: say how many cards to expect (`ExpectedCards`), lay out what was read as
a `Table` (`table_from_reading`), and count or advise on that table.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from scorer import Card
from scorer.cards import AnyCard, labels
from scorer.combinations import number_in_words
from scorer.rules import STANDARD
from vision import Reading, SeenCard
from vision.coroutines import run_sync
from vision.table.hands import HandChoices, find_hands, find_starter
from webapp.counting.advice import Advice, AdviceOptions, advise
from webapp.counting.count import Count, CountOptions, count_table
from webapp.counting.doubts import Question
from webapp.counting.table import Table
from webapp.errors import CardsInPhotoError

if TYPE_CHECKING:
    from vision import CardReader
    from vision.image.photo import Photo

# What a player is told about each of a reading's `problems`.
PROBLEM_TEXT = {
    "dark": "The photo is too dark: more light will help.",
    "blurred": "The photo is blurred: hold the phone still.",
    "distant": "The cards are far away: move closer.",
    "repeated": "One card seems to be there twice: check the cards.",
    "unread": "There seem to be cards that cannot be read: show their corners, or enter them.",
}

# A function that reads one photo, given how many cards to expect and one that need not be in view.
ReadCards = Callable[[int | None, Card | None], Awaitable[Reading]]


@dataclass(frozen=True)
class ExpectedCards:
    """What a photo should hold, which helps the reader to tell a faint card from no card."""

    sizes: tuple[int, ...] = ()  # How many cards there may be, the likeliest first.
    known: Card | None = None  # A starter that is one of them, even if it is out of view.
    with_starter: bool = True  # False for the cards dealt, among which there is no starter.

    async def read(self, read_cards: ReadCards) -> Reading:
        """Read a photo, expecting the likeliest number of cards.

        If it holds another allowed number, it is read again as that many, so that the reading
        is not marked unsure for lack of a card.
        """
        likeliest, *other_sizes = self.sizes or (None,)
        reading = await read_cards(likeliest, self.known)
        if len(reading.cards) in other_sizes:
            return await read_cards(len(reading.cards), self.known)
        return reading

    def read_with(self, reader: "CardReader", photo: "Photo") -> Reading:
        """Read a photo with a computer's reader, which needs no event loop."""

        async def read_cards(expect: int | None, known: Card | None) -> Reading:
            return reader.read(photo, expect=expect, known=known)

        return run_sync(self.read(read_cards))

    def find_hands(self, reading: Reading) -> HandChoices:
        """Return the hands that may be meant, if the reading has more cards than were expected."""
        cards = {seen.card for seen in reading.cards}
        if self.known:
            cards.add(self.known)
        if len(cards) <= max(self.sizes):
            return HandChoices()
        for size in self.sizes:
            held = size - 1 if self.with_starter else size
            hands = find_hands(reading, held, with_starter=self.with_starter, cut=self.known)
            if hands.choices:
                return hands
        return HandChoices()


def expected_in_count(sizes: tuple[int, ...], starter: AnyCard | None = None) -> ExpectedCards:
    """Return what a photo of a hand or crib should hold. A starter's rank alone is no help."""
    return ExpectedCards(sizes, starter if isinstance(starter, Card) else None)


def expected_in_advice(sizes: tuple[int, ...]) -> ExpectedCards:
    """Return what a photo of the cards dealt should hold."""
    return ExpectedCards(sizes, with_starter=False)


def _could_be(seen: SeenCard, card: AnyCard | None) -> bool:
    """Tell whether the reader thought it plausible that what it saw was this card."""
    return card in (seen.card, *seen.rivals) or (seen.faint and card in seen.runners_up)


def _with_named_starter(table: Table, starter: Card, size: int) -> Table:
    """Mark a named starter on the table, and settle the doubt about a card that must be it."""
    must_be_in_view = len(table.cards) >= size
    if starter in table.cards:
        place = table.cards.index(starter)
        if table.is_rank_hidden(place) and not must_be_in_view:  # The match is only a guess.
            table = table.with_card(starter)
        else:
            table = table.with_confirmed_card(place, starter)
    elif must_be_in_view:
        candidates = [seen.card for seen in table.seen if _could_be(seen, starter)]
        if len(candidates) == 1:
            table = table.with_confirmed_card(table.cards.index(candidates[0]), starter)
    return table.with_starter(starter)


def _with_starter_of_rank(table: Table, starter: AnyCard, size: int) -> Table:
    """Mark a starter that was named by its rank alone."""
    places = [place for place, card in enumerate(table.cards) if card.rank == starter.rank]
    if not places or len(table.cards) < size:
        return table.with_starter(starter)
    if table.starter in places:
        return table
    if len(places) == 1:
        return replace(table, starter=places[0])
    # Several cards have that rank. One goes last, where it stands in until the players choose.
    others = table.without(places[-1]).cards
    return replace(table, cards=(*others, table.cards[places[-1]]), starter=None)


def _starter_by_layout(reading: Reading, size: int) -> Card | None:
    """Return the card that lies apart as a starter does, if there is one."""
    # The reader looks for a starter only among five cards, which other games need not have.
    is_other_game = size != STANDARD.hand_size + 1
    if is_other_game and len(reading.cards) == size and (apart := find_starter(reading.cards)):
        return apart.card
    return reading.starter


def table_from_reading(reading: Reading, starter: AnyCard | None = None, size: int = 0) -> Table:
    """Lay out the cards read, with the starter that was named or else the one that lies apart.

    `size` is the number of cards in the count. With fewer in view, a named starter that is not
    plainly among them is one more card.
    """
    table = Table(
        cards=tuple(seen.card for seen in reading.cards),
        extras=tuple(seen.card for seen in reading.maybe if not _could_be(seen, starter)),
        seen=reading.cards,
    )
    if apart := _starter_by_layout(reading, size):
        table = table.with_starter(apart)
    if starter is None:
        return table
    if isinstance(starter, Card):
        return _with_named_starter(table, starter, size)
    return _with_starter_of_rank(table, starter, size)


def describe_photo(reading: Reading, need: str) -> str:
    """Say what a photo shows and what is wrong with it. `need` ends the first sentence."""
    cards = [seen.card for seen in reading.cards]
    if cards:
        noun = "card" if len(cards) == 1 else "cards"
        contents = f"{len(cards)} {noun} ({labels(cards)})"
    else:
        contents = "no cards"
    problems = [PROBLEM_TEXT[problem] for problem in reading.problems]
    return " ".join([f"The photo shows {contents}{need}", *problems])


def count_reading(reading: Reading, starter: AnyCard | None, options: CountOptions) -> Count:
    """Count the cards read, or raise CardsInPhotoError if there are too few or too many."""
    is_complete = starter is None and len(reading.cards) in options.sizes
    size = len(reading.cards) if is_complete else max(options.sizes)
    table = table_from_reading(reading, starter, size)
    if len(table.cards) in options.sizes:
        return replace(count_table(table, options), reading=reading)
    if starter:
        need = f"{options.held_in_words} besides the starter {starter.label}. Check the starter"
    elif len(table.cards) + 1 in options.sizes:
        need = f"{options.sizes_in_words}. Name the starter"
    else:
        need = f"{options.sizes_in_words}. Show a corner of each, and no other cards"
    message = describe_photo(reading, f", and a count needs {need}, or type the cards.")
    raise CardsInPhotoError(message, reading)


def advise_reading(reading: Reading, wanted: AdviceOptions) -> Advice:
    """Advise on the cards read, or raise CardsInPhotoError if they are not a whole deal."""
    sizes = wanted.rules.dealt_sizes[:1] if wanted.score else wanted.rules.dealt_sizes
    if len(reading.cards) not in sizes:
        dealt = " or ".join(map(number_in_words, sizes))
        need = f", and advice needs the {dealt} dealt. Type them instead."
        raise CardsInPhotoError(describe_photo(reading, need), reading)
    advice = advise(table_from_reading(reading), wanted)
    questions = advice.questions
    if len(reading.cards) < max(sizes):
        found = number_in_words(len(reading.cards))
        text = f"The photo shows {found} cards, as for three or four players. Is one hidden?"
        questions = [Question("hidden", text, ("yes", "no")), *questions]
    return replace(advice, questions=questions, reading=reading)
