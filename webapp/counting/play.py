"""This module scores the last card of the play, from cards that may have come from a photo."""

from dataclasses import dataclass

from scorer import Peg, Verdict, score_play
from scorer.combinations import MIN_RUN_LENGTH
from scorer.muggins import Claim
from webapp.counting.doubts import Question, all_card_questions
from webapp.counting.table import Table

_ORDER_QUESTION = Question(
    "order", "Were they laid in this order, from left to right?", (), hint="Tap a card to move it."
)


@dataclass(frozen=True)
class PlayCount:
    """What the last card laid scores, with the verdict on any claim and the open questions."""

    peg: Peg
    verdict: Verdict | None
    questions: list[Question]


def _doubts_only_suit(table: Table, place: int | None) -> bool:
    seen = None if place is None else table.seen_at(place)
    if seen is None or seen.faint or seen.rank_hidden:
        return False
    return all(rival.rank == seen.card.rank for rival in seen.rivals)


def count_play(table: Table, go: bool, claim: Claim, knows_order: bool) -> PlayCount:
    """Score the last of a table's cards, or raise PlayError if they pass 31."""
    questions = [q for q in all_card_questions(table) if not _doubts_only_suit(table, q.place)]
    if not knows_order and len(table.cards) >= MIN_RUN_LENGTH:  # Two score the same either way.
        questions.append(_ORDER_QUESTION)
    peg = score_play(table.cards, last=go)
    return PlayCount(peg, claim.judge(peg.total), questions)
