"""One deal: its steps in order, and what is known of its cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from scorer.cards import AnyCard, RankOnly, labels, may_be_same_card, require_distinct
from scorer.errors import GameError, OtherCardsError, PlayError, RepeatedCardError
from scorer.play import Peg, Play
from scorer.rules import Rules
from scorer.seats import Seats


@dataclass(frozen=True)
class Step:
    """`player` is the one who counts, or the dealer in the cut and the play."""

    name: Literal["cut", "play", "hand", "crib"]
    player: int

    @property
    def is_count(self) -> bool:
        return self.name in ("hand", "crib")


class Deal:
    """A step that is left out counts as skipped, but the deal never goes back."""

    def __init__(self, rules: Rules, seats: Seats, dealer: int, number: int) -> None:
        self.rules, self.seats, self.dealer, self.number = rules, seats, dealer, number
        order = seats.order_from_left(dealer)
        hands = [Step("hand", player) for player in order]
        self.steps = [Step("cut", dealer), Step("play", dealer), *hands, Step("crib", dealer)]
        self.step = self.steps[0]
        self.starter: AnyCard | None = None
        self.play = Play(len(order), rules.hand_size, order[0], rules.ends_after_one_count)
        self._shown: dict[Step, tuple[AnyCard, ...]] = {}

    def reach(self, step: Step) -> None:
        self.step = max(self.step, step, key=self.steps.index)

    def finish(self, step: Step) -> None:
        """Move on to the step after this one. The crib has none: it ends the deal."""
        self.reach(self.steps[self.steps.index(step) + 1])

    @property
    def next_count(self) -> Step:
        return self.step if self.step.is_count else next(s for s in self.steps if s.is_count)

    def cards_from_play(self, step: Step) -> tuple[AnyCard, ...]:
        """The cards of that count which were laid in the play."""
        return tuple(self.play.laid_by(step.player)) if step.name == "hand" else ()

    def is_known_from_play(self, step: Step) -> bool:
        return len(self.cards_from_play(step)) == self.rules.hand_size

    def cut(self, card: AnyCard) -> None:
        if self.step.name != "cut":
            raise GameError("The starter is cut once, before the play. That moment has passed.")
        self.starter = card
        self.finish(self.step)

    def lay(self, card: AnyCard) -> Peg:
        self._require_the_play()
        if card.suit is not None and card == self.starter:
            raise PlayError(f"{card.label} is the starter, so nobody can lay it. Choose another.")
        known = [laid.card for laid in self.play.laid] + ([self.starter] if self.starter else [])
        require_distinct(RankOnly(other.rank) for other in (*known, card))
        peg = self.play.lay(card)
        self.reach(Step("play", self.dealer))
        if self.play.to_play is None:
            self.finish(self.step)
        return peg

    def go(self, *, for_everyone: bool) -> Peg | None:
        self._require_the_play()
        peg = self.play.go(for_everyone=for_everyone)
        if self.play.to_play is None:
            self.finish(self.step)
        return peg

    def _require_the_play(self) -> None:
        if self.step.is_count:
            raise PlayError("The play is over, and the hands are being counted.")

    def name_starter(self, card: AnyCard) -> bool:
        """Add what a count knows of the starter. Returns whether it agrees with the cut."""
        if self.starter and not may_be_same_card(self.starter, card):
            return False
        if self.starter is None or self.starter.suit is None:
            self.starter = card
        return True

    def show(self, step: Step, cards: Sequence[AnyCard], *, checked: bool) -> tuple[AnyCard, ...]:
        """The cards of a count, with all that the play told of them."""
        if not cards:
            if not self.is_known_from_play(step):
                raise GameError(f"The play did not give the cards of that {step.name}. List them.")
            cards = self.cards_from_play(step)
        elif checked:
            cards = self._with_the_play(step, cards)
            self._require_one_pack(step, cards)
        self._shown[step] = tuple(cards)
        return self._shown[step]

    def _with_the_play(self, step: Step, cards: Sequence[AnyCard]) -> list[AnyCard]:
        merged, unmatched = list(cards), list(range(len(cards)))
        laid = self.cards_from_play(step)
        for card in sorted(laid, key=lambda card: card.suit is None):
            places = [n for n in unmatched if may_be_same_card(cards[n], card)]
            if not places:
                name = self.seats.players[step.player]
                raise OtherCardsError(f"{name} laid {labels(laid)}, not {labels(cards)}.")
            place = min(places, key=lambda n: cards[n].suit is None)
            unmatched.remove(place)
            if card.suit is not None:
                merged[place] = card
        return merged

    def _require_one_pack(self, step: Step, cards: Sequence[AnyCard]) -> None:
        others = [self._shown.get(s) or self.cards_from_play(s) for s in self.steps if s != step]
        known = [card for held in others for card in held]
        known += [self.starter] if self.starter else []
        for card in cards:
            alike = [other for other in (*known, *cards) if other.rank == card.rank]
            try:
                require_distinct(alike)
            except RepeatedCardError as error:
                raise OtherCardsError(
                    f"That gives this deal {labels(alike)}, which one pack cannot."
                ) from error
