"""Discard advice as the commands, the routes and the page all give it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from scorer import Discard, rank_discards
from scorer.cards import cards_with_suits
from scorer.discard import ASSUMPTION, NOT_SKILLED, SKILLED_ASSUMPTION
from scorer.rules import STANDARD, Rules
from webapp.counting.doubts import Question, all_card_questions
from webapp.counting.table import Table

if TYPE_CHECKING:
    from vision import Reading


@dataclass(frozen=True)
class Advice:
    options: list[Discard]
    dealer: bool
    questions: list[Question]
    assumption: str
    reading: "Reading | None" = None

    def to_json(self) -> dict[str, object]:
        return {
            "options": [option.to_json() for option in self.options],
            "dealer": self.dealer,
            "assumption": self.assumption,
            "questions": [question.to_json() for question in self.questions],
            "reading": self.reading and self.reading.to_json(),
        }


def advise(table: Table, dealer: bool, rules: Rules = STANDARD, skilled: bool = False) -> Advice:
    """Every doubt is asked about, since even a suit changes the means."""
    options = rank_discards(
        cards_with_suits(table.cards), dealer=dealer, game=rules.game, skilled=skilled
    )
    assumption = f"{NOT_SKILLED} {ASSUMPTION}" if skilled else ASSUMPTION
    assumption = assumption if options[0].play is None else SKILLED_ASSUMPTION
    return Advice(options, dealer, all_card_questions(table), assumption)
