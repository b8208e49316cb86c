"""Cribbage solitaire is six deals from one pack, and a last hand of the four cards left."""

import hashlib
from dataclasses import dataclass

from scorer.cards import DECK, Card, Rank
from scorer.combinations import Combination, Kind, total_points
from scorer.count_exercise import CountExercise, NamedCombination
from scorer.errors import GameError
from scorer.rules import HEELS_POINTS, MIN_PLAYERS, STANDARD
from scorer.show import count_show, rank_combinations

DEALS = 6
DEALT = STANDARD.dealt_to(MIN_PLAYERS)
LAID_AWAY = DEALT - STANDARD.hand_size
# The pack adds two cards to the crib. The card after them is the starter, and is then dealt again.
_CARDS_PER_DEAL = DEALT + LAID_AWAY
_COUNTS_PER_DEAL = 2  # a hand and a crib


def shuffle_pack(code: str) -> list[Card]:
    """Order the pack by a hash, so that a code deals the same cards in every version of Python."""
    return sorted(DECK, key=lambda card: hashlib.sha256(f"{code}:{card}".encode()).digest())


def single_hand(code: str) -> CountExercise:
    """Deal one hand and a starter, with no discard. A hand that scores nothing is dealt again."""
    *held, starter = shuffle_pack(code)[: STANDARD.hand_size + 1]
    show = count_show(sorted(held), starter)
    return CountExercise.of(show) if show.total else single_hand(f"{code}+")


@dataclass(frozen=True)
class Solitaire:
    """This is one run of solitaire: its shuffle, each discard, and the finds of each count."""

    code: str
    laid_away: tuple[tuple[Card, ...], ...] = ()
    # There is a hand and then a crib for each deal, and after them the last hand.
    counts: tuple[tuple[NamedCombination, ...], ...] = ()

    def __post_init__(self) -> None:
        deals = len(self.laid_away)
        min_counts = _COUNTS_PER_DEAL * (deals - 1)
        max_counts = _COUNTS_PER_DEAL * deals
        if deals == DEALS:
            max_counts += 1
        if deals > DEALS or not min_counts <= len(self.counts) <= max_counts:
            raise GameError("That is not the next step of this run.")
        for deal, cards in enumerate(self.laid_away):
            from_the_deal = set(cards) & set(self.dealt(deal))
            if len(cards) != LAID_AWAY or len(from_the_deal) != LAID_AWAY:
                raise GameError("Choose two of the six cards to lay away.")

    def _pack_from(self, deal: int) -> list[Card]:
        """Return the cards that remain at the start of this deal, in order."""
        return shuffle_pack(self.code)[deal * _CARDS_PER_DEAL :]

    def dealt(self, deal: int) -> list[Card]:
        return sorted(self._pack_from(deal)[:DEALT])

    def starter(self, deal: int) -> Card:
        return self._pack_from(deal)[_CARDS_PER_DEAL]

    def heels(self, deal: int) -> int:
        return HEELS_POINTS if self.starter(deal).rank == Rank.JACK else 0

    @property
    def is_over(self) -> bool:
        return len(self.counts) > _COUNTS_PER_DEAL * DEALS

    @property
    def must_lay_away(self) -> bool:
        deals = len(self.laid_away)
        return deals < DEALS and len(self.counts) == _COUNTS_PER_DEAL * deals

    def tally(self, count: int, finds: tuple[NamedCombination, ...]) -> CountExercise:
        """Return the exercise for one count, with these finds made.

        It raises CribbageError if one of them is wrong.
        """
        deal, count_in_deal = divmod(count, _COUNTS_PER_DEAL)
        if deal == DEALS:
            return self._last_hand().with_finds(finds)
        is_crib = count_in_deal == 1
        laid_away = self.laid_away[deal]
        if is_crib:
            held = sorted([*laid_away, *self._pack_from(deal)[DEALT:_CARDS_PER_DEAL]])
        else:
            held = [card for card in self.dealt(deal) if card not in laid_away]
        show = count_show(held, self.starter(deal), crib=is_crib)
        return CountExercise.of(show).with_finds(finds)

    def _last_hand(self) -> CountExercise:
        """Return the exercise for the four cards left over, which have no starter."""
        cards = tuple(sorted(self._pack_from(DEALS)))
        combinations = rank_combinations(cards)
        if len({card.suit for card in cards}) == 1:
            combinations.append(Combination(Kind.FLUSH, cards, len(cards)))
        return CountExercise(cards, tuple(combinations), has_starter=False)

    @property
    def tallies(self) -> list[CountExercise]:
        """Return the exercise for each finished count."""
        return [self.tally(count, finds) for count, finds in enumerate(self.counts)]

    @property
    def score(self) -> int:
        """Return the points found and his heels. What was missed is lost, as in muggins."""
        heels = sum(map(self.heels, range(len(self.laid_away))))
        return heels + sum(tally.points for tally in self.tallies)

    @property
    def points_missed(self) -> int:
        return sum(total_points(tally.missed) for tally in self.tallies)
