"""This module advises what to lay away, from the mean hand and crib of every discard."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import ceil, floor, fsum

from scorer.cards import (
    DECK,
    AnyCard,
    Card,
    RankOnly,
    card_count_error,
    cards_with_suits,
    codes,
    require_distinct,
)
from scorer.combinations import number_in_words
from scorer.cribs import RandomCribs
from scorer.rules import MIN_PLAYERS, STANDARD, Rules, rules_for_game
from scorer.show import rank_points
from scorer.skilled import SkilledCribs, play_points
from scorer.suits import NOBS_POINTS, suit_points
from scorer.unseen import Unseen

ASSUMPTION = (
    "These are exact means, assuming that the rest of the crib is random cards. "
    "They leave out the play, the state of the board and what an opponent would choose to lay away."
)
SKILLED_ASSUMPTION = (
    "These are averages against an opponent who lays away and plays well. The play is what the "
    "kept cards peg, less what the opponent pegs, in simulated deals. "
    "The scores on the board are not taken into account."
)
RANKS_ALONE_ASSUMPTION = (
    "Cards without suits are not counted as a flush, and his nobs counts for its average."
)
NOT_SKILLED = "Advice against a skilled opponent is only for two-player six-card."

# Means that agree to this many decimal places differ only by floating-point error.
_SIGNIFICANT_DECIMALS = 9


@dataclass(frozen=True)
class Discard:
    """A discard is one choice of cards to lay away, with what it is worth.

    `hand`, `crib` and `play` are means, and `net` is what they come to for our side. `lowest` and
    `highest` bound the hand over the starters.
    """

    discard: tuple[AnyCard, ...]
    keep: tuple[AnyCard, ...]
    hand: float
    crib: float
    net: float
    lowest: int
    highest: int
    play: float | None = None  # This is known only against a skilled opponent.

    def to_json(self) -> dict[str, object]:
        figures = {name: value for name, value in vars(self).items() if value is not None}
        return figures | {"discard": codes(self.discard), "keep": codes(self.keep)}


def rank_discards(
    cards: Sequence[AnyCard], *, dealer: bool, game: str = STANDARD.game, skilled: bool = False
) -> list[Discard]:
    """Return every discard, best first. `dealer` says that the crib is our side's.

    `skilled` assumes a good opponent, and adds the play. It is for two-player six-card alone.
    A card may be a rank alone. It is then part of no flush, and nobs is averaged over its suits.
    """
    rules = rules_for_game(game)
    _require_whole_deal(cards, rules)
    skilled = skilled and rules == STANDARD and len(cards) == STANDARD.dealt_to(MIN_PLAYERS)
    unnamed = [card for card in DECK if card not in cards]
    ranks_alone = [card for card in cards if isinstance(card, RankOnly)]
    unseen = Unseen(unnamed, ranks_alone)
    discard_size = len(cards) - rules.hand_size
    draw_size = rules.crib_size + 1 - discard_size
    cribs = (
        SkilledCribs(unnamed, dealer, ranks_alone) if skilled else RandomCribs(unseen, draw_size)
    )

    options = []
    for discard, keep in _list_splits(cards, discard_size):
        totals = {starter: _count_hand(keep, starter, unseen) for starter in unseen.starter_chances}
        hand = fsum(chance * totals[starter] for starter, chance in unseen.starter_chances.items())
        # A total has a fraction where nobs may or may not fall, and the range takes in both.
        lowest = floor(min(totals.values()))
        highest = ceil(max(totals.values()))
        crib = cribs.mean(discard)
        play = play_points(keep, dealer) if skilled else None
        net = hand + crib if dealer else hand - crib
        if play is not None:
            net += play
        options.append(Discard(discard, keep, hand, crib, net, lowest, highest, play))
    return sorted(options, key=lambda option: -round(option.net, _SIGNIFICANT_DECIMALS))


def distinct_discards(options: Iterable[Discard]) -> list[Discard]:
    """Return the discards in order, less each that has the ranks and figures of an earlier one."""
    first_of_each: dict[object, Discard] = {}
    for option in options:
        ranks = sorted(card.rank for card in option.discard)
        figures = [option.hand, option.crib, option.play or 0, option.lowest, option.highest]
        rounded = [round(figure, _SIGNIFICANT_DECIMALS) for figure in figures]
        first_of_each.setdefault((*ranks, *rounded), option)
    return list(first_of_each.values())


def _list_splits(
    cards: Sequence[AnyCard], discard_size: int
) -> Iterator[tuple[tuple[AnyCard, ...], tuple[AnyCard, ...]]]:
    """Yield each discard with the cards that it leaves. Two equal ranks alone are one choice."""
    listed = set()
    for discard in combinations(cards, discard_size):
        discard_codes = tuple(sorted(codes(discard)))
        if discard_codes in listed:
            continue
        listed.add(discard_codes)
        keep = list(cards)
        for card in discard:
            keep.remove(card)
        yield discard, tuple(keep)


def _require_whole_deal(cards: Sequence[AnyCard], rules: Rules) -> None:
    """Refuse cards that one player could not have been dealt in this game."""
    if len(cards) not in rules.dealt_sizes:
        usual_size, *other_sizes = map(number_in_words, rules.dealt_sizes)
        need = f"Advice needs the {usual_size} cards dealt"
        for size in other_sizes:
            need += f", or {size} for three or four"
        raise card_count_error(need, cards)
    require_distinct(cards)


def _count_hand(keep: tuple[AnyCard, ...], starter: Card, unseen: Unseen) -> float:
    """Return what a hand scores with this starter, which is a mean if nobs is not known."""
    points = rank_points(tuple(sorted(card.rank for card in (*keep, starter))))
    suited = tuple(cards_with_suits(keep))
    if len(suited) == len(keep):
        return points + suit_points(suited, starter)
    return points + NOBS_POINTS * unseen.nobs_chance(keep, starter)
