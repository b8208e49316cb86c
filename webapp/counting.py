"""A count as the commands, the routes and the page all give it. This loads no vision code."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from scorer import Card, Peg, Show, Verdict, count_show, judge_claim
from scorer.cards import codes, require_distinct, wrong_number
from scorer.show import HAND_SIZE, SHOW_SIZE
from webapp.doubts import Question, Slot, find_questions

if TYPE_CHECKING:
    from vision import Reading


@dataclass(frozen=True)
class Claim:
    """What a player pegged, if anything. `literal` takes 19 as 19 and not as nothing."""

    points: int | None = None
    muggins: bool = True
    literal: bool = False

    def judged(self, true: int) -> Verdict | None:
        if self.points is None:
            return None
        return judge_claim(self.points, true, muggins=self.muggins, literal=self.literal)


@dataclass(frozen=True)
class Choices:
    """What the player said about the cards. None is "not said"."""

    starter: Card | None = None
    crib: bool | None = None
    claim: Claim = Claim()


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


def count_slots(slots: Sequence[Slot], choices: Choices, extras: Sequence[Card] = ()) -> Count:
    """Count five cards. Where the starter is not known, the last stands in for it."""
    starter = choices.starter or slots[-1].card
    hand = [slot.card for slot in slots if slot.card != starter]
    show = count_show(hand, starter, crib=bool(choices.crib))
    questions = find_questions(slots, choices.starter, choices.crib, extras)
    return Count(show, choices.claim.judged(show.total), questions)


def count_typed(cards: Sequence[Card], choices: Choices) -> Count:
    """Five cards, the last being the starter unless another is named, or four and the starter."""
    if choices.starter is None:
        if len(cards) != SHOW_SIZE:
            raise wrong_number("A count needs five cards, the last being the starter", cards)
        hand, starter = list(cards[:-1]), cards[-1]
    else:
        hand, starter = list(cards), choices.starter
        if len(hand) == SHOW_SIZE and starter in hand:
            hand.remove(starter)
        if len(hand) != HAND_SIZE:
            raise wrong_number(f"A count needs four cards besides the starter {starter}", cards)
    five = [*hand, starter]
    require_distinct(five)
    return count_slots([Slot(card) for card in five], replace(choices, starter=starter))


def peg_json(peg: Peg, claim: Claim) -> dict[str, object]:
    verdict = claim.judged(peg.total)
    return {
        "count": peg.count,
        "total": peg.total,
        "combinations": [combination.to_json() for combination in peg.combinations],
        "muggins": verdict and verdict.to_json(),
    }
