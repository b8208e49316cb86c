"""The rules of cribbage, in the standard library alone."""

from scorer.cards import Card, Rank, Suit, parse_cards
from scorer.combinations import Combination, Kind
from scorer.discard import Discard, rank_discards
from scorer.errors import CribbageError
from scorer.muggins import Verdict, judge_claim
from scorer.play import Peg, score_play
from scorer.show import Show, count_show

__all__ = [
    "Card",
    "Combination",
    "CribbageError",
    "Discard",
    "Kind",
    "Peg",
    "Rank",
    "Show",
    "Suit",
    "Verdict",
    "count_show",
    "judge_claim",
    "parse_cards",
    "rank_discards",
    "score_play",
]
