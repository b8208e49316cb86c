"""This module gives discard advice in the form that the commands, routes and page share."""

from dataclasses import dataclass

from scorer import Discard, rank_discards
from scorer.cards import cards_with_suits
from scorer.discard import ASSUMPTION, NOT_SKILLED, SKILLED_ASSUMPTION
from scorer.rules import STANDARD, Rules
from vision import Reading
from webapp.counting.doubts import Question, all_card_questions
from webapp.counting.table import Table


@dataclass(frozen=True)
class Advice:
    """Every discard from the cards dealt, best first, and what that ranking rests on."""

    options: list[Discard]
    dealer: bool  # The crib is our side's.
    questions: list[Question]  # While there is one, the advice is provisional.
    assumption: str  # A few sentences on what the figures assume and leave out.
    reading: Reading | None = None  # None for typed cards.

    def to_json(self) -> dict[str, object]:
        """Return the object that docs/reference.md describes under "Advice"."""
        return {
            "options": [option.to_json() for option in self.options],
            "dealer": self.dealer,
            "assumption": self.assumption,
            "questions": [question.to_json() for question in self.questions],
            "reading": self.reading.to_json() if self.reading else None,
        }


def advise(table: Table, dealer: bool, rules: Rules = STANDARD, skilled: bool = False) -> Advice:
    """Rank the discards from a table's cards. `skilled` assumes an opponent who plays well.

    Every doubtful card is asked about, since even a suit changes the averages.
    """
    options = rank_discards(
        cards_with_suits(table.cards), dealer=dealer, game=rules.game, skilled=skilled
    )
    if options[0].play is not None:
        assumption = SKILLED_ASSUMPTION
    elif skilled:  # It was asked for, but this game has no such advice.
        assumption = f"{NOT_SKILLED} {ASSUMPTION}"
    else:
        assumption = ASSUMPTION
    return Advice(options, dealer, all_card_questions(table), assumption)
