"""Which doubts could change the total, and how to ask about them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Literal

from scorer import Card, count_show
from scorer.cards import codes

MOST_RIVALS = 3  # a card with more than these could be anything


@dataclass(frozen=True)
class Slot:
    """A card in a count, with what else it might be. A typed card has no doubts and no box."""

    card: Card
    runners_up: tuple[Card, ...] = ()
    rivals: tuple[Card, ...] = ()
    faint: bool = False
    box: tuple[int, ...] = ()

    @property
    def doubtful(self) -> bool:
        return self.faint or bool(self.rivals)


@dataclass(frozen=True)
class Question:
    """`card` is the one asked about. With `extra` it is not among those counted."""

    about: Literal["starter", "card", "crib"]
    text: str
    options: tuple[str, ...]
    card: Card | None = None
    extra: bool = False

    def to_json(self) -> dict[str, object]:
        return {
            "about": self.about,
            "text": self.text,
            "options": list(self.options),
            "card": self.card and str(self.card),
        }


def card_question(slot: Slot) -> Question:
    if slot.faint:
        others = slot.rivals or slot.runners_up
        text = f"One card is hard to make out. Is it {slot.card.label}?"
    else:
        others = slot.rivals
        text = f"One card is unclear. Is it {slot.card.label} or {others[0].label}?"
    return Question("card", text, tuple(codes((slot.card, *others[:MOST_RIVALS]))), slot.card)


def extra_question(extra: Card, cards: Sequence[Card]) -> Question:
    text = f"The photo may hold another card, perhaps {extra.label}. Are these the right cards?"
    return Question("card", text, tuple(codes((*cards, extra))), extra, extra=True)


def find_questions(
    slots: Sequence[Slot], starter: Card | None, crib: bool | None, extras: Sequence[Card] = ()
) -> list[Question]:
    """For five cards. Doubts are weighed together, as two may matter where neither does alone."""
    cards = [slot.card for slot in slots]
    choices: list[Sequence[Card | int]] = [(s.card, *s.rivals[:MOST_RIVALS]) for s in slots]
    choices.append(range(len(cards)) if starter is None else [cards.index(starter)])
    choices.append((False, True) if crib is None else [crib])

    @cache
    def total(*chosen: Card | int) -> int | None:
        five = [card for card in chosen if isinstance(card, Card)]
        turned, in_crib = (n for n in chosen if isinstance(n, int))
        if len(set(five)) < len(five):
            return None
        hand = five[:turned] + five[turned + 1 :]
        return count_show(hand, five[turned], crib=bool(in_crib)).total

    def matters(n: int) -> bool:
        return len(choices[n]) > 1 and any(
            len({total(*rest[:n], one, *rest[n:]) for one in choices[n]} - {None}) > 1
            for rest in product(*choices[:n], *choices[n + 1 :])
        )

    questions = [
        card_question(slot)
        for n, slot in enumerate(slots)
        if slot.faint or len(slot.rivals) > MOST_RIVALS or matters(n)
    ]
    questions += [extra_question(extra, cards) for extra in extras[:1]]
    if matters(len(cards)):
        text = "Which card is the starter? It changes the total."
        questions.append(Question("starter", text, tuple(codes(cards))))
    if matters(len(cards) + 1):
        text = "Hand or crib? Four cards of one suit are a flush in a hand, but not in the crib."
        questions.append(Question("crib", text, ("hand", "crib")))
    return questions
