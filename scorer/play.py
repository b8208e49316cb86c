"""The play: what each card scores as it is laid, and whose turn it is."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from math import comb

from scorer.cards import Card, require_distinct, wrong_number
from scorer.combinations import (
    FIFTEEN,
    FIFTEEN_POINTS,
    PAIR_POINTS,
    Combination,
    Kind,
    is_run,
    points_of,
)
from scorer.errors import PlayError
from scorer.show import HAND_SIZE

HIGHEST_COUNT = 31
THIRTY_ONE_POINTS = 2
GO_POINTS = 1


@dataclass(frozen=True)
class Peg:
    """What the last of `cards` scored, these being the cards laid since the count was 0."""

    cards: tuple[Card, ...]
    count: int
    combinations: tuple[Combination, ...]

    @property
    def total(self) -> int:
        return points_of(self.combinations)


def score_play(cards: Sequence[Card], *, last: bool = False) -> Peg:
    """Score the card just laid. `last` says that it took the go or was the last card."""
    laid, count = tuple(cards), 0
    if not laid:
        raise wrong_number("The play needs at least one card", laid)
    require_distinct(laid)
    for card in laid:
        if count + card.value > HIGHEST_COUNT:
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
    if count == HIGHEST_COUNT:
        found.append(Combination(Kind.THIRTY_ONE, laid, THIRTY_ONE_POINTS))
    elif last:
        found.append(Combination(Kind.GO, laid[-1:], GO_POINTS))
    return Peg(laid, count, tuple(found))


@dataclass(frozen=True)
class Turn:
    """A card laid, or with no `peg` a go."""

    player: int
    peg: Peg | None


@dataclass
class Play:
    """One deal's play, fed a card or a go at a time. `to_play` is None once every card is down."""

    players: int = 2
    to_play: int | None = 0
    turns: list[Turn] = field(default_factory=list)
    pile: tuple[Card, ...] = ()
    _passed: set[int] = field(default_factory=set)

    @property
    def count(self) -> int:
        return sum(card.value for card in self.pile)

    @property
    def laid(self) -> list[Card]:
        return [turn.peg.cards[-1] for turn in self.turns if turn.peg]

    def lay(self, card: Card) -> None:
        player = self._player()
        if card in self.laid:
            raise PlayError(f"{card.label} has already been played in this deal. Choose another.")
        peg = score_play((*self.pile, card))
        self.turns.append(Turn(player, peg))
        self.pile = peg.cards
        self._pass_on(player)

    def go(self) -> None:
        player = self._player()
        if not self.pile:
            raise PlayError("The count is 0, so any card can be played. Lay one instead of a go.")
        self.turns.append(Turn(player, None))
        self._passed.add(player)
        self._pass_on(player)

    def _player(self) -> int:
        if self.to_play is None:
            raise PlayError("Every card of this deal has been played. Start the play again.")
        return self.to_play

    def _next_after(self, player: int) -> int | None:
        for step in range(1, self.players + 1):
            candidate = (player + step) % self.players
            laid = sum(1 for turn in self.turns if turn.peg and turn.player == candidate)
            if laid < HAND_SIZE and candidate not in self._passed:
                return candidate
        return None

    def _pass_on(self, player: int) -> None:
        self.to_play = self._next_after(player)
        if self.to_play is None or self.count == HIGHEST_COUNT:
            last = max(n for n, turn in enumerate(self.turns) if turn.peg)
            self.turns[last] = replace(self.turns[last], peg=score_play(self.pile, last=True))
            self.pile, self._passed = (), set()
            self.to_play = self._next_after(self.turns[last].player)
