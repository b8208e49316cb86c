"""The state of the Count tab."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from scorer import score_play
from scorer.cards import AnyCard
from scorer.count_exercise import CountExercise
from scorer.errors import PlayError
from scorer.muggins import Claim
from scorer.rules import STANDARD
from webapp.counting.count import Count, CountOptions, count_table
from webapp.counting.doubts import Question
from webapp.counting.play import PlayCount, count_play
from webapp.page.card_entry.model import PLAY, CardEntry, EntrySpec
from webapp.page.card_entry.screens import (
    AboutScreen,
    CameraScreen,
    CardsScreen,
    MenuScreen,
    StartScreen,
)
from webapp.page.exercise import Attempt


@dataclass(frozen=True)
class ClaimScreen:
    """The pad for what was claimed, with the total hidden."""

    digits: str | None = None


@dataclass(frozen=True)
class CheckCardsScreen:
    """The cards of a Learn exercise, to be changed with the total still hidden."""


@dataclass(frozen=True)
class LayingScreen:
    """The keys for more cards of the play."""


Screen = (
    StartScreen | CameraScreen | CardsScreen | ClaimScreen | CheckCardsScreen | LayingScreen
    | MenuScreen | AboutScreen
)  # fmt: skip


@dataclass(frozen=True)
class Hand:
    """One hand, crib or row of the play, and all that has been said about it."""

    entry: CardEntry = field(default_factory=lambda: CardEntry(EntrySpec(STANDARD.hand_size + 1)))
    options: CountOptions = field(default_factory=CountOptions)
    attempt: Attempt = field(default_factory=Attempt)
    is_exercise: bool = False  # The player asked to count these cards.
    claim_waived: bool = False  # in a dispute, the players asked to see this total anyway
    unconfirmed_starter: AnyCard | None = None  # A link's sender had still to confirm it.
    go: bool = False  # In the play, nobody could follow the last card.
    order_is_guessed: bool = False  # It is the order in which the cards lay.

    @property
    def is_play(self) -> bool:
        return self.entry.spec.is_play

    @cached_property
    def play_problem(self) -> str:
        """Say why the cards cannot have been laid in one count of the play, if they cannot."""
        try:
            if self.is_play and self.entry.table.cards:
                score_play(self.entry.table.cards)
        except PlayError as error:
            return str(error)
        return ""

    @cached_property
    def count(self) -> Count | PlayCount | None:
        table = self.entry.table
        if not self.entry.is_complete or self.play_problem:
            return None
        if self.is_play:
            return count_play(table, self.go, self.options.claim, not self.order_is_guessed)
        return count_table(table, self.options)

    @property
    def exercise(self) -> CountExercise:
        assert isinstance(self.count, Count)
        return CountExercise.of(self.count.show).with_finds(self.attempt.finds)

    @property
    def card_question(self) -> Question | None:
        """The first doubt about the cards. The others hint at points, so they wait for a claim."""
        questions = self.count.questions if self.count else []
        return next((each for each in questions if each.about in ("card", "order")), None)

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
        if self.is_play and len(after.cards) != len(before.cards):  # Another card is now the last.
            hand = replace(hand.with_claim(self.no_claim), go=False, claim_waived=False)
        return hand

    def fitted_to_cards(self) -> "Hand":
        """Expect a crib or a hand by the number of cards, since in five-card they differ."""
        if self.is_play:
            return self
        sizes = self.options.sizes
        size = max(sizes) if len(self.entry.table.cards) > min(sizes) else min(sizes)
        return replace(self, entry=self.entry.resized(size))

    def emptied(self, is_play: bool) -> "Hand":
        """Start the next cards. Only the rules carry over."""
        options = CountOptions(claim=self.no_claim, rules=self.options.rules)
        return Hand(CardEntry(PLAY if is_play else EntrySpec(min(options.sizes))), options)

    @property
    def if_entered(self) -> "Hand | None":
        return self if self.entry.table.cards else None


@dataclass(frozen=True)
class CountModel:
    screen: Screen = field(default_factory=StartScreen)
    hand: Hand = field(default_factory=Hand)
    history: tuple[Hand, ...] = ()
    claims_first: bool = False  # Each total is hidden until the claim is in.
    learns: bool = False  # The player finds each combination of a hand.
    used_camera: bool = False  # If so, the next hand is likely to come from it too.

    @property
    def is_learning(self) -> bool:
        return (self.learns or self.hand.is_exercise) and not self.hand.is_play

    @property
    def awaits_claim(self) -> bool:
        is_unclaimed = self.hand.options.claim.points is None and not self.hand.claim_waived
        return self.claims_first and is_unclaimed and not self.is_learning

    @property
    def likely_starters(self) -> list[AnyCard]:
        """The cards of the count just before that may have been its starter.

        They are offered, and never assumed. The crib ends a deal, so after it there are none.
        """
        last = self.history[0] if self.history else None
        if not last or not isinstance(last.count, Count) or last.unconfirmed_starter:
            return []
        table = last.entry.table
        places = range(len(table.cards)) if table.starter is None else [table.starter]
        sure = [table.cards[place] for place in places if not table.is_doubtful(place)]
        return [] if last.count.show.crib else list(dict.fromkeys(sure))

    def on_fitting_screen(self) -> "CountModel":
        """Leave a screen that no longer suits the cards, as for the claim once they are settled."""
        hand = self.hand
        cards_settled = hand.count and not hand.card_question and not hand.unconfirmed_starter
        if self.screen == CardsScreen() and hand.is_play and not hand.if_entered:
            return replace(self, screen=LayingScreen())
        if self.screen == CardsScreen() and self.awaits_claim and cards_settled:
            return replace(self, screen=ClaimScreen())
        is_editing = self.screen == LayingScreen() and (hand.entry.edit or not hand.is_play)
        if is_editing or (
            isinstance(self.screen, ClaimScreen | CheckCardsScreen) and not hand.count
        ):
            return replace(self, screen=CardsScreen())
        return self
