"""This module holds what one player can see in the play, and infers the opponent's cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

from scorer.cards import (
    MAX_CARD_VALUE,
    AnyCard,
    CardsLike,
    Rank,
    Suit,
    as_text,
    card_count_error,
    parse_cards,
    require_distinct,
)
from scorer.errors import PlayError, quote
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
        _require_turns_taken(held, pile[: 2 * we_laid + 1], len(pile))
        ours_in_pile = max(min(len(pile) // 2, we_laid), len(pile) - STANDARD.hand_size)
        # In any earlier count, the opponent is taken to have laid as many cards as we did.
        they_laid = (len(pile) - ours_in_pile) + (we_laid - ours_in_pile)
        their_turns = tuple(ranks_of(pile[:end]) for end in range(len(pile), 0, -2))
        opponent_holds = max(STANDARD.hand_size - they_laid, 0)
        return cls(tuple(held), tuple(pile), their_turns, opponent_holds, tuple(seen))

    @property
    def seat(self) -> bool | None:
        """Return whether we deal, which shows only in the first count: pone leads it."""
        we_laid = STANDARD.hand_size - len(self.held)
        return len(self.pile) % 2 == 1 if len(self.pile) // 2 == we_laid else None

    def points_by_card(self) -> dict[AnyCard, int]:
        """Return what each card that fits would score at once."""
        pile = pile_of(ranks_of(self.pile))
        return {card: step[0] for card in self.held if (step := lay_on(pile, card.rank))}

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


def _require_turns_taken(held: Sequence[AnyCard], in_turn: Sequence[AnyCard], size: int) -> None:
    """Refuse a pile that goes on past the cards laid `in_turn`, though we could have played."""
    count = sum(card.value for card in in_turn)
    if size > len(in_turn) and any(count + card.value <= MAX_COUNT for card in held):
        raise PlayError(
            f"With {len(held)} still held, the pile cannot be {size} cards, since you would have "
            "laid every other one. Give only the cards that are left in your hand."
        )


def parse_pile(words: CardsLike) -> list[AnyCard]:
    """Read the cards of a pile, refusing a number that may be its count."""
    text = as_text(words).strip()
    if text in map(str, range(MAX_CARD_VALUE + 1, MAX_COUNT + 1)):
        raise PlayError(
            f"{quote(text)} may be the count, and advice needs the cards. "
            "Give those laid since the count was 0, with spaces between, as in K Q 5."
        )
    return parse_cards(text)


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
