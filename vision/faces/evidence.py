"""This module weighs what the faces say against what the indices say.

A face confirms its own index, stands in for one that cannot be read, and puts a card in doubt where
the two disagree. A face alone settles a rank only if the whole middle of the card is in view, since
a covered pip would make a lower card of it.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scorer.cards import DECK, Rank, Suit
from vision import affine
from vision.affine import Array
from vision.corners import CONFIDENT_LOGIT, stack_frames
from vision.faces import geometry
from vision.faces.classifier import Face
from vision.faces.matching import measure_misfits, usual_corners
from vision.identification import Candidate
from vision.poses import estimate_frame
from vision.probability import sigmoid

# Limits on the share of a card's middle that is in view.
_MIN_WHOLE_SHARE = 0.9  # From this, no pip is taken to be covered.
_MIN_NAMEABLE_SHARE = 0.55  # Below this, a face with no index is not named.
_MIN_COUNTED_SHARE = 0.4  # Below this, it is not even counted among the unnamed.

# Limits on the share of a face without an index that other cards' outlines may cover.
_MAX_OVERLAP = 0.5
_MAX_TOP_CARD_OVERLAP = 0.97  # This holds for a whole face with at least the logit below.
_MIN_TOP_CARD_LOGIT = 5.0
_MAX_SIZE_RATIO = 1.6  # between such a face and the card that is nearest to it in size
_SAMPLE_POINTS = np.mgrid[-0.42:0.42:6j, -0.44:0.44:8j].reshape(2, -1).T  # on a face

_SCEPTICISM = 2.0  # This is subtracted from a face's presence logit, as it is from an index's.
_MIN_PRESENCE_ALONE = 0.7  # A face with no index needs this presence to count.
_MIN_SUIT_PROBABILITY_ALONE = 0.7
_MIN_LARGE_PRINT_PROBABILITY = 0.4  # Large print that is less legible may be any bold picture.
_MIN_ORDINARY_CARDS = 2  # This many plain indices suggest an ordinary deck.
_MISREAD_PROBABILITY = 0.01  # However sure the network is, a face may be any card at all.
_LONE_PIP_ODDS = 0.03  # that a card with one pip is of some other given rank, and not an ace
# A face settles a hidden rank if the card is then at least this likely.
_MIN_SETTLING_PROBABILITY = 0.985
_MIN_LEGIBLE_PROBABILITY = 0.88  # Large print on a partly covered card counts as seen from this.
# A whole face disputes its index if it finds that card less likely than this. The cards that it
# prefers then get this share of the probability, which raises a question.
_MAX_DISPUTED_PROBABILITY = 0.003
_DISPUTE_SHARE = 0.3
_MIN_AGREEMENT = 0.3  # A face that gives a faint index's card this much probability confirms it.


def weigh_faces(
    candidates: Sequence[Candidate], faces: Sequence[Face]
) -> tuple[list[Candidate], int]:
    """Return the candidates in the light of the faces, and how many faces could not be named."""
    others = list(candidates)
    result: list[Candidate] = []
    unnamed: list[Array] = []
    faces = _drop_false_large_print(faces, candidates)
    for face in sorted(faces, key=lambda each: -each.visible_share * each.presence_logit):
        own = _find_own_candidate(face, others)
        is_card = is_real(face)
        if own:
            result.append(_combine(own, face))
        else:
            taken = [_outline(each) for each in result] + unnamed
            # A huge glyph that was taken for an index says nothing about where its card lies.
            if not (face.large_print and _is_top_card(face)):
                taken += [_outline(each) for each in others if _is_plain(each)]
            if not is_card or not _has_room(face, taken) or not _is_card_sized(face, taken):
                continue
            if not _can_be_named(face):
                unnamed.append(face.outline)
                continue
            result.append(_stand_in(face))
        others = [
            other
            for other in others
            if other is not own and not (is_card and _is_part_of(other, face, result[-1]))
        ]
    return result + others, len(unnamed)


def is_real(face: Face) -> bool:
    """Return whether a face is likely enough to be a card, with no index to vouch for it."""
    return _presence(face) >= _MIN_PRESENCE_ALONE


def _drop_false_large_print(faces: Sequence[Face], candidates: Sequence[Candidate]) -> list[Face]:
    """Leave out large print if only weak faces suggest it, and the indices read well.

    An ordinary card's corner, seen close, looks like a piece of a large-print card.
    """
    is_large_print_deck = any(face.large_print and _is_top_card(face) for face in faces)
    if is_large_print_deck or sum(map(_is_plain, candidates)) < _MIN_ORDINARY_CARDS:
        return list(faces)
    return [face for face in faces if not face.large_print]


def _outline(candidate: Candidate) -> Array:
    if candidate.outline is not None:
        return candidate.outline
    return geometry.outline_of(estimate_frame(candidate.group))


def _is_top_card(face: Face) -> bool:
    """Return whether a face is plainly a card, with nothing on top of it."""
    return _is_whole(face) and face.presence_logit >= _MIN_TOP_CARD_LOGIT


def _has_room(face: Face, taken: Sequence[Array]) -> bool:
    """Return whether enough of a face is in view, and lies where no other card is known to be.

    Two overlapping cards can together look like a third one, which lies across them.
    """
    if face.visible_share < _MIN_COUNTED_SHARE:
        return False
    points = affine.transform_points(face.frame, _SAMPLE_POINTS)
    shares_taken = [
        (np.abs(geometry.locate_points(outline, points)) < 0.5).all(axis=1) for outline in taken
    ]
    if _is_top_card(face):
        # It may be the top card of a pile, so only a card in the very same place rules it out.
        return all(each.mean() < _MAX_TOP_CARD_OVERLAP for each in shares_taken)
    return bool(np.any(shares_taken, axis=0).mean() < _MAX_OVERLAP)


def _is_card_sized(face: Face, taken: Sequence[Array]) -> bool:
    """Return whether a face is about as large as one of the other cards, if there are any."""
    if not taken:
        return True
    ratios = affine.size(geometry.frame_of(np.array(taken))) / affine.size(face.frame)
    return bool(np.abs(np.log(ratios)).min() < np.log(_MAX_SIZE_RATIO))


def _presence(face: Face) -> float:
    return float(sigmoid(face.presence_logit - _SCEPTICISM))


def _is_whole(face: Face) -> bool:
    return face.visible_share >= _MIN_WHOLE_SHARE


def _likelihoods(face: Face, has_rank: bool = False) -> Array:
    """Return a face's probabilities, tempered by what the network cannot know.

    With `has_rank`, they are for a card whose index shows its rank.
    """
    by_rank = face.probabilities.reshape(len(Rank), len(Suit))
    if not face.large_print:
        # What looks like an ace may be any card of a deck that prints one pip on each.
        by_rank = by_rank + (1 if has_rank else _LONE_PIP_ODDS) * by_rank[0]
    believed = by_rank.ravel() / by_rank.sum()
    return np.asarray((1 - _MISREAD_PROBABILITY) * believed + _MISREAD_PROBABILITY / len(DECK))


def _is_own_face(candidate: Candidate, face: Face) -> bool:
    return bool(measure_misfits([candidate.group], [face.outline]).item() < 1)


def _lies_on(candidate: Candidate, face: Face, limit: float) -> bool:
    points = stack_frames(candidate.group.corners)[:, :, 2]
    return bool((np.abs(geometry.locate_points(face.outline, points)) < limit).all())


def _find_own_candidate(face: Face, candidates: Sequence[Candidate]) -> Candidate | None:
    """Return the candidate whose indices are printed on a face, if there is one."""
    if face.large_print:
        # The index reader can take any huge glyph for an index, so only a clear one counts.
        fitting = [
            each
            for each in candidates
            if _lies_on(each, face, 0.5) and _is_plain(each)
            if _is_whole(face) or each.probabilities @ face.probabilities > _MIN_AGREEMENT
        ]
    else:
        fitting = [each for each in candidates if _is_own_face(each, face)]
    return max(
        fitting,
        key=lambda each: each.probabilities @ _likelihoods(face) * each.presence,
        default=None,
    )


def _is_plain(candidate: Candidate) -> bool:
    """Return whether a candidate has an index that is surely one, and that shows its rank."""
    is_confident = candidate.group.strongest_corner.presence_logit > CONFIDENT_LOGIT
    return is_confident and not candidate.rank_hidden


def _is_part_of(other: Candidate, face: Face, card: Candidate) -> bool:
    """Return whether a candidate is no card of its own, but something printed on this face."""
    if face.visible_share < _MIN_NAMEABLE_SHARE:
        return False  # Whatever covers it is likely to be another card.
    is_plain = _is_plain(other)
    if face.large_print:
        return _lies_on(other, face, 0.5) and (not is_plain or other.card == card.card)
    if _is_own_face(other, face):
        return other.card.suit == card.card.suit and (other.rank_hidden or other.card == card.card)
    return _is_whole(face) and not is_plain and _lies_on(other, face, 0.42)


def _can_be_named(face: Face) -> bool:
    if face.large_print and face.probabilities.max() < _MIN_LARGE_PRINT_PROBABILITY:
        return False
    suit_probability = face.probabilities.reshape(-1, len(Suit)).sum(axis=0).max()
    is_in_view = face.visible_share >= _MIN_NAMEABLE_SHARE
    return bool(is_in_view and suit_probability >= _MIN_SUIT_PROBABILITY_ALONE)


def _names_a_rank(face: Face) -> bool:
    """Return whether a face can be believed about its rank without any index.

    A lone pip does not prove an ace, because some decks print just one on every card.
    """
    is_lone_pip = DECK[face.probabilities.argmax()].rank == Rank.ACE and not face.large_print
    return _is_whole(face) and not is_lone_pip


def _settles(face: Face, probabilities: Array) -> bool:
    """Return whether a face leaves no need to ask about a rank that no index shows."""
    return _names_a_rank(face) and bool(probabilities.max() >= _MIN_SETTLING_PROBABILITY)


def _combine(candidate: Candidate, face: Face) -> Candidate:
    """Return a candidate with the evidence of its own face added."""
    probabilities = candidate.probabilities * _likelihoods(face, not candidate.rank_hidden)
    probabilities /= probabilities.sum()
    is_disputed = face.probabilities[probabilities.argmax()] < _MAX_DISPUTED_PROBABILITY
    if is_disputed and _names_a_rank(face):
        probabilities = (1 - _DISPUTE_SHARE) * probabilities + _DISPUTE_SHARE * face.probabilities

    presence = candidate.presence
    agrees = face.probabilities[probabilities.argmax()] >= _MIN_AGREEMENT
    if agrees and face.visible_share >= _MIN_NAMEABLE_SHARE:
        presence = 1 - (1 - presence) * (1 - _presence(face))
    return replace(
        candidate,
        # An index that fills the card says little about how the card lies.
        group=usual_corners(face) if face.large_print else candidate.group,
        probabilities=probabilities,
        presence=presence,
        rank_hidden=candidate.rank_hidden and not _settles(face, probabilities),
        outline=face.outline,
    )


def _stand_in(face: Face) -> Candidate:
    """Return a candidate for a face on which no index was found."""
    probabilities = _likelihoods(face)
    if face.large_print:
        # Large print is its own index, so if that is plain the rest of the card may be covered.
        rank_hidden = not _is_whole(face) and probabilities.max() < _MIN_LEGIBLE_PROBABILITY
    else:
        rank_hidden = not _settles(face, probabilities)
    return Candidate(
        usual_corners(face),
        probabilities,
        _presence(face),
        bool(rank_hidden),
        outline=face.outline,
    )
