"""This module adds to fusion's cases what rendered scenes seldom show, and real decks do.

In a scene, a witness that is sure is nearly always right, no card goes unseen, and two cards seldom
have one name. Fusion that was fitted to such scenes alone would never have met those faults.
"""

from dataclasses import replace

import numpy as np

from scorer.cards import DECK, Rank, Suit
from vision.image.affine import Array
from vision.training.fitting_scenes import Case
from vision.training.ground_truth import NOT_A_CARD
from vision.training.randomness import Rng, pick

# The shares of faces whose rank is changed for another.
_MISCOUNTED_SHARE = 0.01
_MISTAKEN_COURT_SHARE = 0.3  # Each pattern of deck has its own pictures for the courts.
_MISREAD_CARD_SHARE = 0.01  # of the cards in full view. All the indices of one make one mistake.
# The shares of scenes that have each feature.
_ONE_PIP_DECK_SHARE = 0.06  # Every face reads as an ace.
_TWIN_SHARE = 0.1
_UNSEEN_CARD_SHARE = 0.03

_COURTS = np.array([Rank.JACK, Rank.QUEEN, Rank.KING]) - 1
_LOOKS_LIKE = {
    Suit.CLUBS: Suit.SPADES,
    Suit.SPADES: Suit.CLUBS,
    Suit.HEARTS: Suit.DIAMONDS,
    Suit.DIAMONDS: Suit.HEARTS,
}


def _swap_best_with(probabilities: Array, other: int) -> None:
    best = int(probabilities.argmax())
    probabilities[[best, other]] = probabilities[[other, best]]


def with_misread_faces(case: Case, rng: Rng) -> Case:
    """Return a case in which some faces have the wrong rank, and an index could show that up."""
    evidence, owners = case.evidence, case.owners
    is_legible = (evidence.presence_logits > 0) & (evidence.rank_hidden < 0.5)
    has_index = np.isin(owners, owners[is_legible & ~evidence.is_face & (owners != NOT_A_CARD)])
    has_pips = evidence.is_face & (evidence.is_unusual < 0.5)
    ranks, has_one_pip = evidence.ranks.copy(), rng.random() < _ONE_PIP_DECK_SHARE
    for row in np.flatnonzero(has_index & has_pips):
        if has_one_pip:
            _swap_best_with(ranks[row], Rank.ACE - 1)
        elif ranks[row].argmax() in _COURTS and rng.random() < _MISTAKEN_COURT_SHARE:
            _swap_best_with(ranks[row], rng.choice(_COURTS))
        elif rng.random() < _MISCOUNTED_SHARE:
            _swap_best_with(ranks[row], int(rng.integers(len(Rank))))
    return replace(case, evidence=replace(evidence, ranks=ranks))


def with_misread_indices(case: Case, rng: Rng) -> Case:
    """Return a case in which some cards' indices are wrong, and a face could show that up."""
    evidence, owners = case.evidence, case.owners
    is_whole_face = evidence.is_face & (evidence.rank_hidden < 0.2) & (owners != NOT_A_CARD)
    ranks, suits = evidence.ranks.copy(), evidence.suits.copy()
    for owner in np.unique(owners[is_whole_face]):
        if rng.random() >= _MISREAD_CARD_SHARE:
            continue
        wrong_suit = _LOOKS_LIKE[DECK[case.cards[owner]].suit]
        mistakes = [(ranks, int(rng.integers(len(Rank)))), (suits, int(wrong_suit))]
        changed, wrong = pick(rng, mistakes)
        for row in np.flatnonzero((owners == owner) & ~evidence.is_face):
            _swap_best_with(changed[row], wrong)
    return replace(case, evidence=replace(evidence, ranks=ranks, suits=suits))


def with_twins(case: Case, rng: Rng) -> Case:
    """Return the case, now and then with one card renamed as another, as if from a second pack."""
    if rng.random() >= _TWIN_SHARE or case.must_be_found.sum() < 2:
        return case
    renamed, other = rng.choice(np.flatnonzero(case.must_be_found), 2, replace=False)
    rank_steps, suit_steps = map(np.diff, np.divmod(case.cards[[renamed, other]], len(Suit)))
    ranks, suits, cards = case.evidence.ranks.copy(), case.evidence.suits.copy(), case.cards.copy()
    rows = case.owners == renamed
    ranks[rows] = np.roll(ranks[rows], rank_steps, axis=1)
    suits[rows] = np.roll(suits[rows], suit_steps, axis=1)
    cards[renamed] = cards[other]
    return replace(case, evidence=replace(case.evidence, ranks=ranks, suits=suits), cards=cards)


def with_a_card_unseen(case: Case, rng: Rng) -> Case:
    """Return the case, now and then without the witnesses of one of its cards."""
    if rng.random() >= _UNSEEN_CARD_SHARE or not case.must_be_found.any():
        return case
    kept = case.owners != rng.choice(np.flatnonzero(case.must_be_found))
    return replace(case, evidence=case.evidence[kept], owners=case.owners[kept])
