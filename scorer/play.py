"""This module scores the play, and tracks whose turn it is.

`score_play` scores a card. The point for a go is scored in `Play.go`, or in `Play.lay` when the
card itself leaves nobody able to play.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, takewhile
from math import comb

from scorer.cards import (
    MAX_CARD_VALUE,
    AnyCard,
    CardsLike,
    as_cards,
    card_count_error,
    require_distinct,
)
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
    """A peg holds what the last of `cards` scored. They are those laid since the count was 0.

    >>> peg = score_play("K 5")
    >>> peg.count, peg.total
    (15, 2)
    """

    cards: tuple[AnyCard, ...]
    count: int
    combinations: tuple[Combination, ...]

    @property
    def total(self) -> int:
        return total_points(self.combinations)


def score_play(cards: CardsLike, *, last: bool = False) -> Peg:
    """Score the card just laid. `last` says that it took the go or was the last card.

    >>> score_play("4 6 5").total
    5
    """
    laid = as_cards(cards)
    if not laid:
        raise card_count_error("The play needs at least one card", laid)
    require_distinct(laid)
    count = _add_up_count(laid)

    scored = []
    if count == FIFTEEN:
        scored.append(Combination(Kind.FIFTEEN, laid, FIFTEEN_POINTS))
    same_rank = len(list(takewhile(lambda card: card.rank == laid[-1].rank, reversed(laid))))
    if same_rank > 1:
        scored.append(Combination(Kind.PAIR, laid[-same_rank:], comb(same_rank, 2) * PAIR_POINTS))
    for start in range(len(laid)):
        run = laid[start:]
        if is_run(run):
            scored.append(Combination(Kind.RUN, run, len(run)))
            break  # Only the longest run scores.
    if count == MAX_COUNT:
        scored.append(Combination(Kind.THIRTY_ONE, laid, THIRTY_ONE_POINTS))
    elif last:
        scored.append(Combination(Kind.GO, laid[-1:], GO_POINTS))
    return Peg(laid, count, tuple(scored))


def running_counts(cards: Sequence[AnyCard]) -> list[int]:
    """Return the count that each card makes, even past 31."""
    return list(accumulate(card.value for card in cards))


def _add_up_count(cards: Sequence[AnyCard]) -> int:
    """Return the count after these cards, refusing one that would take it past 31."""
    count = 0
    for card in cards:
        if count + card.value > MAX_COUNT:
            raise PlayError(
                f"{card.label} would take the count from {count} to {count + card.value}, past 31. "
                "A player with no card that fits says go, and then the count starts again."
            )
        count += card.value
    return count


@dataclass(frozen=True)
class LaidCard:
    """This is a card of the play, with the player who laid it."""

    player: int
    card: AnyCard


@dataclass
class Play:
    """This tracks one deal's play, a card or a go at a time. `to_play` is None once it is over."""

    players: int
    hand_size: int
    to_play: int | None
    ends_after_one_count: bool = False  # The play ends at the first 31 or go.
    laid: list[LaidCard] = field(default_factory=list)
    pile: list[LaidCard] = field(default_factory=list)  # These were laid since the count was 0.
    _passed: set[int] = field(default_factory=set)  # These players said go in this count.
    # This is the lowest count at which each player said go. A later card that fitted is a renege.
    _lowest_go_count: dict[int, int] = field(default_factory=dict)

    def copy(self) -> "Play":
        return replace(
            self,
            laid=self.laid.copy(),
            pile=self.pile.copy(),
            _passed=self._passed.copy(),
            _lowest_go_count=self._lowest_go_count.copy(),
        )

    @property
    def count(self) -> int:
        return sum(laid.card.value for laid in self.pile)

    @property
    def go_is_possible(self) -> bool:
        """Return whether the count is so high that some card would not fit."""
        return self.count + MAX_CARD_VALUE > MAX_COUNT

    @property
    def active_players(self) -> list[int]:
        """Return the players who have cards, and have not said go since the count was 0."""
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
        """Return the count at which the player said go, if this card would have fitted then."""
        count = self._lowest_go_count.get(player, MAX_COUNT)
        return count if count + card.value <= MAX_COUNT else None

    def player(self) -> int:
        """Return whose turn it is, or raise PlayError if the play is over."""
        if self.to_play is None:
            raise PlayError("Every card of this deal has been played.")
        return self.to_play

    def lay(self, card: AnyCard) -> Peg:
        """Lay a card and return its score, with the go's point if it leaves nobody able to play."""
        player = self.player()
        if card.suit is not None and any(laid.card == card for laid in self.laid):
            raise PlayError(f"{card.label} has already been played in this deal. Choose another.")
        peg = score_play([*(laid.card for laid in self.pile), card])
        self.laid.append(LaidCard(player, card))
        self.pile.append(LaidCard(player, card))
        if self.active_players and peg.count < MAX_COUNT:
            self._pass_turn(player)
            return peg
        self._start_next_count()
        return score_play(peg.cards, last=True)

    def go(self, *, for_everyone: bool = False) -> Peg | None:
        """Say go for the player whose turn it is, or with `for_everyone` for all who remain.

        While somebody may still play, the turn passes and the result is None. Once nobody can, the
        result is the point for the go, which belongs to whoever laid the last card.
        """
        player = self.player()
        if not self.go_is_possible:
            raise PlayError(
                f"The count is {self.count}, so any card fits. Lay one instead of a go."
            )
        passing_players = self.active_players if for_everyone else [player]
        for passing in passing_players:
            self._passed.add(passing)
            earlier_count = self._lowest_go_count.get(passing, MAX_COUNT)
            self._lowest_go_count[passing] = min(self.count, earlier_count)
        if self.active_players:
            self._pass_turn(player)
            return None
        cards = tuple(laid.card for laid in self.pile)
        peg = Peg(cards, self.count, (Combination(Kind.GO, cards[-1:], GO_POINTS),))
        self._start_next_count()
        return peg

    def _pass_turn(self, player: int) -> None:
        """Give the turn to the first player to the left who may still play, or to nobody."""
        to_the_left = [(player + step) % self.players for step in range(1, self.players + 1)]
        active_players = self.active_players
        self.to_play = next((other for other in to_the_left if other in active_players), None)

    def _start_next_count(self) -> None:
        """Clear the pile, and give the lead to the left of whoever laid the last card."""
        self.pile = []
        self._passed = set()
        self._pass_turn(self.laid[-1].player)
        if self.ends_after_one_count:
            self.to_play = None
