"""The rules of cribbage, in the standard library alone.

Where to look:

- A hand or a crib is counted in `show`, and its flush and nobs in `suits`.
- A card of the play is scored by `play.score_play`, and a go by `play.Play.go`.
- A claim is judged in `muggins`.
- A game is a list of `events`, which `game.Game` replays to get the pegs and the `log`.
- A `match` is a series of games, and a `record` is what is saved of it.
- The games and the house rules are data in `rules`, which says how to add one.
- Advice on discards and on the play, winning chances and reviews are in `strategy`.
"""

from typing import TYPE_CHECKING

from scorer.cards import Card, Rank, Suit, parse_cards
from scorer.combinations import Combination, Kind
from scorer.errors import CribbageError
from scorer.muggins import Verdict, judge_claim
from scorer.play import Peg, score_play
from scorer.show import Show, count_show
from scorer.strategy.discard import Discard, rank_discards

if TYPE_CHECKING:
    from scorer.library import LayOption, dealer_chance, rank_lays, replay, review

__all__ = [
    "Card",
    "Combination",
    "CribbageError",
    "Discard",
    "Kind",
    "LayOption",
    "Peg",
    "Rank",
    "Show",
    "Suit",
    "Verdict",
    "count_show",
    "dealer_chance",
    "judge_claim",
    "parse_cards",
    "rank_discards",
    "rank_lays",
    "replay",
    "review",
    "score_play",
]


def __getattr__(name: str) -> object:
    """Import the rest on first use, so that counting a hand never waits for them."""
    if name in __all__:
        from scorer import library

        return getattr(library, name)
    raise AttributeError(f"module 'scorer' has no attribute {name!r}")
