"""This module decides which track a detection belongs to, if it belongs to any.

Two facts about cards help. A pack has each card once, and a card's name cannot change unless the
picture of it does.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median

from vision.tracking.geometry import Box
from vision.tracking.track import Detection, Track

# Distances are in card heights.
MAX_JITTER = 0.3  # Two detections of a card that has not moved are no further apart.
MAX_NUDGE = 0.7  # A card that is found further off than this has been moved, or is misread.
_MAX_DIAGONAL = 1.7  # No two indices of a card are further apart, even on a long card.

_MIN_CONFIDENCE_FOR_PAIR = 0.8  # A card beside another of its rank needs this to be believed.
_MIN_CARDS_FOR_CAMERA_SHIFT = 2
_EXACT_INDEX_SIZES = 0.15  # An index that has not moved is found again within this share of itself.


@dataclass(frozen=True)
class Look:
    """A look is one reading of a part of one frame."""

    seconds: float
    detections: Sequence[Detection]
    shows: Callable[[Box], bool]  # It says whether a box was wholly inside the part that was read.
    has_changed: Callable[[Box], bool]  # It says whether a box differs from when it was last read.
    is_at_rest: Callable[[Box], bool]  # It says whether nothing is moving in or near a box.
    lie_free: Callable[[Sequence[Track]], bool]  # It says whether no hand reaches these cards.
    is_whole_frame: bool = False
    is_second_look: bool = False  # It goes over a place that changed a moment ago.
    is_hand_held: bool = False  # It is of one hand of cards, which the reader has sorted out.


def camera_shift(tracks: Sequence[Track], detections: Sequence[Detection]) -> complex:
    """If most of the cards have moved alike, it was the camera. Return how far they went."""
    by_name = {track.card: track for track in tracks if track.sure_detections}
    pairs = [
        (by_name[each.seen.card], each)
        for each in detections
        if each.seen.card in by_name and not each.seen.doubtful
    ]
    if len(pairs) < _MIN_CARDS_FOR_CAMERA_SHIFT or len(pairs) <= len(by_name) / 2:
        return 0
    offsets = [detection.centre - track.centre for track, detection in pairs]
    shift = complex(median(o.real for o in offsets), median(o.imag for o in offsets))
    tolerance = MAX_JITTER * median(track.height for track, _ in pairs)
    is_shared = sum(abs(offset - shift) < tolerance for offset in offsets) > len(by_name) / 2
    return shift if is_shared else 0


def track_by_name(tracks: Sequence[Track], detection: Detection) -> Track | None:
    """Return the nearest track of a detection's name, if the name can be trusted."""
    seen = detection.seen
    namesakes = [track for track in tracks if track.card == seen.card]
    if seen.rank_hidden or not namesakes:
        return None
    track = min(namesakes, key=detection.heights_from)
    may_have_moved = not seen.doubtful and track.sure_detections
    return track if detection.heights_from(track) < MAX_NUDGE or may_have_moved else None


def is_another_card(detection: Detection, track: Track, look: Look) -> bool:
    """Tell a card that was laid squarely on another from a new reading of the old one."""
    seen = detection.seen
    if not track.reported and not track.was_read_surely:
        return False
    if track.last_seen == look.seconds:  # Its own name was read as well.
        return not seen.doubtful
    old_ranks = {card.rank for card in (track.card, *track.rivals)}
    if not old_ranks.isdisjoint(card.rank for card in detection.candidates):
        # Poor light makes one suit look like another, so a pair must also lie a little apart.
        is_displaced = not track.has_index_at(detection.index, _EXACT_INDEX_SIZES)
        if seen.doubtful or seen.card in track.rivals or not is_displaced:
            return False
    return track.picture_changed or look.has_changed(detection.index_box)


def is_part_of_known_card(tracks: Sequence[Track], detection: Detection, look: Look) -> bool:
    """Tell whether a doubtful detection is only a poor reading of some part of a tracked card."""
    if not detection.seen.doubtful or look.is_hand_held:
        return False
    known = [track for track in tracks if track.reported or track.sure_detections]
    beneath = [
        track
        for track in known
        if track.has_on_face(detection.index) or detection.heights_from(track) < MAX_JITTER
    ]
    if beneath and not _may_be_new_card(detection, beneath, look):
        return True
    # In bad light the reader can take a card's corners for two cards. It then gives the second
    # another suit, since a pack has each card once.
    return detection.seen.confidence < _MIN_CONFIDENCE_FOR_PAIR and any(
        abs(detection.index - track.index) < _MAX_DIAGONAL * track.height
        for track in tracks
        if track.card.rank == detection.seen.card.rank
    )


def _may_be_new_card(detection: Detection, beneath: Sequence[Track], look: Look) -> bool:
    if detection.seen.rank_hidden:  # A court's large pip passes for an index with no rank.
        return False
    ranks = {card.rank for card in detection.candidates}
    surely_seen = {each.seen.card for each in look.detections if not each.seen.doubtful}
    for track in beneath:
        lies_apart = track.card in surely_seen and detection.heights_from(track) > MAX_JITTER
        if track.card.rank in ranks and not lies_apart:
            return False
    return look.is_second_look or look.has_changed(detection.index_box)
