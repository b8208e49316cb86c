"""Par for a pack of solitaire is what the advised discards score, with every point counted."""

from dataclasses import replace
from functools import lru_cache

from scorer.cards import Card, cards_with_suits
from scorer.solitaire import Solitaire
from scorer.strategy.discard import Discard, rank_discards


@lru_cache(maxsize=32)
def advice_for(dealt: tuple[Card, ...]) -> list[Discard]:
    """Rank the discards of a deal. The rest of its crib is random, so no opponent is assumed."""
    return rank_discards(dealt, dealer=True)


@lru_cache(maxsize=4)
def par_for(code: str) -> int:
    """Return par for the pack that a code deals. Luck can take other discards past it."""
    run = Solitaire(code)
    while not run.is_over:
        if run.must_lay_away:
            best = advice_for(tuple(run.dealt(len(run.laid_away))))[0]
            run = replace(run, laid_away=(*run.laid_away, tuple(cards_with_suits(best.discard))))
        else:
            finds = run.tally(len(run.counts), ()).finds_left
            run = replace(run, counts=(*run.counts, tuple(finds)))
    return run.score


def is_win(run: Solitaire) -> bool:
    """Say whether a finished run has reached par, or has missed nothing."""
    return run.score >= par_for(run.code) or not run.points_missed
