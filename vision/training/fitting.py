"""This module fits fusion's four models in turn, and then its thresholds."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from statistics import median

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from scorer.cards import DECK, Suit
from vision.fusion import weighing
from vision.fusion.candidates import Candidate, fuse
from vision.fusion.coverage import chance_of_more, photo_features
from vision.fusion.decisions import decide
from vision.fusion.linking import cluster, link_logits, pair_features
from vision.fusion.presence import best_witnesses, group_features
from vision.fusion.settings import FusionSettings, Perceptron, Thresholds
from vision.fusion.weighing import add_up, aligned_outlines, witness_features
from vision.image import outlines
from vision.image.affine import Array
from vision.probability import sigmoid
from vision.training import misreadings
from vision.training.fitting_scenes import Case
from vision.training.ground_truth import NOT_A_CARD
from vision.training.randomness import Rng

_ITERATIONS = 300
_HIDDEN_UNITS = 24
# A model pays this much for its weights, in the loss of one example. Photos differ from scenes, and
# a nearly linear model suffers less from that. The weigher must learn rare mistakes, and pays less.
_WEIGHT_COST, _WEIGHER_WEIGHT_COST = 25.0, 8.0
_PAIRS_PER_SCENE = 100  # at most

# What each outcome costs a player.
_QUESTION_COST = 1
_WRONG_LIST_COST = 2  # The cards are not all right, but a doubt says so.
_SILENTLY_SHORT_COST = 4  # A count expects five cards, so it would still ask.
_SILENTLY_WRONG_COST = 30

_THRESHOLD_CHOICES = {
    "maybe": (0.1, 0.15, 0.2, 0.3, 0.4),
    "solid": (0.9, 0.95),  # Scenes have fewer things that pass for cards than photos do.
    "legible": (0.5, 0.6, 0.7, 0.8, 0.9),
    "rival": (0.005, 0.01, 0.02, 0.04, 0.06),
    "more": (0.1, 0.2, 0.3, 0.4, 0.5),
}


def _tensor(arrays: Sequence[Array]) -> Tensor:
    return torch.tensor(np.concatenate(arrays), dtype=torch.float32)


def _fit(
    features: Tensor, output_count: int, total_loss: Callable[[Tensor], Tensor], weight_cost: float
) -> Perceptron:
    """Return the perceptron whose outputs on some features have the least loss."""
    torch.manual_seed(0)
    hidden = nn.Linear(features.shape[1], _HIDDEN_UNITS)
    output = nn.Linear(_HIDDEN_UNITS + features.shape[1], output_count)
    parameters = [*hidden.parameters(), *output.parameters()]
    optimiser = torch.optim.LBFGS(parameters, max_iter=_ITERATIONS, line_search_fn="strong_wolfe")

    def step() -> Tensor:
        optimiser.zero_grad()
        outputs = output(torch.cat([hidden(features).relu(), features], dim=1))
        penalty = hidden.weight.square().sum() + output.weight.square().sum()
        loss = (total_loss(outputs) + weight_cost * penalty) / len(features)
        loss.backward()  # type: ignore[no-untyped-call]
        return loss

    optimiser.step(step)  # type: ignore[no-untyped-call]
    fitted = Perceptron(*(each.detach().numpy().T for each in parameters))
    return Perceptron.from_json(fitted.to_json())  # It is rounded, as it will be when stored.


def _fit_yes_or_no(features: Sequence[Array], labels: Sequence[Array]) -> Perceptron:
    targets = _tensor(labels)

    def total_loss(outputs: Tensor) -> Tensor:
        return functional.binary_cross_entropy_with_logits(outputs[:, 0], targets, reduction="sum")

    return _fit(_tensor(features), 1, total_loss, _WEIGHT_COST)


def _fit_linker(cases: Sequence[Case], rng: Rng) -> Perceptron:
    features, labels = [], []
    for case in cases:
        is_linked = (case.owners == case.owners[:, None]) & (case.owners != NOT_A_CARD)
        # A pair is sampled as often as it counts in clustering. Its label must play no part.
        credence = sigmoid(case.evidence.presence_logits)
        chances = credence * credence[:, None] * min(1, _PAIRS_PER_SCENE / credence.sum() ** 2)
        np.fill_diagonal(chances, 0)
        is_chosen = rng.random(chances.shape) < chances
        features.append(pair_features(case.evidence)[is_chosen])
        labels.append(is_linked[is_chosen])
    return _fit_yes_or_no(features, labels)


def _owners_of_groups(case: Case, members: Array) -> Array:
    return np.asarray(case.owners[best_witnesses(case.evidence, members)[0]])


def _fit_weigher(cases: Sequence[Case], groupings: Sequence[Array]) -> Perceptron:
    features, groups, ranks, suits, errors, true_cards = [], [], [], [], [], list[int]()
    for case, members in zip(cases, groupings, strict=True):
        evidence, owners = case.evidence, _owners_of_groups(case, members)
        all_features, corners = (
            witness_features(evidence, members),
            aligned_outlines(evidence, members),
        )
        all_ranks = weighing.rank_votes(evidence, members)
        for rows, owner in zip(members, owners, strict=True):
            if owner == NOT_A_CARD:
                continue
            true_outline = outlines.turned_like(case.outlines[owner], corners[rows][0])
            height = outlines.card_height(outlines.patch_of(true_outline))
            features.append(all_features[rows])
            groups.append(np.full(rows.sum(), len(true_cards)))
            ranks.append(all_ranks[rows])
            suits.append(evidence.suits[rows])
            errors.append((corners[rows] - true_outline).reshape(-1, 8) / height)
            true_cards.append(case.cards[owner])
    group_of, cards = _tensor(groups).long(), torch.tensor(true_cards)
    return _fit(
        _tensor(features),
        weighing.WEIGHER_OUTPUTS,
        partial(_weigher_loss, group_of, cards, _tensor(ranks), _tensor(suits), _tensor(errors)),
        _WEIGHER_WEIGHT_COST,
    )


def _weigher_loss(
    group_of: Tensor, cards: Tensor, ranks: Tensor, suits: Tensor, errors: Tensor, weighed: Tensor
) -> Tensor:
    """Add the witnesses up as `add_up` does, and return how far that is from the true cards."""

    def by_group(votes: Tensor) -> Tensor:
        return torch.zeros(len(cards), votes.shape[1]).index_add(0, group_of, votes)

    values = weighed.clamp(-8, 8).exp()
    rank_weights, suit_weights, outline_weights = values[:, weighing.WEIGHTS].T[:, :, None]
    floors = weighing.USUAL_FLOOR * values[:, weighing.FLOORS] ** weighing.FLOOR_EXPONENT
    by_rank = by_group(rank_weights * (ranks + floors[:, :1]).log())
    by_suit = by_group(suit_weights * (suits + floors[:, 1:]).log())
    return (
        functional.cross_entropy(by_rank, cards // len(Suit), reduction="sum")
        + functional.cross_entropy(by_suit, cards % len(Suit), reduction="sum")
        + (by_group(outline_weights * errors) / by_group(outline_weights)).abs().sum()
    )


def _fit_judge(
    cases: Sequence[Case], groupings: Sequence[Array], linker: Perceptron, weigher: Perceptron
) -> Perceptron:
    features, labels = [], []
    for case, members in zip(cases, groupings, strict=True):
        evidence, owners = case.evidence, _owners_of_groups(case, members)
        added_up = add_up(evidence, members, weigher(witness_features(evidence, members)))
        features.append(group_features(evidence, members, link_logits(linker, evidence), *added_up))
        is_counted_already = np.tril(owners == owners[:, None], -1).any(axis=1)
        labels.append((owners != NOT_A_CARD) & ~is_counted_already)
    return _fit_yes_or_no(features, labels)


def _fit_auditor(cases: Sequence[Case], fused: Sequence[Sequence[Candidate]]) -> Perceptron:
    features, labels = [], []
    for case, candidates in zip(cases, fused, strict=True):
        found = {
            case.owners[row] for each in candidates if each.is_probable for row in each.witnesses
        }
        features.append(photo_features(candidates, case.face_map)[None])
        labels.append(np.array([not found >= set(np.flatnonzero(case.must_be_found))]))
    return _fit_yes_or_no(features, labels)


def _cost(case: Case, candidates: Sequence[Candidate], more: float, thresholds: Thresholds) -> int:
    decision = decide(candidates, more, thresholds)
    listed = {DECK.index(each.card) for each in decision.cards}
    is_wrong = not listed <= set(case.cards.tolist())
    is_short = not listed >= set(case.cards[case.must_be_found].tolist())
    if not decision.sure:
        return _QUESTION_COST + _WRONG_LIST_COST * (is_wrong or is_short)
    return _SILENTLY_WRONG_COST if is_wrong else _SILENTLY_SHORT_COST * is_short


def _fit_thresholds(
    cases: Sequence[Case], fused: Sequence[Sequence[Candidate]], auditor: Perceptron
) -> Thresholds:
    """Choose each threshold in turn, for the least cost with the others as they stand."""
    outcomes = [
        (case, candidates, chance_of_more(auditor, candidates, case.face_map))
        for case, candidates in zip(cases, fused, strict=True)
    ]
    best = Thresholds(**{name: median(values) for name, values in _THRESHOLD_CHOICES.items()})
    for name, values in _THRESHOLD_CHOICES.items():
        tries = [replace(best, **{name: value}) for value in values]
        best = min(tries, key=lambda each: sum(_cost(*outcome, each) for outcome in outcomes))
    return best


def fit_fusion(cases: Sequence[Case]) -> FusionSettings:
    """Fit all of fusion's weights and thresholds."""
    rng = np.random.default_rng(0)
    witnessed = [case for case in cases if len(case.evidence)]
    cases_to_link = [
        misreadings.with_misread_faces(misreadings.with_twins(case, rng), rng) for case in witnessed
    ]
    linker = _fit_linker(cases_to_link, rng)
    groupings = [
        cluster(link_logits(linker, case.evidence), case.evidence) for case in cases_to_link
    ]
    # A linker that allowed for misread indices would take a pair in a tight fan for one card.
    cases_to_weigh = [misreadings.with_misread_indices(case, rng) for case in cases_to_link]
    weigher = _fit_weigher(cases_to_weigh, groupings)
    judge = _fit_judge(cases_to_link, groupings, linker, weigher)

    thinned = [misreadings.with_a_card_unseen(case, rng) for case in cases]
    fused = [fuse(case.evidence, linker, weigher, judge) for case in thinned]
    auditor = _fit_auditor(thinned, fused)
    return FusionSettings(linker, weigher, judge, auditor, _fit_thresholds(thinned, fused, auditor))
