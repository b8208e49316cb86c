"""This module knows which cards one player has not seen, and how their suits may lie.

A card that is known by its rank alone, whether it was dealt or is still to be drawn, is as likely
to be any card of that rank which was not named. So one rank's suits say nothing of another's.
"""

from collections.abc import Iterable, Sequence

from scorer.cards import AnyCard, Card, Rank, RankOnly, Suit


class Unseen:
    """The unseen cards are the pack less one player's deal.

    `unnamed` is the pack less the cards that were named with their suits. `ranks_alone` are the
    rest of the deal, and each of them is one of the unnamed cards.
    """

    def __init__(self, unnamed: Sequence[Card], ranks_alone: Sequence[RankOnly] = ()) -> None:
        self.size = len(unnamed) - len(ranks_alone)
        self._suits_left = {
            rank: [card.suit for card in unnamed if card.rank == rank] for rank in Rank
        }
        self.count_by_rank = {
            rank: len(self._suits_left[rank]) - ranks_alone.count(RankOnly(rank)) for rank in Rank
        }
        # Each unnamed card that may be the starter is listed with the chance that it will be.
        self.starter_chances = {
            card: self.count_by_rank[card.rank] / len(self._suits_left[card.rank]) / self.size
            for card in unnamed
            if self.count_by_rank[card.rank]
        }

    def suit_chance(self, card: AnyCard, suit: Suit) -> float:
        """Return the chance that a card, which may be a rank alone, is of this suit."""
        suits = self._suits_left[card.rank] if card.suit is None else [card.suit]
        return 1 / len(suits) if suit in suits else 0.0

    def nobs_chance(self, held: Iterable[AnyCard], starter: AnyCard) -> float:
        """Return the chance that these cards include the jack of the starter's suit."""
        if starter.rank == Rank.JACK:
            return 0.0
        return sum(
            self.suit_chance(card, suit) * self.suit_chance(starter, suit)
            for card in held
            if card.rank == Rank.JACK
            for suit in Suit
        )


def common_suit(cards: Iterable[AnyCard]) -> Suit | None:
    """Return the suit that these cards are all known to have, if there is one."""
    suits = {card.suit for card in cards}
    return suits.pop() if len(suits) == 1 else None
