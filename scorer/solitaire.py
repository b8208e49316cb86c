"""Cribbage solitaire: six deals from one pack, and a last hand of the four cards left."""

import hashlib
from dataclasses import dataclass

from scorer.cards import DECK, Card, Rank
from scorer.combinations import Combination, Kind
from scorer.count_exercise import CountExercise, NamedCombination
from scorer.errors import GameError
from scorer.rules import HEELS_POINTS, MIN_PLAYERS, STANDARD
from scorer.show import count_show, rank_combinations

DEALS = 6
TARGET = STANDARD.target
DEALT = STANDARD.dealt_to(MIN_PLAYERS)
LAID_AWAY = DEALT - STANDARD.hand_size
_CARDS_A_DEAL = DEALT + LAID_AWAY  # its starter is the next deal's first card


def shuffle_pack(code: str) -> list[Card]:
    """By a hash, since a shared code must deal the same cards in every version of Python."""
    return sorted(DECK, key=lambda card: hashlib.sha256(f"{code}:{card}".encode()).digest())


@dataclass(frozen=True)
class Solitaire:
    """A run: its shuffle, what was laid away in each deal, and what was found in each count."""

    code: str
    laid_away: tuple[tuple[Card, ...], ...] = ()
    counts: tuple[
        tuple[NamedCombination, ...], ...
    ] = ()  # a hand and a crib for each deal, and the last hand

    def __post_init__(self) -> None:
        deals, counts = len(self.laid_away), len(self.counts)
        if deals > DEALS or not 2 * deals - 2 <= counts <= 2 * deals + (deals == DEALS):
            raise GameError("That is not the next step of this run.")
        for deal, cards in enumerate(self.laid_away):
            if not len(cards) == len(set(cards) & set(self.dealt(deal))) == LAID_AWAY:
                raise GameError("Choose two of the six cards to lay away.")

    def _cards(self, deal: int) -> list[Card]:
        return shuffle_pack(self.code)[deal * _CARDS_A_DEAL :]

    def dealt(self, deal: int) -> list[Card]:
        return sorted(self._cards(deal)[:DEALT])

    def starter(self, deal: int) -> Card:
        return self._cards(deal)[_CARDS_A_DEAL]

    def heels(self, deal: int) -> int:
        return HEELS_POINTS * (self.starter(deal).rank == Rank.JACK)

    @property
    def is_over(self) -> bool:
        return len(self.counts) > 2 * DEALS

    @property
    def must_lay_away(self) -> bool:
        return len(self.counts) == 2 * len(self.laid_away) < 2 * DEALS

    def tally(self, count: int, finds: tuple[NamedCombination, ...]) -> CountExercise:
        """That count, with those finds. Raises CribbageError if one of them is wrong."""
        deal, crib = divmod(count, 2)
        if deal == DEALS:
            cards = tuple(sorted(self._cards(deal)))
            one_suit = len({card.suit for card in cards}) == 1
            flush = [Combination(Kind.FLUSH, cards, len(cards))] * one_suit
            tally = CountExercise(cards, (*rank_combinations(cards), *flush), has_starter=False)
        else:
            away = self.laid_away[deal]
            kept = [card for card in self.dealt(deal) if card not in away]
            held = sorted([*away, *self._cards(deal)[DEALT:_CARDS_A_DEAL]]) if crib else kept
            tally = CountExercise.of(count_show(held, self.starter(deal), crib=bool(crib)))
        return tally.with_finds(finds)

    @property
    def tallies(self) -> list[CountExercise]:
        return [self.tally(count, finds) for count, finds in enumerate(self.counts)]

    @property
    def score(self) -> int:
        """What was missed is lost, as in muggins."""
        heels = sum(map(self.heels, range(len(self.laid_away))))
        return heels + sum(tally.points for tally in self.tallies)
