"""This module decides which doubts could change a total, and words the questions about them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, Literal

from scorer import Show, count_show
from scorer.cards import AnyCard, codes
from scorer.combinations import number_in_words
from scorer.errors import RepeatedCardError
from scorer.suits import Suits, possible_suits
from vision import SeenCard
from webapp.counting.table import MAX_RIVALS, Table

# The first four are asked about a count, and the fifth about a photo of the cards dealt. The rest
# arise on the page, the last three with a camera.
QuestionTopic = Literal[
    "starter", "card", "suits", "crib", "hidden", "dealer", "caller", "other-cards", "heels",
    "winner", "player", "order", "deal",
]  # fmt: skip


@dataclass(frozen=True)
class Question:
    """Something that the players must settle before a result is firm."""

    about: QuestionTopic
    text: str
    options: tuple[str, ...]
    card: AnyCard | None = None  # The card asked about, if the question is about one.
    place: int | None = None  # Its position on the table, or None if it is not listed there.
    hint: str = ""  # The page shows this under the question.

    def to_json(self) -> dict[str, object]:
        """Return one entry of the `questions` that docs/reference.md describes."""
        return {
            "about": self.about,
            "text": self.text,
            "options": list(self.options),
            "card": str(self.card) if self.card else None,
        }


def _seen_by_place(table: Table) -> Iterator[tuple[int, SeenCard]]:
    """Yield the place of each card that was not typed, with what the reader saw of it."""
    for place in range(len(table.cards)):
        if seen := table.seen_at(place):
            yield place, seen


def _card_question(table: Table, place: int, seen: SeenCard) -> Question:
    """Ask what the doubtful card at a place is. The first option is the reader's best guess."""
    card = seen.card
    if table.is_rank_hidden(place):
        candidates = table.candidates_for_hidden(place)
        one_suit = all(candidate.suit == card.suit for candidate in candidates)
        noun = card.suit.name.lower().removesuffix("s") if one_suit else "card"
        text = f"The rank of one {noun} cannot be read. Which is it?"
        return Question("card", text, tuple(codes(candidates)), card, place)
    others = (seen.rivals or seen.runners_up)[:MAX_RIVALS]
    if seen.faint:
        text = f"One card is hard to make out. Is it {card.label}?"
    else:
        text = f"One card is unclear. Is it {card.label} or {others[0].label}?"
    return Question("card", text, tuple(codes((card, *others))), card, place)


def _extra_card_questions(table: Table) -> list[Question]:
    """Ask about the likeliest thing that the reader saw too weakly to list, if there is one."""
    if not table.extras:
        return []
    extra = table.extras[0]
    text = f"The photo may hold another card, perhaps {extra.label}. Are these the right cards?"
    return [Question("card", text, tuple(codes((*table.cards, extra))), extra)]


def all_card_questions(table: Table) -> list[Question]:
    """Ask about every doubtful card, whether or not it could change a total."""
    questions = [
        _card_question(table, place, seen) for place, seen in _seen_by_place(table) if seen.doubtful
    ]
    return questions + _extra_card_questions(table)


def suits_question(show: Show) -> Question:
    """Ask what the suits make, for a count of ranks alone whose total depends on them."""
    plainest, *better_cases = show.open_suits
    if plainest == Suits.FLUSH:
        text = "Is the starter of the same suit as the rest?"
    elif plainest == Suits.NOBS:
        text = "Is it only his nobs, or a flush too?"
    else:
        scores = ("his nobs" if case == Suits.NOBS else "a flush" for case in better_cases)
        text = f"Do the suits make {' or '.join(dict.fromkeys(scores))}?"
    hint = "His nobs is a jack of the starter’s suit." if Suits.NOBS in better_cases else ""
    return Question("suits", text, tuple(show.open_suits), hint=hint)


class _Scenarios:
    """Every way in which a table's doubts could be settled, and the totals that each gives.

    A scenario chooses one value for each variable. The variables are each card in turn, then
    the starter's place, and last whether this is the crib.
    """

    def __init__(self, table: Table, crib: bool | None, suits: Suits | None, game: str) -> None:
        self._suits = suits
        self._game = game
        self._totals: dict[tuple[Any, ...], frozenset[int]] = {}
        self._values: list[Sequence[Any]] = [(card,) for card in table.cards]
        for place, seen in _seen_by_place(table):
            self._values[place] = (seen.card, *seen.rivals[:MAX_RIVALS])
        self._values.append(range(len(table.cards)) if table.starter is None else [table.starter])
        self._values.append((False, True) if crib is None else [crib])

    def card_matters(self, place: int) -> bool:
        return self._matters(place)

    def starter_matters(self) -> bool:
        return self._matters(len(self._values) - 2)

    def crib_matters(self) -> bool:
        return self._matters(len(self._values) - 1)

    def _matters(self, variable: int) -> bool:
        """Tell whether two scenarios that differ in this variable alone give different totals."""
        values = self._values[variable]
        if len(values) == 1:
            return False
        for others in product(*self._values[:variable], *self._values[variable + 1 :]):
            scenarios = [(*others[:variable], value, *others[variable:]) for value in values]
            outcomes = {totals for totals in map(self._cached_totals, scenarios) if totals}
            if len(outcomes) > 1:
                return True
        return False

    def _cached_totals(self, scenario: tuple[Any, ...]) -> frozenset[int]:
        if scenario not in self._totals:
            *cards, starter_place, crib = scenario
            self._totals[scenario] = self._possible_totals(cards, starter_place, crib)
        return self._totals[scenario]

    def _possible_totals(
        self, cards: list[AnyCard], starter_place: int, crib: bool
    ) -> frozenset[int]:
        """Return every total that these cards could have, or none if one pack cannot hold them."""
        hand = (*cards[:starter_place], *cards[starter_place + 1 :])
        starter = cards[starter_place]
        cases = possible_suits(hand, starter)
        if self._suits is not None and self._suits in cases:
            cases = (self._suits,)
        try:
            return frozenset(
                count_show(hand, starter, crib=crib, suits=case, game=self._game).total
                for case in cases
            )
        except RepeatedCardError:
            return frozenset()


def find_questions(
    table: Table, show: Show, crib: bool | None, suits: Suits | None = None
) -> list[Question]:
    """Return the questions whose answers could change `show`, which is the table's count.

    `crib` and `suits` are None where the player has not said. Doubts are weighed together,
    because two of them may change the total where neither does alone.
    """
    scenarios = _Scenarios(table, crib, suits, show.game)
    questions = []
    for place, seen in _seen_by_place(table):
        could_be_anything = seen.faint or seen.rank_hidden or len(seen.rivals) > MAX_RIVALS
        if could_be_anything or scenarios.card_matters(place):
            questions.append(_card_question(table, place, seen))
    questions += _extra_card_questions(table)
    if scenarios.starter_matters() or (show.open_suits and table.starter is None):
        text = "Which card is the starter? It changes the total."
        questions.append(Question("starter", text, tuple(codes(table.cards))))
    # Until the suits are known, there is no flush to ask "hand or crib?" about.
    if show.open_suits:
        questions.append(suits_question(show))
    elif scenarios.crib_matters():
        held = number_in_words(len(show.hand)).capitalize()
        text = f"Hand or crib? {held} cards of one suit are a flush in a hand, but not in the crib."
        questions.append(Question("crib", text, ("hand", "crib")))
    return questions
