"""This module gives a count in the form that the commands, the routes and the page share."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorer import Peg, Show, Verdict, count_show, score_play
from scorer.cards import AnyCard, card_count_error, cards_with_suits, codes, may_be_same_card
from scorer.combinations import number_in_words
from scorer.muggins import NO_CLAIM, Claim
from scorer.rules import STANDARD, Rules
from scorer.suits import Suits
from vision import Reading
from webapp.counting.doubts import Question, find_questions
from webapp.counting.table import Table


@dataclass(frozen=True)
class CountOptions:
    """What the player has said about the cards to count. None means that nothing was said."""

    crib: bool | None = None
    suits: Suits | None = None  # What the suits make, where cards were given as ranks alone.
    claim: Claim = NO_CLAIM
    rules: Rules = STANDARD

    @property
    def sizes(self) -> tuple[int, ...]:
        """The numbers of cards that the count may have, the starter included."""
        return self.rules.show_sizes(self.crib)

    @property
    def sizes_in_words(self) -> str:
        """The allowed numbers of cards as a message gives them, such as "four or five"."""
        return " or ".join(number_in_words(size) for size in sorted(self.sizes))

    @property
    def held_in_words(self) -> str:
        """The allowed numbers of cards besides the starter, such as "three or four"."""
        return " or ".join(number_in_words(size - 1) for size in sorted(self.sizes))


@dataclass(frozen=True)
class Count:
    """A counted hand or crib, with the verdict on any claim and the questions still open."""

    show: Show
    verdict: Verdict | None  # None without a claim.
    questions: list[Question]  # While there is one, the total and the verdict are provisional.
    reading: Reading | None = None  # None for typed cards.

    def to_json(self) -> dict[str, object]:
        """Return the object that docs/reference.md describes under "A count"."""
        return {
            "hand": codes(self.show.hand),
            "starter": str(self.show.starter),
            "crib": self.show.crib,
            "total": self.show.total,
            "combinations": [combination.to_json() for combination in self.show.combinations],
            "call": self.show.call,
            "notes": self.show.notes,
            "muggins": self.verdict.to_json() if self.verdict else None,
            "questions": [question.to_json() for question in self.questions],
            "reading": self.reading.to_json() if self.reading else None,
        }


def count_table(table: Table, options: CountOptions) -> Count:
    """Count a table's cards. Where the starter is not settled, the last card stands in for it."""
    hand = list(table.cards)
    starter = hand.pop(-1 if table.starter is None else table.starter)
    rules, crib = options.rules, options.crib
    told_by_size = crib is None and rules.hand_size != rules.crib_size
    if told_by_size:
        crib = len(hand) == rules.crib_size
    show = count_show(hand, starter, crib=bool(crib), suits=options.suits, game=rules.game)
    questions = find_questions(table, show, crib, options.suits)
    if told_by_size and not crib and table.starter is None:
        text = "Is this a hand with the starter, or the crib without it?"
        questions.insert(0, Question("crib", text, ("hand", "crib")))
    verdict = options.claim.with_rules(rules).judge(show.total)
    return Count(show, verdict, questions)


def _starter_typed_again(
    cards: Sequence[AnyCard], starter: AnyCard, options: CountOptions
) -> AnyCard | None:
    """Return the typed card that the named starter refers to, or None if it is one more card."""
    if starter in cards_with_suits(cards) and len(cards) in options.sizes:
        return starter
    if len(cards) != max(options.sizes):  # There is room for it, and two cards may share a rank.
        return None
    if starter in cards:
        return starter
    matches = [card for card in dict.fromkeys(cards) if may_be_same_card(card, starter)]
    return matches[0] if len(matches) == 1 else None


def typed_table(cards: Sequence[AnyCard], starter: AnyCard | None, options: CountOptions) -> Table:
    """Lay out typed cards for a count, or raise CribbageError if there are too few or too many.

    The last card is the starter, unless one is named. That may be among the cards or beside them.
    """
    hand = list(cards)
    if starter is None:
        if len(cards) not in options.sizes:
            need = f"A count needs {options.sizes_in_words} cards, the last being the starter"
            raise card_count_error(need, cards)
        return Table.of(hand[:-1], hand[-1])
    if typed_again := _starter_typed_again(cards, starter, options):
        hand.remove(typed_again)
        if starter.suit is None:  # The typed card may have the suit that the name lacks.
            starter = typed_again
    if len(hand) + 1 not in options.sizes:
        need = f"A count needs {options.held_in_words} cards besides the starter {starter}"
        raise card_count_error(need, cards)
    return Table.of(hand, starter)


def typed_peg(cards: Sequence[AnyCard], last: bool, rules: Rules) -> Peg:
    """Score the last of the cards laid since the count was 0. `last` adds the point for a go."""
    max_players = max(players for players, _ in rules.dealt)
    max_cards = rules.hand_size * max_players
    if len(cards) > max_cards:
        need = f"The play of {rules.title.lower()} has {number_in_words(max_cards)} cards at most"
        raise card_count_error(need, cards)
    return score_play(cards, last=last)


def peg_json(peg: Peg, claim: Claim) -> dict[str, object]:
    """Return the object that docs/reference.md describes under "A card in the play"."""
    verdict = claim.judge(peg.total)
    return {
        "count": peg.count,
        "total": peg.total,
        "combinations": [combination.to_json() for combination in peg.combinations],
        "muggins": verdict.to_json() if verdict else None,
    }
