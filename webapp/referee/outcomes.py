"""The referee's two kinds of answer: a ruling, or a question whose every choice is a ruling."""

from dataclasses import dataclass, replace

from scorer.events import Event
from webapp.counting.doubts import Question, QuestionTopic
from webapp.counting.table import MAX_RIVALS
from webapp.referee.memory import Memory, NewCard


@dataclass(frozen=True)
class Ruling:
    """The events to add to the game, if any, and what to remember from then on."""

    memory: Memory
    events: tuple[Event, ...] = ()


@dataclass(frozen=True)
class Choices:
    """A question for the players, with a ruling for each option. The likeliest is first."""

    question: Question
    rulings: tuple[Ruling, ...]


def ask(about: QuestionTopic, text: str, rulings: dict[str, Ruling]) -> Choices:
    return Choices(Question(about, text, tuple(rulings)), tuple(rulings.values()))


def leaving_out(memory: Memory, *cards: NewCard) -> dict[str, Ruling]:
    """Make the option that drops cards, which lets the players tap the right ones in."""
    return {"Leave it out" if len(cards) == 1 else "Leave them out": Ruling(memory.without(*cards))}


def ask_which_card(memory: Memory, card: NewCard) -> Choices:
    tracked = card.tracked
    if len(tracked.rivals) > MAX_RIVALS:
        text = "A card cannot be read. Show its corner, or leave it out and tap it in."
        return ask("card", text, leaving_out(memory, card))
    names = {
        name.label: Ruling(memory.with_changed(card, replace(tracked, card=name, rivals=())))
        for name in (tracked.card, *tracked.rivals)
    }
    return ask("card", "A card is unclear. Which is it?", names | leaving_out(memory, card))
