"""This module advises which card to lay in the play of two-player six-card.

It searches each card, every reply to it, our best answer and every reply to that. The opponent's
cards are not known, so each reply counts by its chance.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from scorer.cards import MAX_CARD_VALUE, AnyCard, Rank
from scorer.combinations import FIFTEEN
from scorer.play import GO_POINTS, MAX_COUNT
from scorer.strategy.piles import EMPTY, VALUES, Pile, lay_on, pile_of
from scorer.strategy.sight import Sight, ranks_of
from scorer.strategy.tables import Ranks

ASSUMPTION = (
    "Net is what you peg with this card and your next, less what the opponent pegs with two "
    "replies. It is an average over what a good opponent may hold, and ignores the score."
)
COUNTS_THAT_SUIT_A_TEN = (FIFTEEN - MAX_CARD_VALUE, MAX_COUNT - MAX_CARD_VALUE)
_REPLIES_SEARCHED = 2
_MAX_CACHED_PILES = 10_000
_SIGNIFICANT_DECIMALS = 9


@dataclass(frozen=True)
class LayOption:
    """An option is a card that may be laid, with what it is worth."""

    card: AnyCard
    points: int  # The card scores these at once, apart from any go.
    net: float  # These are the points that it is expected to gain, less those that it gives away.
    reply_chances: dict[Rank, float]  # They add up to less than 1 where the opponent may say go.

    def to_json(self) -> dict[str, object]:
        return {"card": str(self.card), "points": self.points, "net": self.net}


def rank_lays(sight: Sight, replies_searched: int = _REPLIES_SEARCHED) -> list[LayOption]:
    """Return each card that fits, best first. There is none if the player must say go."""
    search = _Search(sight, replies_searched)
    pile = pile_of(ranks_of(sight.pile))
    hand = tuple(sorted(ranks_of(sight.held)))
    options = []
    for card in dict.fromkeys(sight.held):
        if step := lay_on(pile, card.rank):
            points, after = step
            rest = _without(hand, card.rank)
            net = points + search.after_our_card(after, rest, sight.opponent_holds, MAX_COUNT)
            replies = search.replies(after, sight.opponent_holds, MAX_COUNT)
            options.append(LayOption(card, points, float(net), replies))
    # Of two cards that are worth the same, the higher goes first, since low cards win goes.
    return sorted(
        options, key=lambda option: (-round(option.net, _SIGNIFICANT_DECIMALS), -option.card.rank)
    )


def lays_json(options: Sequence[LayOption]) -> dict[str, object]:
    """Return the object that docs/reference.md describes under "Which card to lay"."""
    return {"options": [option.to_json() for option in options], "assumption": ASSUMPTION}


def _without(hand: Ranks, rank: Rank) -> Ranks:
    position = hand.index(rank)
    return hand[:position] + hand[position + 1 :]


@lru_cache(maxsize=_MAX_CACHED_PILES)
def _steps(pile: Pile) -> dict[Rank, tuple[int, Pile]]:
    """Map each rank that fits to its points and the pile that it leaves, the opponent's pick first.

    The opponent is taken to score all that they can, then to avoid 5 and 21, and then to lay high.
    """
    steps = {rank: step for rank in VALUES if (step := lay_on(pile, rank))}

    def appeal(rank: Rank) -> tuple[int, bool, Rank]:
        points, after = steps[rank]
        return points, after.total not in COUNTS_THAT_SUIT_A_TEN, rank

    return {rank: steps[rank] for rank in sorted(steps, key=appeal, reverse=True)}


class _Search:
    """A search gives the mean of what we go on to peg, less what the opponent pegs.

    In each method, `hand` is what we hold, `holds` is how many cards the opponent has, and
    `go_count` is the lowest count at which they have said go in the search.
    """

    def __init__(self, sight: Sight, replies_searched: int) -> None:
        self._weights = sight.opponent_weights()
        # The search ends when the opponent is down to so many cards, or else with the play.
        self._last_holds = max(sight.opponent_holds - replies_searched, 0) or None
        self.replies = cache(self._find_replies)
        self.after_our_card = cache(self._value_after_our_card)
        self._after_their_card = cache(self._value_after_their_card)

    def _find_replies(self, pile: Pile, holds: int, go_count: int) -> dict[Rank, float]:
        """Return the chance of each reply, which is laid if it is held and no better card is."""
        if not holds:
            return {}
        weights = self._weights
        if go_count < MAX_COUNT:
            weights = {
                rank: weight if go_count + VALUES[rank] > MAX_COUNT else 0.0
                for rank, weight in weights.items()
            }
        total_weight = weight_left = sum(weights.values())
        chances = {}
        holds_none_better = 1.0
        for rank in _steps(pile):
            if weights[rank]:
                weight_left -= weights[rank]
                holds_none_as_good = (weight_left / total_weight) ** holds
                chances[rank] = holds_none_better - holds_none_as_good
                holds_none_better = holds_none_as_good
        return chances

    def _value_after_our_card(self, pile: Pile, hand: Ranks, holds: int, go_count: int) -> float:
        """Value a pile on which we laid last, or which the opponent is to lead."""
        if pile.total == MAX_COUNT:
            pile = EMPTY
        value, go_chance = self._value_replies(pile, hand, holds, go_count)
        if not go_chance:
            return value
        go_count = min(go_count, pile.total)
        after_go = self._value_best_card(pile, hand, holds, go_count)
        if after_go is None and pile != EMPTY:
            after_go = GO_POINTS + self.after_our_card(EMPTY, hand, holds, go_count)
        return value + go_chance * (after_go or 0.0)

    def _value_after_their_card(self, pile: Pile, hand: Ranks, holds: int, go_count: int) -> float:
        """Value a pile on which the opponent laid last, or which we are to lead."""
        if holds == self._last_holds:
            return 0.0
        if pile.total == MAX_COUNT:
            pile = EMPTY
        best = self._value_best_card(pile, hand, holds, go_count)
        if best is not None:
            return best
        if pile == EMPTY:  # We have no cards left, so the opponent leads.
            return self.after_our_card(pile, hand, holds, go_count)
        value, go_chance = self._value_replies(pile, hand, holds, go_count)
        if not go_chance:
            return value
        after_go = self._after_their_card(EMPTY, hand, holds, min(go_count, pile.total))
        return value + go_chance * (after_go - GO_POINTS)

    def _value_best_card(self, pile: Pile, hand: Ranks, holds: int, go_count: int) -> float | None:
        """Value our best card, or return None if none fits."""
        steps = _steps(pile)
        values = []
        for rank in set(hand):
            if rank in steps:
                points, after = steps[rank]
                rest = _without(hand, rank)
                values.append(points + self.after_our_card(after, rest, holds, go_count))
        return max(values, default=None)

    def _value_replies(
        self, pile: Pile, hand: Ranks, holds: int, go_count: int
    ) -> tuple[float, float]:
        """Return the replies' values, each times its chance, and the chance that there is none."""
        steps = _steps(pile)
        value = 0.0
        go_chance = 1.0
        for rank, chance in self.replies(pile, holds, go_count).items():
            points, after = steps[rank]
            value += chance * (self._after_their_card(after, hand, holds - 1, go_count) - points)
            go_chance -= chance
        return value, round(go_chance, _SIGNIFICANT_DECIMALS)
