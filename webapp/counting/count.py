"""A count as the commands, the routes and the page all give it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from scorer import Peg, Show, Verdict, count_show, score_play
from scorer.cards import AnyCard, card_count_error, cards_with_suits, codes, may_be_same_card
from scorer.combinations import number_in_words
from scorer.muggins import NO_CLAIM, Claim
from scorer.rules import STANDARD, Rules
from scorer.suits import Suits
from webapp.counting.doubts import Question, find_questions
from webapp.counting.table import Table

if TYPE_CHECKING:
    from vision import Reading


@dataclass(frozen=True)
class CountOptions:
    """What the player said about the cards. None is "not said"."""

    crib: bool | None = None
    suits: Suits | None = None
    claim: Claim = NO_CLAIM
    rules: Rules = STANDARD

    @property
    def sizes(self) -> tuple[int, ...]:
        return self.rules.show_sizes(self.crib)

    @property
    def sizes_in_words(self) -> str:
        return " or ".join(map(number_in_words, sorted(self.sizes)))

    @property
    def held_in_words(self) -> str:
        return " or ".join(number_in_words(size - 1) for size in sorted(self.sizes))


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


def count_table(table: Table, choices: CountOptions) -> Count:
    """Where the starter is not settled, the last card stands in for it."""
    hand = list(table.cards)
    starter = hand.pop(-1 if table.starter is None else table.starter)
    rules, crib = choices.rules, choices.crib
    if crib is None and rules.hand_size != rules.crib_size:  # then the number of cards tells
        crib = len(hand) == rules.crib_size
    show = count_show(hand, starter, crib=bool(crib), suits=choices.suits, game=rules.game)
    questions = find_questions(table, show, crib, choices.suits)
    if crib is False and choices.crib is None and table.starter is None:
        text = "Is this a hand with the starter, or the crib without it?"
        questions.insert(0, Question("crib", text, ("hand", "crib")))
    return Count(show, choices.claim.with_rules(rules).judge(show.total), questions)


def typed_table(cards: Sequence[AnyCard], starter: AnyCard | None, choices: CountOptions) -> Table:
    """The last card is the starter, unless one is named: among them, or beside them."""
    hand = list(cards)
    if starter is None:
        if len(cards) not in choices.sizes:
            need = f"A count needs {choices.sizes_in_words} cards, the last being the starter"
            raise card_count_error(need, cards)
        return Table.of(hand[:-1], hand[-1])
    alike = [card for card in dict.fromkeys(hand) if may_be_same_card(card, starter)]
    named_twice = starter in cards_with_suits(hand) and len(hand) in choices.sizes
    if named_twice or (len(hand) == max(choices.sizes) and (starter in hand or len(alike) == 1)):
        same = starter if starter in hand else alike[0]
        hand.remove(same)
        starter = same if starter.suit is None else starter
    if len(hand) + 1 not in choices.sizes:
        need = f"A count needs {choices.held_in_words} cards besides the starter {starter}"
        raise card_count_error(need, cards)
    return Table.of(hand, starter)


def typed_peg(cards: Sequence[AnyCard], last: bool, rules: Rules) -> Peg:
    most = rules.hand_size * max(players for players, _ in rules.dealt)
    if len(cards) > most:
        raise card_count_error(
            f"The play of {rules.game} has {number_in_words(most)} cards at most", cards
        )
    return score_play(cards, last=last)


def peg_json(peg: Peg, claim: Claim) -> dict[str, object]:
    verdict = claim.judge(peg.total)
    return {
        "count": peg.count,
        "total": peg.total,
        "combinations": [combination.to_json() for combination in peg.combinations],
        "muggins": verdict and verdict.to_json(),
    }
