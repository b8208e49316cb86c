"""The play of many deals at once, by two players who each look two cards ahead."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from scorer import Rank, score_play
from scorer.cards import RankOnly
from scorer.play import GO_POINTS, MAX_COUNT
from scorer.rules import STANDARD
from vision.affine import Array

RANKS = len(Rank)
PLAYED = RANKS  # stands in a hand for a card that has gone, and never fits
_CARDS = [RankOnly(rank) for rank in Rank]
_VALUE_OF = [*(card.value for card in _CARDS), 0]
_VALUES = np.array(_VALUE_OF)
_SAVING_LOW_CARDS = 0.03  # points for each pip laid: low cards left in hand win goes
_BATCH = 20_000

Pile = tuple[int, ...]


def _count(ranks: Iterable[int]) -> int:
    return sum(map(_VALUE_OF.__getitem__, ranks))


def _what_matters(pile: Pile) -> tuple[int, Pile]:
    """The count, and the last cards that could still be part of a pair or a run."""
    count = _count(pile)
    for start in range(len(pile)):
        tail = pile[start:]
        gaps = set(range(min(tail), max(tail))) - set(tail)
        fillable = count + _count(gaps) <= MAX_COUNT
        if len(set(tail)) == 1 or (len(set(tail)) == len(tail) and fillable):
            return count, tail
    return count, ()


class Piles:
    """Every pile that matters, numbered from the empty one, and what each rank does to it."""

    def __init__(self) -> None:
        piles: list[Pile] = [()]
        numbers, following, points = {_what_matters(()): 0}, [], []
        for pile in piles:
            following.append([0] * (RANKS + 1))
            points.append([-1] * (RANKS + 1))
            for rank in range(RANKS):
                longer = (*pile, rank)
                if _count(longer) > MAX_COUNT or len(longer) > 2 * STANDARD.hand_size:
                    continue
                if longer.count(rank) <= 4:
                    points[-1][rank] = score_play([_CARDS[n] for n in longer]).total
                    following[-1][rank] = numbers.setdefault(_what_matters(longer), len(piles))
                    piles += [longer] * (len(numbers) > len(piles))
        self.following, self.points = np.array(following), np.array(points, np.int8)
        self.counts = np.array([count for count, _ in numbers])
        self.replies = np.stack([self._replies(held) for held in range(STANDARD.hand_size + 1)])
        self.answers = self.points[self.following[:, :RANKS]].clip(min=0).transpose(0, 2, 1).copy()

    def _replies(self, held: int) -> Array:
        """The chance of each reply from an opponent who lays the best of so many random cards."""
        points = self.points[:, :RANKS]
        better = (points[:, None, :] > points[:, :, None]).sum(axis=2)
        equal = (points[:, None, :] == points[:, :, None]).sum(axis=2)
        chances = ((1 - better / RANKS) ** held - (1 - (better + equal) / RANKS) ** held) / equal
        return np.asarray(chances * (points >= 0), np.float32)

    def choice(self, pile: Array, hand: Array, they_hold: Array) -> Array:
        """Where in each hand the best card is: by its points, the reply's and the answer's."""
        points, after = self.points[pile[:, None], hand], self.following[pile[:, None], hand]
        worth = points + _SAVING_LOW_CARDS * _VALUES[hand]
        for place in range(hand.shape[1]):
            laid, others = after[:, place], np.delete(hand, place, axis=1)
            answers = self.answers[laid[:, None], others].max(axis=1)
            replies = self.replies[they_hold, laid]
            worth[:, place] += (replies * (answers - self.points[laid, :RANKS])).sum(axis=1)
            worth[:, place] += (
                GO_POINTS * (1 - replies.sum(axis=1)) * (self.counts[laid] < MAX_COUNT)
            )
        return np.asarray(np.where(points >= 0, worth, -np.inf).argmax(axis=1))


@cache
def piles() -> Piles:
    return Piles()


def _play_batch(hands: Array, laid: Array) -> Array:
    table, deals = piles(), np.arange(len(hands))
    pile: Array = np.zeros(len(hands), int)
    turn: Array = np.zeros(len(hands), int)
    pegged = np.zeros((len(hands), 2), int)
    for card in range(2 * STANDARD.hand_size):
        hand = hands[deals, turn]
        place = table.choice(pile, hand, (hands[deals, 1 - turn] != PLAYED).sum(axis=1))
        laid[:, card] = rank = hand[deals, place]
        hands[deals, turn, place] = PLAYED
        pegged[deals, turn] += table.points[pile, rank]
        pile = table.following[pile, rank]
        can_play: Array = np.asarray((table.points[pile[:, None, None], hands] >= 0).any(axis=2))
        ended = ~can_play.any(axis=1)
        pegged[deals, turn] += GO_POINTS * (ended & (table.counts[pile] < MAX_COUNT))
        pile[ended] = 0
        has_cards = (hands[deals, 1 - turn] != PLAYED).any(axis=1)
        turn = np.where(np.where(ended, has_cards, can_play[deals, 1 - turn]), 1 - turn, turn)
    return pegged


def play(pone: Array, dealer: Array) -> tuple[Array, Array]:
    """What pone and the dealer peg with these hands, and the ranks in the order that they fell."""
    hands = np.stack([pone, dealer], axis=1)
    laid = np.zeros((len(hands), 2 * STANDARD.hand_size), int)
    batches = [slice(start, start + _BATCH) for start in range(0, len(hands), _BATCH)]
    return np.concatenate([_play_batch(hands[batch], laid[batch]) for batch in batches]), laid
