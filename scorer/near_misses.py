"""A near miss is something that a player may expect to score in the show, and that does not."""

from collections.abc import Sequence

from scorer.cards import AnyCard, Rank
from scorer.combinations import Combination, Kind, number_in_words


def explain_near_misses(
    hand: Sequence[AnyCard], starter: AnyCard, scored: Sequence[Combination]
) -> list[str]:
    """Return a note for each thing in these cards that looks as if it should score."""
    scored_kinds = {combination.kind for combination in scored}
    suits = [card.suit for card in hand]
    ranks = {card.rank for card in (*hand, starter)}
    held = number_in_words(len(hand))
    notes = []
    if suits[0] is not None and len(set(suits)) == 1 and Kind.FLUSH not in scored_kinds:
        notes.append(
            f"No flush: {held} {suits[0].name.lower()} score in a hand, "
            "but in the crib the starter must match them too."
        )
    all_but_one_match = None not in suits and suits.count(starter.suit) == len(hand) - 1
    if starter.suit is not None and all_but_one_match:
        notes.append(
            f"No flush: {number_in_words(len(hand) - 1)} {starter.suit.name.lower()} "
            "and the starter are not enough. "
            f"All {held} held cards must be of one suit."
        )
    if {Rank.QUEEN, Rank.KING, Rank.ACE} <= ranks:
        notes.append("Q-K-A is not a run: the ace is always low.")
    elif {Rank.KING, Rank.ACE, Rank.TWO} <= ranks:
        notes.append("K-A-2 is not a run: a run does not go round the corner.")
    if starter.rank == Rank.JACK:
        notes.append(
            f"The starter {starter.label} is not nobs. A jack turned up is his heels: "
            "2 to the dealer at the cut, and no part of this count."
        )
    return notes
