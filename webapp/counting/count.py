"""A count as the commands, the routes and the page all give it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from scorer import Peg, Show, Verdict, count_show
from scorer.cards import AnyCard, codes, could_be_one, wrong_number
from scorer.muggins import NO_CLAIM, Claim
from scorer.rules import USUAL
from scorer.suits import Suits
from webapp.counting.doubts import Question, find_questions
from webapp.counting.table import Table

if TYPE_CHECKING:
    from vision import Reading


@dataclass(frozen=True)
class Choices:
    """What the player said about the cards. None is "not said"."""

    crib: bool | None = None
    suits: Suits | None = None
    claim: Claim = NO_CLAIM


@dataclass(frozen=True)
class Count:
    show: Show
    verdict: Verdict | None
    questions: list[Question]
    reading: "Reading | None" = None

    def to_json(self) -> dict[str, object]:
        return {
            "hand": codes(self.show.hand),
            "starter": str(self.show.starter),
            "crib": self.show.crib,
            "total": self.show.total,
            "combinations": [combination.to_json() for combination in self.show.combinations],
            "call": self.show.call,
            "notes": self.show.notes,
            "muggins": self.verdict and self.verdict.to_json(),
            "questions": [question.to_json() for question in self.questions],
            "reading": self.reading and self.reading.to_json(),
        }


def count_table(table: Table, choices: Choices) -> Count:
    """Where the starter is not settled, the last card stands in for it."""
    hand = table.cards
    starter = hand.pop(-1 if table.starter is None else table.starter)
    show = count_show(hand, starter, crib=bool(choices.crib), suits=choices.suits)
    questions = find_questions(table, show, choices.crib, choices.suits)
    return Count(show, choices.claim.judged(show.total), questions)


def typed_table(cards: Sequence[AnyCard], starter: AnyCard | None) -> Table:
    """Five cards, the last being the starter unless another is named, or four and the starter."""
    hand = list(cards)
    if starter is None:
        if len(cards) != USUAL.show_size:
            raise wrong_number("A count needs five cards, the last being the starter", cards)
        return Table.of(hand[:-1], hand[-1])
    alike = [card for card in dict.fromkeys(hand) if could_be_one(card, starter)]
    if len(hand) == USUAL.show_size and (starter in hand or len(alike) == 1):
        same = starter if starter in hand else alike[0]
        hand.remove(same)
        starter = same if starter.suit is None else starter
    if len(hand) != USUAL.hand_size:
        raise wrong_number(f"A count needs four cards besides the starter {starter}", cards)
    return Table.of(hand, starter)


def peg_json(peg: Peg, claim: Claim) -> dict[str, object]:
    verdict = claim.judged(peg.total)
    return {
        "count": peg.count,
        "total": peg.total,
        "combinations": [combination.to_json() for combination in peg.combinations],
        "muggins": verdict and verdict.to_json(),
    }
