"""The state of the Count tab."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from scorer.cards import AnyCard
from scorer.count_exercise import CountExercise
from scorer.muggins import Claim
from scorer.rules import STANDARD
from webapp.counting.count import Count, CountOptions, count_table
from webapp.counting.doubts import Question
from webapp.page.card_entry.model import CardEntry, EntrySpec
from webapp.page.card_entry.screens import (
    AboutScreen,
    CameraScreen,
    CardsScreen,
    GamesScreen,
    StartScreen,
)
from webapp.page.exercise import Attempt


class Mode(StrEnum):
    COUNT = "count"
    DISPUTE = "dispute"  # the total is hidden until the claim is in
    LEARN = "learn"  # the player finds each combination


@dataclass(frozen=True)
class ClaimScreen:
    """The pad for what was claimed, with the total hidden."""

    digits: str | None = None


@dataclass(frozen=True)
class CheckCardsScreen:
    """The cards of a Learn exercise, to be changed with the total still hidden."""


Screen = (
    StartScreen | CameraScreen | CardsScreen | ClaimScreen | CheckCardsScreen | GamesScreen
    | AboutScreen
)  # fmt: skip


@dataclass(frozen=True)
class Hand:
    """One hand or crib, and all that has been said about it."""

    entry: CardEntry = field(default_factory=lambda: CardEntry(EntrySpec(STANDARD.hand_size + 1)))
    options: CountOptions = field(default_factory=CountOptions)
    attempt: Attempt = field(default_factory=Attempt)
    claim_waived: bool = False  # in a dispute, the players asked to see this total anyway
    unconfirmed_starter: AnyCard | None = None  # A link's sender had still to confirm it.

    @cached_property
    def count(self) -> Count | None:
        return count_table(self.entry.table, self.options) if self.entry.is_complete else None

    @property
    def exercise(self) -> CountExercise:
        assert self.count is not None
        return CountExercise.of(self.count.show).with_finds(self.attempt.finds)

    @property
    def card_question(self) -> Question | None:
        """The first doubt about a card. The others hint at points, so they wait for a claim."""
        questions = self.count.questions if self.count else []
        return next((question for question in questions if question.about == "card"), None)

    @property
    def no_claim(self) -> Claim:
        """The agreed rules for a claim, with no claim made."""
        return replace(self.options.claim, points=None, literal=False)

    def with_claim(self, claim: Claim) -> "Hand":
        return replace(self, options=replace(self.options, claim=claim))

    def with_entry(self, entry: CardEntry) -> "Hand":
        """Change the cards, and drop what was said of them as they were."""
        hand = replace(self, entry=entry)
        before, after = self.entry.table, entry.table
        if after.starter_card != before.starter_card:
            hand = replace(hand, unconfirmed_starter=None)
        if (after.cards, after.starter) != (before.cards, before.starter):
            hand = replace(hand, options=replace(self.options, suits=None), attempt=Attempt())
        return hand

    def fitted_to_cards(self) -> "Hand":
        """Expect a crib or a hand by the number of cards, since in five-card they differ."""
        sizes = self.options.sizes
        size = max(sizes) if len(self.entry.table.cards) > min(sizes) else min(sizes)
        return replace(self, entry=self.entry.resized(size))

    def emptied(self) -> "Hand":
        """Start the next hand. Only the rules carry over."""
        options = CountOptions(claim=self.no_claim, rules=self.options.rules)
        return Hand(CardEntry(EntrySpec(min(options.sizes))), options)


@dataclass(frozen=True)
class CountModel:
    screen: Screen = field(default_factory=StartScreen)
    hand: Hand = field(default_factory=Hand)
    previous: Hand | None = None  # One tap brings back this hand, which `hand` replaced.
    mode: Mode = Mode.COUNT
    used_camera: bool = False  # If so, the next hand is likely to come from it too.

    @property
    def awaits_claim(self) -> bool:
        no_claim = self.hand.options.claim.points is None
        return self.mode == Mode.DISPUTE and no_claim and not self.hand.claim_waived

    @property
    def previous_entry(self) -> CardEntry | None:
        return self.previous.entry if self.previous else None

    @property
    def last_starter(self) -> AnyCard | None:
        """The starter of the count just before, if it was certain. It is offered, never assumed."""
        if self.previous is None or not self.previous.entry.is_complete:
            return None
        table = self.previous.entry.table
        if table.starter is None or table.is_doubtful(table.starter):
            return None
        return None if self.previous.unconfirmed_starter else table.starter_card

    def with_claim_pad_if_due(self) -> "CountModel":
        """In a dispute, go from the cards to the claim as soon as they are settled."""
        hand = self.hand
        cards_settled = hand.count and not hand.card_question and not hand.unconfirmed_starter
        if self.screen == CardsScreen() and self.awaits_claim and cards_settled:
            return replace(self, screen=ClaimScreen())
        if isinstance(self.screen, ClaimScreen | CheckCardsScreen) and not hand.count:
            return replace(self, screen=CardsScreen())
        return self
