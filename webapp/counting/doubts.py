"""Which doubts could change the total, and how to ask about them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Any, Literal

from scorer import Show, count_show
from scorer.cards import AnyCard, codes
from scorer.combinations import number_in_words
from scorer.errors import RepeatedCardError
from scorer.suits import Suits, possible_suits
from webapp.counting.table import MAX_RIVALS, Table

# The first four are asked about a count. The rest are for the page that keeps a game.
QuestionTopic = Literal[
    "starter", "card", "suits", "crib", "caller", "other-cards", "heels", "winner"
]


@dataclass(frozen=True)
class Question:
    """`card` is the one asked about, at `place` on the table, or with None not among its cards."""

    about: QuestionTopic
    text: str
    options: tuple[str, ...]
    card: AnyCard | None = None
    place: int | None = None

    def to_json(self) -> dict[str, object]:
        return {
            "about": self.about,
            "text": self.text,
            "options": list(self.options),
            "card": self.card and str(self.card),
        }


def _card_question(table: Table, place: int) -> Question:
    seen = table.seen_at(place)
    assert seen is not None
    card, others = seen.card, (seen.rivals or seen.runners_up)[:MAX_RIVALS]
    if table.is_rank_hidden(place):
        others = table.candidates_for_hidden(place)[1:]
        one_suit = all(other.suit == card.suit for other in others)
        noun = card.suit.name.lower().removesuffix("s") if one_suit else "card"
        text = f"The rank of one {noun} cannot be read. Which is it?"
    elif seen.faint:
        text = f"One card is hard to make out. Is it {card.label}?"
    else:
        text = f"One card is unclear. Is it {card.label} or {others[0].label}?"
    return Question("card", text, tuple(codes((card, *others))), card, place)


def _extra_questions(table: Table) -> list[Question]:
    return [
        Question(
            "card",
            f"The photo may hold another card, perhaps {extra.label}. Are these the right cards?",
            tuple(codes((*table.cards, extra))),
            extra,
        )
        for extra in table.extras[:1]
    ]


def all_card_questions(table: Table) -> list[Question]:
    doubts = [_card_question(table, n) for n in range(len(table.cards)) if table.is_doubtful(n)]
    return doubts + _extra_questions(table)


def suits_question(show: Show) -> Question:
    asked = dict.fromkeys("his nobs" if c == Suits.NOBS else "a flush" for c in show.open_suits[1:])
    text = f"Do the suits make {' or '.join(asked)}?"
    if show.open_suits[0] == Suits.FLUSH:
        text = "Is the starter of the same suit as the rest?"
    return Question("suits", text, tuple(show.open_suits))


def _totals(
    cards: Sequence[AnyCard], turned: int, crib: bool, suits: Suits | None, game: str
) -> set[int]:
    """Every total that these cards could have: none if one pack cannot hold them."""
    hand, starter = (*cards[:turned], *cards[turned + 1 :]), cards[turned]
    cases = possible_suits(hand, starter)
    try:
        shows = [count_show(hand, starter, crib=crib, suits=case, game=game) for case in cases]
    except RepeatedCardError:
        return set()
    return {shows[cases.index(suits)].total} if suits in cases else {show.total for show in shows}


def find_questions(
    table: Table, show: Show, crib: bool | None, suits: Suits | None = None
) -> list[Question]:
    """For the count in `show`. Doubts are weighed together: two may matter where neither does."""
    size = len(table.cards)
    seen_cards = [table.seen_at(place) for place in range(size)]
    choices: list[Sequence[Any]] = [
        (card, *seen.rivals[:MAX_RIVALS]) if seen else (card,)
        for card, seen in zip(table.cards, seen_cards, strict=True)
    ]
    choices.append(range(size) if table.starter is None else [table.starter])
    choices.append((False, True) if crib is None else [crib])

    @cache
    def totals(*chosen: Any) -> frozenset[int]:
        return frozenset(_totals(chosen[:size], chosen[-2], chosen[-1], suits, show.game))

    def matters(n: int) -> bool:
        return len(choices[n]) > 1 and any(
            len({totals(*rest[:n], one, *rest[n:]) for one in choices[n]} - {frozenset()}) > 1
            for rest in product(*choices[:n], *choices[n + 1 :])
        )

    questions = [
        _card_question(table, n)
        for n, seen in enumerate(seen_cards)
        if seen and (seen.faint or seen.rank_hidden or len(seen.rivals) > MAX_RIVALS or matters(n))
    ]
    questions += _extra_questions(table)
    if matters(size) or (show.open_suits and table.starter is None):
        text = "Which card is the starter? It changes the total."
        questions.append(Question("starter", text, tuple(codes(table.cards))))
    if show.open_suits:  # and until they are known, there is no flush to ask hand or crib about
        questions.append(suits_question(show))
    elif matters(size + 1):
        held = number_in_words(len(show.hand)).capitalize()
        text = f"Hand or crib? {held} cards of one suit are a flush in a hand, but not in the crib."
        questions.append(Question("crib", text, ("hand", "crib")))
    return questions
