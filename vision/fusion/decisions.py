"""This module names each candidate, and decides which are listed and which are in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorer.cards import DECK, Card, Rank, Suit
from vision.fusion.candidates import Candidate
from vision.fusion.settings import Thresholds
from vision.image.affine import Array

# However sure one card's name is, another of that name has this chance: two packs may be mixed, or
# the first may be misread. So a card is never made certain merely because its best name is taken.
_REPEAT_PROBABILITY = 0.01
_FURTHER_RIVAL_FACTOR = 0.25  # Rivals after the first need this share of `Thresholds.rival`.


@dataclass(frozen=True, eq=False)
class Named:
    """This is a candidate with its name and its doubts. `SeenCard` explains the fields."""

    candidate: Candidate
    card: Card
    confidence: float
    runners_up: tuple[Card, ...]
    rivals: tuple[Card, ...]
    faint: bool
    rank_hidden: bool
    is_repeat: bool  # It reads as a card that another has a better claim to.
    is_legible: bool  # Its rank or its suit is known well enough to list it by.


@dataclass(frozen=True)
class Decision:
    cards: list[Named]  # the likeliest first
    maybe: list[Named]
    missing_count: int  # of the expected cards
    may_have_more: bool  # Something looks like a card, and gave no candidate.

    @property
    def sure(self) -> bool:
        """This is true when whatever looks like a card has been named, and none is missing."""
        is_doubtful = any(each.faint or each.rivals for each in self.cards)
        return not (is_doubtful or self.maybe or self.missing_count or self.may_have_more)

    @property
    def unnamed_count(self) -> int:
        """This many seem to be cards, but cannot be read well enough to be listed."""
        illegible = sum(not each.faint and not each.is_legible for each in self.maybe)
        return max(illegible, int(self.may_have_more))


def decide(
    candidates: Sequence[Candidate],
    chance_of_more: float,
    thresholds: Thresholds,
    expect: int | None = None,
    known: Card | None = None,
) -> Decision:
    """Name the candidates. `known` is one of the `expect` cards that need not be in view."""
    likely = [each for each in candidates if each.presence >= thresholds.maybe]
    is_short = expect is not None and len(likely) < expect
    # With a card missing, a hidden rank is more likely that card than the known one.
    named = _name_each_once(likely, thresholds, known if is_short else None)
    named.sort(key=lambda each: -each.candidate.presence)
    cards = [
        each
        for each in named
        if each.candidate.is_probable and each.is_legible and not each.is_repeat
    ]
    maybe = [each for each in named if each not in cards]
    may_have_more = chance_of_more >= thresholds.more
    if expect is None:
        return Decision(cards, maybe, 0, may_have_more)

    def shortfall() -> int:
        return expect - len({each.card for each in cards} | ({known} if known else set()))

    while shortfall() > 0 and maybe:
        cards.append(maybe.pop(0))
    while shortfall() < 0 and cards and cards[-1].faint:
        maybe.insert(0, cards.pop())
    if len(cards) == expect:  # With every expected card in view, one more is unlikely.
        maybe = [each for each in maybe if each.candidate.is_probable]
    return Decision(cards, maybe, max(0, shortfall()), may_have_more and len(cards) < expect)


def _name_each_once(
    candidates: Sequence[Candidate], thresholds: Thresholds, elsewhere: Card | None
) -> list[Named]:
    """Let the candidates choose their names in turn, the surest first."""
    named: list[Named] = []
    is_taken = np.zeros(len(DECK), bool)
    taken_probabilities = np.zeros(len(DECK))
    for candidate in sorted(candidates, key=lambda each: -each.presence * each.probabilities.max()):
        if is_taken.all():
            break
        weights = candidate.probabilities * (1 - taken_probabilities).clip(min=_REPEAT_PROBABILITY)
        if elsewhere and not candidate.shows_rank and weights.max() < 0.5:
            weights[DECK.index(elsewhere)] = 0
        named.append(_name(candidate, weights / weights.sum(), is_taken, thresholds))
        is_taken[DECK.index(named[-1].card)] = True
        taken_probabilities[DECK.index(named[-1].card)] = named[-1].confidence
    return [_without_rivals_in_view(each, named) for each in named]


def _name(candidate: Candidate, probabilities: Array, is_taken: Array, limits: Thresholds) -> Named:
    order = np.argsort(-probabilities).tolist()
    best = next(i for i in order if not is_taken[i])
    others = [i for i in order if i != best]
    by_rank = probabilities.reshape(len(Rank), len(Suit))
    ranks, suits = by_rank.sum(axis=1), by_rank.sum(axis=0)
    rank_hidden = not candidate.shows_rank and 1 - ranks.max() >= limits.rival
    rivals = []
    if rank_hidden:
        rivals = [i for i in others if suits[DECK[i].suit] >= limits.rival]
    elif 1 - probabilities[best] >= limits.rival:
        floor = limits.rival * _FURTHER_RIVAL_FACTOR
        rivals = [i for i in others if i == others[0] or probabilities[i] >= floor]
    return Named(
        candidate,
        DECK[best],
        confidence=candidate.presence * float(probabilities[best]),
        runners_up=tuple(DECK[i] for i in others),
        rivals=tuple(DECK[i] for i in rivals),
        faint=candidate.presence < limits.solid,
        rank_hidden=bool(rank_hidden),
        is_repeat=bool(probabilities[is_taken].sum() > 0.5),
        is_legible=bool(max(ranks.max(), suits.max()) >= limits.legible),
    )


def _without_rivals_in_view(one: Named, everyone: Sequence[Named]) -> Named:
    """Offer no card that is plainly elsewhere in the photo. A doubt stays, with the next rival."""
    plain = {other.card for other in everyone if not other.rank_hidden and not other.faint}
    runners_up = tuple(card for card in one.runners_up if card not in plain)
    rivals = tuple(card for card in one.rivals if card not in plain)
    return replace(one, runners_up=runners_up, rivals=rivals or runners_up[: bool(one.rivals)])
