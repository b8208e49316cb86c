"""The play: what each card scores as it is laid, and whose turn it is."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from math import comb

from scorer.cards import MAX_CARD_VALUE, AnyCard, card_count_error, require_distinct
from scorer.combinations import (
    FIFTEEN,
    FIFTEEN_POINTS,
    PAIR_POINTS,
    Combination,
    Kind,
    is_run,
    total_points,
)
from scorer.errors import PlayError

MAX_COUNT = 31
THIRTY_ONE_POINTS = 2
GO_POINTS = 1


@dataclass(frozen=True)
class Peg:
    """What the last of `cards` scored, these being the cards laid since the count was 0."""

    cards: tuple[AnyCard, ...]
    count: int
    combinations: tuple[Combination, ...]

    @property
    def total(self) -> int:
        return total_points(self.combinations)


def score_play(cards: Sequence[AnyCard], *, last: bool = False) -> Peg:
    """Score the card just laid. `last` says that it took the go or was the last card."""
    laid, count = tuple(cards), 0
    if not laid:
        raise card_count_error("The play needs at least one card", laid)
    require_distinct(laid)
    for card in laid:
        if count + card.value > MAX_COUNT:
            raise PlayError(
                f"{card.label} would take the count from {count} to {count + card.value}, past 31. "
                "A player with no card that fits says go, and then the count starts again."
            )
        count += card.value
    found = []
    if count == FIFTEEN:
        found.append(Combination(Kind.FIFTEEN, laid, FIFTEEN_POINTS))
    alike = len(list(takewhile(lambda card: card.rank == laid[-1].rank, reversed(laid))))
    if alike > 1:
        found.append(Combination(Kind.PAIR, laid[-alike:], comb(alike, 2) * PAIR_POINTS))
    if run := next((laid[n:] for n in range(len(laid)) if is_run(laid[n:])), None):
        found.append(Combination(Kind.RUN, run, len(run)))
    if count == MAX_COUNT:
        found.append(Combination(Kind.THIRTY_ONE, laid, THIRTY_ONE_POINTS))
    elif last:
        found.append(Combination(Kind.GO, laid[-1:], GO_POINTS))
    return Peg(laid, count, tuple(found))


@dataclass(frozen=True)
class LaidCard:
    player: int
    card: AnyCard


@dataclass
class Play:
    """One deal's play, fed a card or a go at a time. `to_play` is None once every card is down."""

    players: int
    hand_size: int
    to_play: int | None
    ends_after_one_count: bool = False  # it ends at the first 31 or go
    laid: list[LaidCard] = field(default_factory=list)
    pile: list[LaidCard] = field(default_factory=list)  # those laid since the count was 0
    _passed: set[int] = field(default_factory=set)
    _lowest_go: dict[int, int] = field(default_factory=dict)  # by player

    @property
    def count(self) -> int:
        return sum(laid.card.value for laid in self.pile)

    @property
    def cards_left(self) -> int:
        return self.players * self.hand_size - len(self.laid)

    @property
    def go_is_possible(self) -> bool:
        return self.count + MAX_CARD_VALUE > MAX_COUNT

    @property
    def active_players(self) -> list[int]:
        """The players who have cards, and have not said go since the count was 0."""
        return [
            player
            for player in range(self.players)
            if len(self.laid_by(player)) < self.hand_size and player not in self._passed
        ]

    def laid_by(self, player: int) -> list[AnyCard]:
        return [laid.card for laid in self.laid if laid.player == player]

    def fits(self, card: AnyCard) -> bool:
        return self.count + card.value <= MAX_COUNT

    def reneged_at(self, player: int, card: AnyCard) -> int | None:
        """The count at which the player said go, if this card would have fitted then."""
        count = self._lowest_go.get(player, MAX_COUNT)
        return count if count + card.value <= MAX_COUNT else None

    def player(self) -> int:
        if self.to_play is None:
            raise PlayError("Every card of this deal has been played.")
        return self.to_play

    def lay(self, card: AnyCard) -> Peg:
        """What the card scores, with the go's point if it leaves nobody able to play."""
        player = self.player()
        if card.suit is not None and any(laid.card == card for laid in self.laid):
            raise PlayError(f"{card.label} has already been played in this deal. Choose another.")
        peg = score_play([*(laid.card for laid in self.pile), card])
        self.laid.append(LaidCard(player, card))
        self.pile.append(LaidCard(player, card))
        if self.active_players and peg.count < MAX_COUNT:
            self._pass_on(player)
            return peg
        self._start_again()
        return score_play(peg.cards, last=True)

    def go(self, *, for_everyone: bool = False) -> Peg | None:
        """Once nobody remains, the point for the go, which belongs to the last card laid."""
        player = self.player()
        if not self.go_is_possible:
            raise PlayError(
                f"The count is {self.count}, so any card fits. Lay one instead of a go."
            )
        for passing in self.active_players if for_everyone else [player]:
            self._passed.add(passing)
            self._lowest_go[passing] = min(self.count, self._lowest_go.get(passing, self.count))
        if self.active_players:
            self._pass_on(player)
            return None
        cards = tuple(laid.card for laid in self.pile)
        peg = Peg(cards, self.count, (Combination(Kind.GO, cards[-1:], GO_POINTS),))
        self._start_again()
        return peg

    def _pass_on(self, player: int) -> None:
        to_the_left = [(player + step) % self.players for step in range(1, self.players + 1)]
        active_players = self.active_players
        self.to_play = next((other for other in to_the_left if other in active_players), None)

    def _start_again(self) -> None:
        self.pile, self._passed = [], set()
        self._pass_on(self.laid[-1].player)
        if self.ends_after_one_count:
            self.to_play = None
