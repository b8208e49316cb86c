"""This module advises what to lay away, from the mean hand and crib of every discard."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import ceil, floor, fsum

from scorer.cards import (
    DECK,
    AnyCard,
    Card,
    CardsLike,
    Rank,
    RankOnly,
    as_cards,
    card_count_error,
    cards_with_suits,
    codes,
    labels,
    require_distinct,
)
from scorer.combinations import number_in_words
from scorer.errors import GameError
from scorer.rules import MIN_PLAYERS, STANDARD, Rules, rules_for_game
from scorer.show import rank_points
from scorer.strategy import chances
from scorer.strategy.cribs import RandomCribs
from scorer.strategy.odds import Odds, mix_in
from scorer.strategy.scores import ScoresLike, read_score
from scorer.strategy.skilled import SkilledCribs, play_points
from scorer.strategy.unseen import Unseen
from scorer.suits import NOBS_POINTS, suit_points

ASSUMPTION = (
    "These are exact means, assuming that the rest of the crib is random cards. "
    "They leave out the play, the state of the board and what an opponent would choose to lay away."
)
_SKILLED_OPPONENT = (
    "These are averages against an opponent who lays away and plays well. The play is what the "
    "kept cards peg, less what the opponent pegs, in simulated deals."
)
SKILLED_ASSUMPTION = f"{_SKILLED_OPPONENT} The scores on the board are not taken into account."
SCORE_ASSUMPTION = f"{_SKILLED_OPPONENT} The order is by the chance of winning from this score."
RANKS_ALONE_ASSUMPTION = (
    "Cards without suits are not counted as a flush, and his nobs counts for its average."
)
NOT_SKILLED = "Advice against a skilled opponent is only for two-player six-card."

# Means that agree to this many decimal places differ only by floating-point error.
_SIGNIFICANT_DECIMALS = 9
# Chances of winning are known no better than this, so closer ones are ranked by their points.
_WIN_DECIMALS = 4


@dataclass(frozen=True)
class Discard:
    """A discard is one choice of cards to lay away, with what it is worth.

    `hand`, `crib` and `play` are means, and `net` is what they come to for our side. `lowest` and
    `highest` bound the hand over the starters.

    >>> best = rank_discards("5H 5D 5S JC 2C 9D", dealer=True)[0]
    >>> best.lowest, best.highest
    (14, 29)
    """

    discard: tuple[AnyCard, ...]
    keep: tuple[AnyCard, ...]
    hand: float
    crib: float
    net: float
    lowest: int
    highest: int
    play: float | None = None  # This is known only against a skilled opponent.
    win: float | None = None  # This is our chance of winning the game, if the score is known.

    def to_json(self) -> dict[str, object]:
        figures = {name: value for name, value in vars(self).items() if value is not None}
        return figures | {"discard": codes(self.discard), "keep": codes(self.keep)}


def rank_discards(
    cards: CardsLike,
    *,
    dealer: bool,
    game: str = STANDARD.game,
    skilled: bool = False,
    score: ScoresLike | None = None,
) -> list[Discard]:
    """Return every discard, best first. `dealer` says that the crib is our side's.

    `skilled` assumes a good opponent, and adds the play. It is for two-player six-card alone.
    `score` is ours and theirs in a game to 121. It implies `skilled`, and ranks by `win`.
    A card may be a rank alone. It is then part of no flush, and nobs is averaged over its suits.

    >>> [str(card) for card in rank_discards("2C 3D 9H TS JC QD", dealer=False)[0].discard]
    ['9H', 'QD']
    """
    cards, rules = as_cards(cards), rules_for_game(game)
    _require_whole_deal(cards, rules)
    score, _ = read_score(score, dealer)
    is_two_player_six_card = rules == STANDARD and len(cards) == STANDARD.dealt_to(MIN_PLAYERS)
    if score and not is_two_player_six_card:
        raise GameError("Advice by the score is only for two-player six-card. Leave the score out.")
    needs = chances.holes_needed(*score) if score else None
    skilled = is_two_player_six_card and (skilled or score is not None)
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
        totals = _count_hands(keep, unseen)
        hand = fsum(chance * totals[starter] for starter, chance in unseen.starter_chances.items())
        # A total has a fraction where nobs may or may not fall, and the range takes in both.
        lowest = floor(min(totals.values()))
        highest = ceil(max(totals.values()))
        crib = cribs.mean(discard)
        play = play_points(keep, dealer) if skilled else None
        net = hand + crib if dealer else hand - crib
        if play is not None:
            net += play
        win = None
        if needs and isinstance(cribs, SkilledCribs):
            shows = _list_shows(totals, cribs.odds_by_starter(discard), unseen, dealer)
            win = round(chances.after_discard(needs, dealer, keep, shows), _WIN_DECIMALS)
        options.append(Discard(discard, keep, hand, crib, net, lowest, highest, play, win))
    return sorted(options, key=lambda option: (-(option.win or 0), -_rounded_net(option)))


def _rounded_net(option: Discard) -> float:
    return round(option.net, _SIGNIFICANT_DECIMALS)


def score_note(options: Sequence[Discard]) -> str:
    """Return a sentence if the discard that wins most often is not the one with the most points."""
    best, most_points = options[0], max(options, key=_rounded_net)
    if best.win is None or most_points.win is None or most_points is best:
        return ""
    best_win, other_win = f"{best.win:.1%}", f"{most_points.win:.1%}"
    how_often = "a shade more often" if best_win == other_win else "more often"
    figures = "" if best_win == other_win else f": {best_win} against {other_win}"
    return (
        f"Laying away {labels(most_points.discard)} makes the most points, but at this score "
        f"{labels(best.discard)} wins {how_often}{figures}."
    )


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


def _list_shows(
    totals: Mapping[Card, float], cribs: Mapping[Rank, Odds], unseen: Unseen, dealer: bool
) -> dict[tuple[bool, int], list[float]]:
    """Work through each starter, for the odds that `chances.after_discard` takes.

    `totals` has the hand's score with each, and `cribs` the odds of the crib's.
    """
    hands: dict[tuple[Rank, int], float] = defaultdict(float)
    for starter, total in totals.items():
        chance = unseen.starter_chances[starter]
        hands[starter.rank, floor(total)] += chance * (1 - total % 1)
        if nobs_chance := total % 1:
            hands[starter.rank, ceil(total)] += chance * nobs_chance
    shows: dict[tuple[bool, int], list[float]] = defaultdict(list)
    for (rank, hand), chance in hands.items():
        dealers, pones = (hand, 0) if dealer else (0, hand)
        mix_in(shows[rank == Rank.JACK, pones], cribs[rank], chance, dealers)
    return shows


def _count_hands(keep: tuple[AnyCard, ...], unseen: Unseen) -> dict[Card, float]:
    """Return what a hand scores with each starter, which is a mean if nobs is not known."""
    ranks = [card.rank for card in keep]
    by_rank = {rank: rank_points(tuple(sorted((*ranks, rank)))) for rank in Rank}
    suited = tuple(cards_with_suits(keep))
    if len(suited) < len(keep):
        return {
            starter: by_rank[starter.rank] + NOBS_POINTS * unseen.nobs_chance(keep, starter)
            for starter in unseen.starter_chances
        }
    # Any one starter of a suit scores the same flush and nobs as the rest.
    one_of_each_suit = {starter.suit: starter for starter in unseen.starter_chances}
    by_suit = {suit: suit_points(suited, starter) for suit, starter in one_of_each_suit.items()}
    return {card: by_rank[card.rank] + by_suit[card.suit] for card in unseen.starter_chances}
