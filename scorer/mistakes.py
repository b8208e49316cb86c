"""This module tells a learner why the cards that they chose do not make what they said."""

from collections.abc import Sequence

from scorer.cards import AnyCard, Rank
from scorer.combinations import (
    FIFTEEN,
    MIN_RUN_LENGTH,
    Combination,
    Kind,
    is_run,
    number_in_words,
)


def explain_wrong_fifteen(cards: Sequence[AnyCard]) -> str:
    values = [card.value for card in cards]
    addition = " + ".join(map(str, values)) if len(values) > 1 else "That"
    return f"{addition} is {sum(values)}, not {FIFTEEN}. An ace is 1, and a court card 10."


def explain_wrong_pair(cards: Sequence[AnyCard]) -> str:
    if len(cards) == 2 and cards[0].value == cards[1].value:
        return "They both count 10, but a pair is two cards of the same rank."
    return "A pair is two cards of the same rank."


def explain_wrong_run(cards: Sequence[AnyCard]) -> str:
    ranks = [card.rank for card in cards]
    if len(cards) < MIN_RUN_LENGTH:
        return "A run needs at least three cards."
    if is_run(cards):
        return "Those are part of a longer run, and only the longest counts."
    if len(set(ranks)) < len(ranks):
        return "A run has one card of each rank. Count each run by itself, and the pair too."
    if {Rank.KING, Rank.ACE} <= set(ranks):
        return "The ace is always low, so a run cannot go from king to ace."
    return "A run is ranks in a row, and these have a gap."


def explain_wrong_flush(
    cards: Sequence[AnyCard],
    *,
    hand_size: int,
    includes_starter: bool,
    crib: bool,
    scored: Sequence[Combination],
) -> str:
    """Say why the chosen cards are not the flush. `scored` is all that the count really scores."""
    if len({card.suit for card in cards} - {None}) > 1:
        return "A flush is all of one suit."
    held_count = len(cards) - 1 if includes_starter else len(cards)
    if held_count < hand_size:
        held = number_in_words(hand_size)
        return f"A flush needs all {held} held cards. The starter cannot stand in."
    flushes = [combination for combination in scored if combination.kind == Kind.FLUSH]
    if flushes and len(flushes[0].cards) > len(cards):
        return "The starter is of that suit too, so it belongs in the flush."
    if crib and not includes_starter:
        return "In the crib, a flush needs the starter too."
    return "A flush is all of one suit."


def explain_wrong_nobs(
    cards: Sequence[AnyCard], *, has_starter: bool, includes_starter: bool
) -> str:
    if not has_starter:
        return "With no starter, there is no nobs."
    if [card.rank for card in cards] != [Rank.JACK]:
        return "His nobs is one card: the jack of the starter's suit."
    if includes_starter:
        return "A jack turned up is his heels, not nobs. It is pegged at the cut."
    return "That jack is not of the starter's suit."
