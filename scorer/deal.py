"""A deal runs from the cut to the crib. This module tracks its steps and its known cards."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import Literal

from scorer.cards import AnyCard, RankOnly, labels, may_be_same_card, require_distinct
from scorer.errors import GameError, OtherCardsError, PlayError, RepeatedCardError
from scorer.play import Peg, Play
from scorer.rules import Rules
from scorer.seats import Seats

StepName = Literal["cut", "play", "hand", "crib"]


@dataclass(frozen=True)
class Step:
    """A step is the cut, the play, one hand or the crib.

    `player` is the one who counts, or the dealer in the cut and the play.
    """

    name: StepName
    player: int

    @property
    def is_count(self) -> bool:
        return self.name in ("hand", "crib")


class Deal:
    """A deal knows which step it has reached, and checks each card against the others.

    A step that is left out counts as skipped, and the deal never goes back.
    """

    def __init__(self, rules: Rules, seats: Seats, dealer: int, number: int) -> None:
        self.rules = rules
        self.seats = seats
        self.dealer = dealer
        self.number = number
        order = seats.order_from_left(dealer)
        hands = [Step("hand", player) for player in order]
        self.cut_step = Step("cut", dealer)
        self.play_step = Step("play", dealer)
        self.crib_step = Step("crib", dealer)
        self.steps = [self.cut_step, self.play_step, *hands, self.crib_step]
        self.step = self.cut_step
        self.starter: AnyCard | None = None
        self.play = Play(len(order), rules.hand_size, order[0], rules.ends_after_one_count)
        self._shown_cards: dict[Step, tuple[AnyCard, ...]] = {}

    def copy(self) -> "Deal":
        """Return a deal that can be played on without changing this one."""
        other = copy(self)
        other.play, other._shown_cards = self.play.copy(), self._shown_cards.copy()
        return other

    def reach(self, step: Step) -> None:
        """Move on to this step, unless the deal is already past it."""
        self.step = max(self.step, step, key=self.steps.index)

    def finish(self, step: Step) -> None:
        """Move on to the step after this one. The crib has none: it ends the deal."""
        self.reach(self.steps[self.steps.index(step) + 1])

    @property
    def next_count(self) -> Step:
        """Return the hand or the crib that is to be counted next."""
        if self.step.is_count:
            return self.step
        return next(step for step in self.steps if step.is_count)

    def cards_from_play(self, step: Step) -> tuple[AnyCard, ...]:
        """Return the cards of that count which were laid in the play."""
        return tuple(self.play.laid_by(step.player)) if step.name == "hand" else ()

    def is_known_from_play(self, step: Step) -> bool:
        """Return whether every card of that count was laid in the play."""
        return len(self.cards_from_play(step)) == self.rules.hand_size

    def cut(self, card: AnyCard) -> None:
        """Turn up the starter."""
        if self.step.name != "cut":
            raise GameError("The starter is cut once, before the play. That moment has passed.")
        self.starter = card
        self.finish(self.step)

    def lay(self, card: AnyCard) -> Peg:
        """Lay a card for the player whose turn it is, and return what it scores."""
        self._require_play_not_over()
        if card.suit is not None and card == self.starter:
            raise PlayError(f"{card.label} is the starter, so nobody can lay it. Choose another.")
        face_up = [laid.card for laid in self.play.laid]
        if self.starter:
            face_up.append(self.starter)
        # Only a fifth card of a rank is refused here. The play refuses a repeated card itself.
        require_distinct(RankOnly(other.rank) for other in (*face_up, card))
        peg = self.play.lay(card)
        self.reach(self.play_step)
        if self.play.to_play is None:
            self.finish(self.step)
        return peg

    def go(self, *, for_everyone: bool) -> Peg | None:
        """Say go, as `Play.go` does, and move on to the show if that ends the play."""
        self._require_play_not_over()
        peg = self.play.go(for_everyone=for_everyone)
        if self.play.to_play is None:
            self.finish(self.step)
        return peg

    def _require_play_not_over(self) -> None:
        if self.step.is_count:
            raise PlayError("The play is over, and the hands are being counted.")

    def name_starter(self, card: AnyCard) -> bool:
        """Add what a count knows of the starter, and return whether it agrees with the cut."""
        if self.starter and not may_be_same_card(self.starter, card):
            return False
        if self.starter is None or self.starter.suit is None:
            self.starter = card
        return True

    def show(self, step: Step, cards: Sequence[AnyCard], *, checked: bool) -> tuple[AnyCard, ...]:
        """Record the cards of a count, and return them with any suits that the play gave.

        If no cards are given, they are those that were laid. With `checked`, cards that disagree
        with the rest of the deal raise OtherCardsError.
        """
        if not cards:
            if not self.is_known_from_play(step):
                raise GameError(f"The play did not give the cards of that {step.name}. List them.")
            cards = self.cards_from_play(step)
        elif checked:
            cards = self._merge_with_laid_cards(step, cards)
            self._require_one_pack(step, cards)
        self._shown_cards[step] = tuple(cards)
        return self._shown_cards[step]

    def _merge_with_laid_cards(self, step: Step, cards: Sequence[AnyCard]) -> list[AnyCard]:
        """Match each card that was laid to one that is shown, keeping any suit that either has."""
        merged = list(cards)
        unmatched = list(range(len(cards)))
        laid = self.cards_from_play(step)
        # Cards with suits are matched first, because they have fewer possible matches.
        for card in sorted(laid, key=lambda card: card.suit is None):
            matches = [
                position for position in unmatched if may_be_same_card(cards[position], card)
            ]
            if not matches:
                name = self.seats.players[step.player]
                raise OtherCardsError(f"{name} laid {labels(laid)}, not {labels(cards)}.")
            best_match = min(matches, key=lambda position: cards[position].suit is None)
            unmatched.remove(best_match)
            if card.suit is not None:
                merged[best_match] = card
        return merged

    def _require_one_pack(self, step: Step, cards: Sequence[AnyCard]) -> None:
        """Refuse cards that one pack could not supply along with the rest of the deal."""
        known: list[AnyCard] = []
        for other_step in self.steps:
            if other_step != step:
                known += self._shown_cards.get(other_step) or self.cards_from_play(other_step)
        if self.starter:
            known.append(self.starter)
        for card in cards:
            same_rank = [other for other in (*known, *cards) if other.rank == card.rank]
            try:
                require_distinct(same_rank)
            except RepeatedCardError as error:
                raise OtherCardsError(
                    f"That gives this deal {labels(same_rank)}, which one pack cannot."
                ) from error
