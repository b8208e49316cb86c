"""This module advises what to lay away, from the mean hand and crib of every discard."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from scorer.cards import DECK, Card, card_count_error, codes, require_distinct
from scorer.combinations import number_in_words
from scorer.random_cribs import RandomCribs
from scorer.rules import MIN_PLAYERS, STANDARD, Rules, rules_for_game
from scorer.show import rank_points
from scorer.skilled import SkilledCribs, play_points
from scorer.suits import suit_points

ASSUMPTION = (
    "These are exact means, assuming that the rest of the crib is random cards. "
    "They leave out the play, the state of the board and what an opponent would choose to lay away."
)
SKILLED_ASSUMPTION = (
    "These means assume an opponent who lays away and plays well. The play is what the kept cards "
    "peg less what they concede, in simulated deals. They leave out the state of the board."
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

    discard: tuple[Card, ...]
    keep: tuple[Card, ...]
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
    cards: Sequence[Card], *, dealer: bool, game: str = STANDARD.game, skilled: bool = False
) -> list[Discard]:
    """Return every discard, best first. `dealer` says that the crib is our side's.

    `skilled` assumes a good opponent, and adds the play. It is for two-player six-card alone.
    """
    rules = rules_for_game(game)
    _require_whole_deal(cards, rules)
    skilled = skilled and rules == STANDARD and len(cards) == STANDARD.dealt_to(MIN_PLAYERS)
    unseen = [card for card in DECK if card not in cards]
    discard_size = len(cards) - rules.hand_size
    draw_size = rules.crib_size + 1 - discard_size
    cribs = SkilledCribs(unseen, dealer) if skilled else RandomCribs(unseen, draw_size)

    options = []
    for discard in combinations(cards, discard_size):
        keep = tuple(card for card in cards if card not in discard)
        totals = [_count_hand(keep, starter) for starter in unseen]
        hand = sum(totals) / len(totals)
        crib = cribs.mean(discard)
        play = play_points(keep, dealer) if skilled else None
        net = hand + crib if dealer else hand - crib
        if play is not None:
            net += play
        options.append(Discard(discard, keep, hand, crib, net, min(totals), max(totals), play))
    return sorted(options, key=lambda option: -round(option.net, _SIGNIFICANT_DECIMALS))


def _require_whole_deal(cards: Sequence[Card], rules: Rules) -> None:
    """Refuse cards that one player could not have been dealt in this game."""
    if len(cards) not in rules.dealt_sizes:
        usual_size, *other_sizes = map(number_in_words, rules.dealt_sizes)
        need = f"Advice needs the {usual_size} cards dealt"
        for size in other_sizes:
            need += f", or {size} for three or four"
        raise card_count_error(need, cards)
    require_distinct(cards)


def _count_hand(keep: tuple[Card, ...], starter: Card) -> int:
    ranks = tuple(sorted(card.rank for card in (*keep, starter)))
    return rank_points(ranks) + suit_points(keep, starter)
