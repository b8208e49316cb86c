"""Discard advice as the commands, the routes and the page all give it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from scorer import Card, Discard, rank_discards
from scorer.discard import ASSUMPTION
from webapp.doubts import Question, Slot, card_question, extra_question

if TYPE_CHECKING:
    from vision import Reading


@dataclass(frozen=True)
class Advice:
    options: list[Discard]
    dealer: bool
    questions: list[Question]
    reading: "Reading | None" = None

    def to_json(self) -> dict[str, object]:
        return {
            "options": [option.to_json() for option in self.options],
            "dealer": self.dealer,
            "assumption": ASSUMPTION,
            "questions": [question.to_json() for question in self.questions],
            "reading": self.reading and self.reading.to_json(),
        }


def dealt_questions(slots: Sequence[Slot], extras: Sequence[Card]) -> list[Question]:
    """Every doubt is asked, since even a suit changes the means."""
    questions = [card_question(slot) for slot in slots if slot.doubtful]
    return questions + [extra_question(extra, [s.card for s in slots]) for extra in extras[:1]]


def advise(slots: Sequence[Slot], dealer: bool, extras: Sequence[Card] = ()) -> Advice:
    options = rank_discards([slot.card for slot in slots], dealer=dealer)
    return Advice(options, dealer, dealt_questions(slots, extras))
