"""This module advises which card to lay in the play of two-player six-card.

It searches each card, every reply to it, our best answer and every reply to that. The opponent's
cards are not known, so each reply counts by its chance.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from scorer.cards import MAX_CARD_VALUE, AnyCard, Rank, codes
from scorer.combinations import FIFTEEN
from scorer.play import GO_POINTS, MAX_COUNT
from scorer.rules import STANDARD
from scorer.strategy.chances import Race, holes_needed
from scorer.strategy.piles import EMPTY, VALUES, Pile, lay_on, pile_of
from scorer.strategy.sight import Sight, ranks_of
from scorer.strategy.tables import Ranks

_NET = (
    "Net is what you peg with this card and your next, less what the opponent pegs with two "
    "replies. It is an average over what a good opponent may hold"
)
ASSUMPTION = f"{_NET}, and ignores the score."
SCORE_ASSUMPTION = (
    f"{_NET}. The order is by the chance of winning from this score, with average hands to count."
)
COUNTS_THAT_SUIT_A_TEN = (FIFTEEN - MAX_CARD_VALUE, MAX_COUNT - MAX_CARD_VALUE)
_REPLIES_SEARCHED = 2
_MAX_CACHED_PILES = 10_000
_SIGNIFICANT_DECIMALS = 9
_WIN_DECIMALS = 4  # Chances are known no better, so closer ones are ranked by their points.
_CARDS_IN_PLAY = 2 * STANDARD.hand_size

Needs = tuple[int, int] | None  # These are our holes to go and theirs, where the aim is to win.


@dataclass(frozen=True)
class LayOption:
    """An option is a card that may be laid, with what it is worth.

    >>> from scorer import rank_lays
    >>> [(str(option.card), option.points) for option in rank_lays("5 9 2 A", pile="K")][0]
    ('5', 2)
    """

    card: AnyCard
    points: int  # The card scores these at once, apart from any go.
    net: float  # These are the points that it is expected to gain, less those that it gives away.
    reply_chances: dict[Rank, float]  # They add up to less than 1 where the opponent may say go.
    win: float | None = None  # This is our chance of winning the game, if the score is known.

    def to_json(self) -> dict[str, object]:
        figures = {"card": str(self.card), "points": self.points, "net": self.net}
        return figures if self.win is None else figures | {"win": self.win}


def weigh_lays(
    sight: Sight, score: tuple[int, int] | None = None, dealer: bool | None = None
) -> list[LayOption]:
    """Return each card that fits, best first. There is none if the player must say go.

    `score` is ours and theirs in a game to 121, and ranks by the chance of winning. `dealer` says
    that the crib is ours.
    """
    search = _Search(sight, _REPLIES_SEARCHED)
    options = [
        LayOption(card, points, search.value(card), search.replies_to(card))
        for card, points in sight.points_by_card().items()
    ]
    # Of two cards that are worth the same, the higher goes first, since low cards win goes.
    options.sort(key=lambda option: (-round(option.net, _SIGNIFICANT_DECIMALS), -option.card.rank))
    if score is None:
        return options
    race = Race(holes_needed(*score), sight.seat if dealer is None else dealer)
    wins = find_win_chances(sight, race)
    options = [replace(each, win=round(wins[each.card], _WIN_DECIMALS)) for each in options]
    return sorted(options, key=lambda each: (each.points < race.needs[0], -(each.win or 0)))


def find_win_chances(
    sight: Sight,
    race: Race,
    replies_searched: int = _REPLIES_SEARCHED,
    cards: Iterable[AnyCard] = (),
) -> dict[AnyCard, float]:
    """Return our chance of winning the game after each of these cards, or each that fits."""
    search = _Search(sight, replies_searched, race)
    return {card: search.value(card) for card in cards or sight.points_by_card()}


def assumption_of(options: Sequence[LayOption]) -> str:
    return SCORE_ASSUMPTION if any(option.win is not None for option in options) else ASSUMPTION


def lays_json(sight: Sight, options: Sequence[LayOption]) -> dict[str, object]:
    """Return the object that docs/reference.md describes under "Which card to lay"."""
    return {
        "pile": codes(sight.pile),
        "count": pile_of(ranks_of(sight.pile)).total,
        "options": [option.to_json() for option in options],
        "assumption": assumption_of(options),
    }


@cache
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

    With a race it gives our chance of winning instead. In each method, `hand` is what we hold,
    `holds` is how many cards the opponent has, and `go_count` is the lowest count at which they
    have said go in the search.
    """

    def __init__(self, sight: Sight, replies_searched: int, race: Race | None = None) -> None:
        self._sight, self._race = sight, race
        self._pile = pile_of(ranks_of(sight.pile))
        self._weights = sight.opponent_weights()
        # The search ends when the opponent is down to so many cards, or else with the play.
        self._last_holds = max(sight.opponent_holds - replies_searched, 0) or None
        self._at_end = cache(self._value_at_end)
        self._replies = cache(self._find_replies)
        self._after_our_card = cache(self._value_after_our_card)
        self._after_their_card = cache(self._value_after_their_card)

    def value(self, card: AnyCard) -> float:
        """Value a card that we may lay now."""
        points, after = _steps(self._pile)[card.rank]
        rest = _without(tuple(sorted(ranks_of(self._sight.held))), card.rank)
        needs = self._race.needs if self._race else None
        return self._we_peg(points, after, rest, self._sight.opponent_holds, MAX_COUNT, needs)

    def replies_to(self, card: AnyCard) -> dict[Rank, float]:
        _, after = _steps(self._pile)[card.rank]
        return self._replies(after, self._sight.opponent_holds, MAX_COUNT)

    def _we_peg(
        self, points: int, pile: Pile, hand: Ranks, holds: int, go_count: int, needs: Needs
    ) -> float:
        if needs is None:
            return points + self._after_our_card(pile, hand, holds, go_count, None)
        ours, theirs = needs
        if points >= ours:
            return 1.0
        return self._after_our_card(pile, hand, holds, go_count, (ours - points, theirs))

    def _they_peg(
        self, points: int, pile: Pile, hand: Ranks, holds: int, go_count: int, needs: Needs
    ) -> float:
        if needs and points >= needs[1]:
            return 0.0
        later = needs and (needs[0], needs[1] - points)
        if holds == self._last_holds:
            value = self._at_end(len(hand) + holds, later)
        else:
            value = self._after_their_card(pile, hand, holds, go_count, later)
        return value if needs else value - points

    def _value_at_end(self, cards_left: int, needs: Needs) -> float:
        """Value the position at which the search or the play ends."""
        if self._race is None or needs is None:
            return 0.0
        return self._race.chance(needs, _CARDS_IN_PLAY - cards_left)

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

    def _value_after_our_card(
        self, pile: Pile, hand: Ranks, holds: int, go_count: int, needs: Needs
    ) -> float:
        """Value a pile on which we laid last, or which the opponent is to lead."""
        if pile.total == MAX_COUNT:
            pile = EMPTY
        value, go_chance = self._value_replies(pile, hand, holds, go_count, needs)
        if not go_chance:
            return value
        go_count = min(go_count, pile.total)
        after_go = self._value_best_card(pile, hand, holds, go_count, needs)
        if after_go is None and pile != EMPTY:
            after_go = self._we_peg(GO_POINTS, EMPTY, hand, holds, go_count, needs)
        if after_go is None:
            after_go = self._at_end(len(hand) + holds, needs)
        return value + go_chance * after_go

    def _value_after_their_card(
        self, pile: Pile, hand: Ranks, holds: int, go_count: int, needs: Needs
    ) -> float:
        """Value a pile on which the opponent laid last, or which we are to lead."""
        if pile.total == MAX_COUNT:
            pile = EMPTY
        best = self._value_best_card(pile, hand, holds, go_count, needs)
        if best is not None:
            return best
        if pile == EMPTY:  # We have no cards left, so the opponent leads.
            return self._after_our_card(pile, hand, holds, go_count, needs)
        value, go_chance = self._value_replies(pile, hand, holds, go_count, needs)
        if not go_chance:
            return value
        go_count = min(go_count, pile.total)
        return value + go_chance * self._they_peg(GO_POINTS, EMPTY, hand, holds, go_count, needs)

    def _value_best_card(
        self, pile: Pile, hand: Ranks, holds: int, go_count: int, needs: Needs
    ) -> float | None:
        """Value our best card, or return None if none fits."""
        steps = _steps(pile)
        values = []
        for rank in set(hand):
            if rank in steps:
                points, after = steps[rank]
                values.append(
                    self._we_peg(points, after, _without(hand, rank), holds, go_count, needs)
                )
        return max(values, default=None)

    def _value_replies(
        self, pile: Pile, hand: Ranks, holds: int, go_count: int, needs: Needs
    ) -> tuple[float, float]:
        """Return the replies' values, each times its chance, and the chance that there is none."""
        steps = _steps(pile)
        value = 0.0
        go_chance = 1.0
        for rank, chance in self._replies(pile, holds, go_count).items():
            points, after = steps[rank]
            value += chance * self._they_peg(points, after, hand, holds - 1, go_count, needs)
            go_chance -= chance
        return value, round(go_chance, _SIGNIFICANT_DECIMALS)
