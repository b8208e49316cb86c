"""What to lay away: the exact mean hand and crib of every discard."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb, prod

from scorer.cards import DECK, Card, Rank, Suit, codes, require_distinct, wrong_number
from scorer.combinations import points_of
from scorer.rules import USUAL
from scorer.show import count_show, rank_combinations
from scorer.suits import NOBS_POINTS, is_nobs

ASSUMPTION = (
    "These are exact means, assuming that the rest of the crib is random cards. "
    "They leave out the play, the state of the board and what an opponent would choose to lay away."
)

Draws = list[tuple[tuple[Rank, ...], int]]


@dataclass(frozen=True)
class Discard:
    """`hand` and `crib` are means, and `lowest` and `highest` bound the hand."""

    discard: tuple[Card, ...]
    keep: tuple[Card, ...]
    hand: float
    crib: float
    net: float
    lowest: int
    highest: int

    def to_json(self) -> dict[str, object]:
        return {**vars(self), "discard": codes(self.discard), "keep": codes(self.keep)}


def rank_discards(cards: Sequence[Card], *, dealer: bool) -> list[Discard]:
    """Every discard, best first. `dealer` says that the crib is our side's."""
    if len(cards) not in USUAL.dealt:
        raise wrong_number("Advice needs the six cards dealt, or five for three or four", cards)
    require_distinct(cards)
    unseen = [card for card in DECK if card not in cards]
    laid_away = len(cards) - USUAL.hand_size
    draws = _draws(unseen, USUAL.show_size - laid_away)
    options = []
    for discard in combinations(cards, laid_away):
        keep = tuple(card for card in cards if card not in discard)
        totals = [count_show(keep, starter).total for starter in unseen]
        hand = sum(totals) / len(totals)
        crib = _mean_rank_points(discard, draws) + _mean_suit_points(discard, unseen)
        net = hand + crib if dealer else hand - crib
        options.append(Discard(discard, keep, hand, crib, net, min(totals), max(totals)))
    return sorted(options, key=lambda option: -round(option.net, 9))


def _draws(unseen: Sequence[Card], size: int) -> Draws:
    """Each set of ranks that can complete the crib, with the number of ways to draw it."""
    left = Counter(card.rank for card in unseen)
    return [
        (ranks, ways)
        for ranks in combinations_with_replacement(Rank, size)
        if (ways := prod(comb(left[rank], ranks.count(rank)) for rank in set(ranks)))
    ]


@cache
def _rank_points(ranks: tuple[Rank, ...]) -> int:
    return points_of(rank_combinations([Card(rank, Suit.CLUBS) for rank in ranks]))


def _mean_rank_points(discard: Sequence[Card], draws: Draws) -> float:
    own = tuple(card.rank for card in discard)
    points = sum(ways * _rank_points(tuple(sorted(own + ranks))) for ranks, ways in draws)
    return points / sum(ways for _, ways in draws)


def _mean_suit_points(discard: Sequence[Card], unseen: Sequence[Card]) -> float:
    """The crib's flush and nobs, from their chances."""
    drawn = USUAL.show_size - len(discard)
    matching = sum(all(card.suit == laid.suit for laid in discard) for card in unseen)
    flush = comb(matching, drawn) / comb(len(unseen), drawn)
    jacks = [card for card in unseen if card.rank == Rank.JACK]
    chance_in_crib = (drawn - 1) / (len(unseen) - 1)
    nobs = sum(
        sum(is_nobs(card, starter) for card in discard)
        + chance_in_crib * sum(is_nobs(jack, starter) for jack in jacks if jack != starter)
        for starter in unseen
    )
    return flush * USUAL.show_size + NOBS_POINTS * nobs / len(unseen)
