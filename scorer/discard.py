"""What to lay away: the mean hand and crib of every discard."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement
from math import comb, prod

from scorer import skilled as self_play
from scorer.cards import DECK, Card, Rank, card_count_error, codes, require_distinct
from scorer.combinations import number_in_words
from scorer.rules import MIN_PLAYERS, STANDARD, Rules, rules_for_game
from scorer.show import rank_points
from scorer.suits import NOBS_POINTS, is_nobs, suit_points

ASSUMPTION = (
    "These are exact means, assuming that the rest of the crib is random cards. "
    "They leave out the play, the state of the board and what an opponent would choose to lay away."
)
SKILLED_ASSUMPTION = (
    "These means assume an opponent who lays away and plays well. The play is what the kept cards "
    "peg less what they concede, in simulated deals. They leave out the state of the board."
)
NOT_SKILLED = "Advice against a skilled opponent is only for two-player six-card."

Draws = list[tuple[tuple[Rank, ...], int]]


@dataclass(frozen=True)
class Discard:
    """`hand`, `crib` and `play` are means, and `lowest` and `highest` bound the hand."""

    discard: tuple[Card, ...]
    keep: tuple[Card, ...]
    hand: float
    crib: float
    net: float
    lowest: int
    highest: int
    play: float | None = None  # only against a skilled opponent

    def to_json(self) -> dict[str, object]:
        figures = {name: value for name, value in vars(self).items() if value is not None}
        return figures | {"discard": codes(self.discard), "keep": codes(self.keep)}


def rank_discards(
    cards: Sequence[Card], *, dealer: bool, game: str = STANDARD.game, skilled: bool = False
) -> list[Discard]:
    """Every discard, best first. `dealer` says that the crib is our side's.

    `skilled` assumes a good opponent, and adds the play. It is for two-player six-card alone.
    """
    rules = rules_for_game(game)
    if len(cards) not in rules.dealt_sizes:
        usual, *others = map(number_in_words, rules.dealt_sizes)
        need = f"Advice needs the {usual} cards dealt"
        raise card_count_error(need + "".join(f", or {n} for three or four" for n in others), cards)
    require_distinct(cards)
    skilled = skilled and rules == STANDARD and len(cards) == STANDARD.dealt_to(MIN_PLAYERS)
    unseen = [card for card in DECK if card not in cards]
    laid_away = len(cards) - rules.hand_size
    crib_of = (
        self_play.SkilledCribs(unseen, dealer)
        if skilled
        else _RandomCribs(unseen, rules, laid_away)
    )
    options = []
    for discard in combinations(cards, laid_away):
        keep = tuple(card for card in cards if card not in discard)
        totals = [_hand_points(keep, starter) for starter in unseen]
        hand, crib = sum(totals) / len(totals), crib_of.mean(discard)
        play = self_play.play_points(keep, dealer) if skilled else None
        net = (hand + crib if dealer else hand - crib) + (play or 0)
        options.append(Discard(discard, keep, hand, crib, net, min(totals), max(totals), play))
    return sorted(options, key=lambda option: -round(option.net, 9))


def _hand_points(keep: tuple[Card, ...], starter: Card) -> int:
    ranks = tuple(sorted(card.rank for card in (*keep, starter)))
    return rank_points(ranks) + suit_points(keep, starter)


class _RandomCribs:
    """The cribs that any of the unseen cards complete, each as likely as the next."""

    def __init__(self, unseen: Sequence[Card], rules: Rules, laid_away: int) -> None:
        self._unseen, self._drawn = unseen, rules.crib_size + 1 - laid_away
        left = Counter(card.rank for card in unseen)
        self._draws: Draws = [
            (ranks, ways)
            for ranks in combinations_with_replacement(Rank, self._drawn)
            if (ways := prod(comb(left[rank], ranks.count(rank)) for rank in set(ranks)))
        ]

    def mean(self, discard: Sequence[Card]) -> float:
        own = tuple(card.rank for card in discard)
        points = sum(ways * rank_points(tuple(sorted(own + ranks))) for ranks, ways in self._draws)
        return points / comb(len(self._unseen), self._drawn) + self._suit_points(discard)

    def _suit_points(self, discard: Sequence[Card]) -> float:
        """The flush and nobs, from their chances."""
        unseen, drawn = self._unseen, self._drawn
        matching = sum(all(card.suit == laid.suit for laid in discard) for card in unseen)
        flush = comb(matching, drawn) / comb(len(unseen), drawn)
        jacks = [card for card in unseen if card.rank == Rank.JACK]
        chance_in_crib = (drawn - 1) / (len(unseen) - 1)
        nobs = sum(
            sum(is_nobs(card, starter) for card in discard)
            + chance_in_crib * sum(is_nobs(jack, starter) for jack in jacks if jack != starter)
            for starter in unseen
        )
        return flush * (len(discard) + drawn) + NOBS_POINTS * nobs / len(unseen)
