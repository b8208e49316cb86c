"""This module gives discard advice in the form that the commands, routes and page share."""

from dataclasses import dataclass
from decimal import Decimal
from math import floor
from typing import NamedTuple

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


class RoundedParts(NamedTuple):
    """These are a discard's figures as they are shown. The parts add up exactly to `total`."""

    hand: Decimal
    crib: Decimal  # This is negative where the crib is the opponent's.
    play: Decimal | None  # This is None where the advice leaves out the play.
    total: Decimal


def rounded_parts(option: Discard, dealer: bool, digits: int) -> RoundedParts:
    """Round a discard's figures to so many decimal places. `dealer` says that the crib is ours.

    The total is rounded to the nearest. Parts that were each rounded so could miss it, so they
    are rounded down, and those that lost the most are rounded up until they reach it.
    """
    scale = 10**digits
    crib = option.crib if dealer else -option.crib
    exact = [part * scale for part in (option.hand, crib, option.play or 0.0)]
    rounded = [floor(part) for part in exact]
    total = round(option.net * scale)
    most_lost_first = sorted(range(len(exact)), key=lambda part: rounded[part] - exact[part])
    for part in most_lost_first[: total - sum(rounded)]:
        rounded[part] += 1
    hand_shown, crib_shown, play_shown = (Decimal(part).scaleb(-digits) for part in rounded)
    return RoundedParts(
        hand=hand_shown,
        crib=crib_shown,
        play=None if option.play is None else play_shown,
        total=Decimal(total).scaleb(-digits),
    )
