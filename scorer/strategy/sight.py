"""This module holds what one player can see in the play, and infers the opponent's cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

from scorer.cards import AnyCard, Rank, Suit, card_count_error, require_distinct
from scorer.errors import PlayError
from scorer.play import MAX_COUNT, score_play
from scorer.rules import STANDARD
from scorer.strategy.piles import VALUES, Pile, lay_on, pile_of
from scorer.strategy.tables import Ranks, table, table_by_ranks

# A rank is this much as likely to be held, once the opponent has passed up points that it makes.
_PASSED_UP_ODDS = 0.25


def ranks_of(cards: Sequence[AnyCard]) -> Ranks:
    return tuple(card.rank for card in cards)


@dataclass(frozen=True)
class Sight:
    """This is all that the player whose turn it is knows."""

    held: tuple[AnyCard, ...]
    pile: tuple[AnyCard, ...]  # These were laid since the count was 0.
    their_turns: tuple[Ranks, ...]  # Each is the pile as the opponent left it, their card last.
    opponent_holds: int
    seen: tuple[AnyCard, ...] = ()  # These are any other cards seen, such as the starter.
    go_count: int = MAX_COUNT  # This is the lowest count at which the opponent has said go.

    @classmethod
    def from_pile(
        cls, held: Sequence[AnyCard], pile: Sequence[AnyCard], seen: Sequence[AnyCard] = ()
    ) -> "Sight":
        """Check the cards, and take it that the players laid in turn, with the opponent last."""
        if not 1 <= len(held) <= STANDARD.hand_size:
            raise card_count_error("A player holds one to four cards in the play", held)
        require_distinct((*held, *pile, *seen))
        we_laid = STANDARD.hand_size - len(held)
        if len(pile) > we_laid + STANDARD.hand_size:
            raise PlayError(
                f"With {len(held)} still held, the pile cannot have {len(pile)} cards. "
                "Give only those laid since the count was 0."
            )
        if pile and score_play(pile).count == MAX_COUNT:
            raise PlayError("The pile makes 31, so the count starts again. Leave out the pile.")
        ours_in_pile = max(min(len(pile) // 2, we_laid), len(pile) - STANDARD.hand_size)
        # In any earlier count, the opponent is taken to have laid as many cards as we did.
        they_laid = (len(pile) - ours_in_pile) + (we_laid - ours_in_pile)
        their_turns = tuple(ranks_of(pile[:end]) for end in range(len(pile), 0, -2))
        opponent_holds = max(STANDARD.hand_size - they_laid, 0)
        return cls(tuple(held), tuple(pile), their_turns, opponent_holds, tuple(seen))

    def opponent_weights(self) -> dict[Rank, float]:
        """Return how likely each rank is, against the others, to be one that the opponent holds."""
        visible = ranks_of((*self.held, *self.pile, *self.seen))
        weights = {}
        for rank, preference in zip(Rank, table("kept"), strict=True):
            unseen = max(len(Suit) - visible.count(rank), 0)
            evidence = prod(_weigh_turn(turn, rank) for turn in self.their_turns)
            fitted_at_their_go = self.go_count + VALUES[rank] <= MAX_COUNT
            weights[rank] = 0.0 if fitted_at_their_go else unseen * preference * evidence
        return weights


def _weigh_turn(turn: Ranks, rank: Rank) -> float:
    """Return how much likelier one of the opponent's turns makes it that they hold this rank."""
    pile, laid = pile_of(turn[:-1]), turn[-1]
    kept_together: float = table_by_ranks("kept_together", 2)[min(laid, rank), max(laid, rank)]
    if _points_for(pile, rank) > _points_for(pile, laid):
        return kept_together * _PASSED_UP_ODDS
    return kept_together


def _points_for(pile: Pile, rank: Rank) -> int:
    step = lay_on(pile, rank)
    return step[0] if step else 0
