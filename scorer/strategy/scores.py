"""This module reads two scores as players write them."""

import re
from dataclasses import dataclass

from scorer.errors import GameError, quote

ScoresLike = tuple[int, int] | str

_SCORE = r"(\*?)([0-9]{1,3})(\*?)"
_BETWEEN = r"(?:\s*(?:[-:/,\N{EN DASH}\N{EM DASH}]|to)\s*|\s+)"
_SCORES = re.compile(_SCORE + _BETWEEN + _SCORE, re.IGNORECASE)


@dataclass(frozen=True)
class Scores:
    """These are two scores in the order given. A star on one of them says who deals."""

    pair: tuple[int, int]
    first_deals: bool | None = None

    @property
    def dealer_first(self) -> tuple[int, int]:
        return self.pair[::-1] if self.first_deals is False else self.pair


def parse_scores(scores: object) -> Scores:
    """Read two numbers, or text such as 95-102, 95 to 102 or 95*-102."""
    text = "-".join(map(str, scores)) if isinstance(scores, list | tuple) else str(scores)
    found = _SCORES.fullmatch(text.strip())
    if found is None:
        raise GameError(f"{quote(text)} is not two scores. Write them as in 95-102.")
    first_star, second_star = bool(found[1] or found[3]), bool(found[4] or found[6])
    if first_star and second_star:
        raise GameError(f"{quote(text)} has two stars. Put one on the dealer's score alone.")
    return Scores((int(found[2]), int(found[5])), first_star if first_star or second_star else None)


def read_score(score: object, dealer: bool | None) -> tuple[tuple[int, int] | None, bool | None]:
    """Return our score and theirs, and whether we deal, as far as either was given."""
    scores = None if score is None else parse_scores(score)
    return scores.pair if scores else None, _is_our_crib(dealer, scores)


def _is_our_crib(dealer: bool | None, scores: Scores | None) -> bool | None:
    """Return whether we deal, as it was said outright or by a star. Our score is the first."""
    starred = scores.first_deals if scores else None
    if None not in (dealer, starred) and dealer != starred:
        raise GameError(
            "The star marks the dealer's score, and it disagrees with whose crib you said it is. "
            "Give your own score first."
        )
    return starred if dealer is None else dealer
