"""This module gives discard advice in the form that the commands, routes and page share."""

from dataclasses import dataclass

from scorer import Discard, rank_discards
from scorer.rules import STANDARD, Rules
from scorer.strategy.discard import (
    ASSUMPTION,
    NOT_SKILLED,
    RANKS_ALONE_ASSUMPTION,
    SCORE_ASSUMPTION,
    SKILLED_ASSUMPTION,
    score_note,
)
from vision import Reading
from webapp.counting.doubts import Question, all_card_questions
from webapp.counting.table import Table


@dataclass(frozen=True)
class AdviceOptions:
    """These say what advice is wanted for. `rank_discards` explains them."""

    dealer: bool
    rules: Rules = STANDARD
    skilled: bool = False
    score: tuple[int, int] | None = None


@dataclass(frozen=True)
class Advice:
    """Every discard from the cards dealt, best first, and what that ranking rests on."""

    options: list[Discard]
    dealer: bool  # The crib is our side's.
    questions: list[Question]  # While there is one, the advice is provisional.
    assumption: str  # A few sentences on what the figures assume and leave out.
    reading: Reading | None = None  # None for typed cards.

    @property
    def note(self) -> str:
        """Return a sentence if the score changes the best discard, or else ""."""
        return score_note(self.options)

    def to_json(self) -> dict[str, object]:
        """Return the object that docs/reference.md describes under "Advice"."""
        return {
            "options": [option.to_json() for option in self.options],
            "dealer": self.dealer,
            "assumption": self.assumption,
            "note": self.note,
            "questions": [question.to_json() for question in self.questions],
            "reading": self.reading.to_json() if self.reading else None,
        }


def advise(table: Table, wanted: AdviceOptions) -> Advice:
    """Rank the discards from a table's cards.

    Every doubtful card is asked about, since even a suit changes the averages.
    """
    options = rank_discards(
        table.cards,
        dealer=wanted.dealer,
        game=wanted.rules.game,
        skilled=wanted.skilled,
        score=wanted.score,
    )
    if wanted.score:
        assumption = SCORE_ASSUMPTION
    elif options[0].play is not None:
        assumption = SKILLED_ASSUMPTION
    elif wanted.skilled:  # It was asked for, but this game has no such advice.
        assumption = f"{NOT_SKILLED} {ASSUMPTION}"
    else:
        assumption = ASSUMPTION
    if any(card.suit is None for card in table.cards):
        assumption += f" {RANKS_ALONE_ASSUMPTION}"
    return Advice(options, wanted.dealer, all_card_questions(table), assumption)
