"""This module combines the readings of a live camera's last few frames into one steadier reading.

Each card in the newest frame is associated with the detections at its position in earlier frames,
which then vote on what card it is. The result never holds a card that the newest frame lacks, so
none can linger from the hand before.

A *frame* in this module is a video frame, and lists of them run from the oldest to the newest.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from scorer import Card
from vision.reading import Reading, SeenCard

# The frames that are kept. The minimum lets a slow phone keep them for longer.
_HISTORY_SECONDS = 4.0
_MIN_FRAMES = 6
MAX_FRAMES = 20

# Associating detections between frames.
_MAX_CENTRE_DISTANCE = 0.35  # between two detections of the same card, in card heights
_MAX_INDEX_DISTANCE = 0.45  # between two index boxes of any cards, in the box's longer sides
# A card's history ends at a gap that is longer than both of these.
_MAX_MISSED_FRAMES = 1
_MAX_MISSED_SECONDS = 0.6

# Voting. A card is confirmed by this many sure detections, or by one among this many that agree.
_MIN_SURE_VOTES = 2
_MIN_AGREEING_VOTES = 3
_MIN_VOTE_RATIO = 3  # It also needs more than this many sure votes for each sure vote against.

_MAX_STILL_SPEED = 0.15  # The camera is still below this, in long sides of the picture per second.
_JUST_REMOVED_SECONDS = 1.2  # For this long after a card has gone, the table counts as changing.


@dataclass(frozen=True)
class FrameReading:
    """This is the reading of one video frame, and when the frame was taken."""

    time: float  # in seconds
    reading: Reading


@dataclass(frozen=True)
class PooledReading:
    """This is what several frames say together, and how long the scene has been steady."""

    reading: Reading
    seconds_in_place: dict[Card, float]  # how long each card has been where it is
    seconds_still: float  # how long the camera has been still
    changing: bool  # a card has only just gone, or the frames disagree about the starter


@dataclass(frozen=True)
class _Observation:
    """This is one frame's detection of a card that is being followed."""

    time: float
    seen: SeenCard


def recent_frames(frames: Sequence[FrameReading]) -> list[FrameReading]:
    """Return the frames that are worth keeping until the next one arrives."""
    recent_count = sum(frames[-1].time - frame.time <= _HISTORY_SECONDS for frame in frames)
    kept_count = min(max(recent_count, _MIN_FRAMES), MAX_FRAMES)
    return list(frames[-kept_count:])


def pool_frames(frames: Sequence[FrameReading]) -> PooledReading:
    """Return the newest frame's reading, confirmed or put in doubt by the frames before it."""
    now, newest = frames[-1].time, frames[-1].reading
    cards: list[SeenCard] = []
    seconds_in_place = {}
    starter = None
    for seen in newest.cards:
        history = _trace_history(seen, frames)
        taken = [other.card for other in (*cards, *newest.cards)]
        pooled = _vote([observation.seen for observation in history], taken)
        cards.append(pooled)
        possible_cards = _possible_cards([seen])
        first_seen_at = min(each.time for each in history if each.seen.card in possible_cards)
        seconds_in_place[pooled.card] = now - first_seen_at
        if seen.card == newest.starter:
            starter = pooled.card

    # A weak detection that only one frame has is noise.
    maybe = tuple(seen for seen in newest.maybe if len(_trace_history(seen, frames)) > 1)
    starter_is_unstable = _starter_is_unstable(frames)
    reading = replace(
        newest,
        cards=tuple(cards),
        maybe=maybe,
        starter=None if starter_is_unstable else starter,
        sure=not maybe and not newest.unnamed_faces and not any(seen.doubtful for seen in cards),
    )
    changing = starter_is_unstable or _card_was_just_removed(frames, cards)
    return PooledReading(reading, seconds_in_place, _seconds_still(frames), changing)


def index_centre(seen: SeenCard) -> complex:
    """Return the centre of the box around a card's index, as x + yj in pixels."""
    left, top, right, bottom = seen.box
    return complex(left + right, top + bottom) / 2


def _possible_cards(detections: Sequence[SeenCard]) -> set[Card]:
    """Return every card that one of the detections is, or could well be."""
    return {card for seen in detections for card in (seen.card, *seen.rivals)}


def _camera_shift(before: Reading, after: Reading) -> complex | None:
    """Return how far the picture moved in pixels, or None if no card in both frames can tell."""
    old_centres = {seen.card: seen.pose.centre for seen in before.cards}
    shifts = [
        seen.pose.centre - old_centres[seen.card]
        for seen in after.cards
        if seen.card in old_centres
    ]
    if not shifts or (before.width, before.height) != (after.width, after.height):
        return None
    return complex(median(shift.real for shift in shifts), median(shift.imag for shift in shifts))


def _associate(seen: SeenCard, earlier: Reading, shift: complex) -> SeenCard | None:
    """Return the detection of the same physical card in an earlier frame, if there is one.

    The same card in about the same place is preferred. Failing that, any detection of the same
    index will do, since it may have been read differently.
    """
    detections = (*earlier.cards, *earlier.maybe)
    if not detections:
        return None
    for other in detections:
        distance = abs(seen.pose.centre - shift - other.pose.centre)
        if other.card == seen.card and distance < _MAX_CENTRE_DISTANCE * seen.pose.height:
            return other

    def index_distance(other: SeenCard) -> float:
        return abs(index_centre(seen) - shift - index_centre(other))

    nearest = min(detections, key=index_distance)
    left, top, right, bottom = seen.box
    max_distance = _MAX_INDEX_DISTANCE * max(right - left, bottom - top)
    return nearest if index_distance(nearest) < max_distance else None


def _shows_another_hand(earlier: Reading, newest: Reading) -> bool:
    """Return whether more than one sure card of the earlier reading has gone from the newest."""
    still_here = _possible_cards(newest.cards)
    gone = [seen for seen in earlier.cards if not seen.doubtful and seen.card not in still_here]
    return len(gone) > 1


def _trace_history(seen: SeenCard, frames: Sequence[FrameReading]) -> list[_Observation]:
    """Follow a detection in the newest frame back through time. The newest observation is first."""
    newest = frames[-1]
    history = [_Observation(newest.time, seen)]
    last_matched = newest.reading
    missed_frames = 0
    for frame in reversed(frames[:-1]):
        shift = _camera_shift(frame.reading, last_matched) or 0
        match = _associate(history[-1].seen, frame.reading, shift)
        if match is None:
            missed_frames += 1
            missed_seconds = history[-1].time - frame.time
            if missed_frames > _MAX_MISSED_FRAMES and missed_seconds > _MAX_MISSED_SECONDS:
                break
        elif match.card != seen.card and _shows_another_hand(frame.reading, newest.reading):
            break
        else:
            history.append(_Observation(frame.time, match))
            last_matched = frame.reading
            missed_frames = 0
    return history


def _vote(detections: Sequence[SeenCard], taken: Sequence[Card]) -> SeenCard:
    """Return the first and newest detection, made sure if the vote confirms it, or else doubtful.

    The vote can replace its card by one of its rivals, unless another detection has `taken` that.
    """
    newest = detections[0]
    sure_votes = Counter(seen.card for seen in detections if not seen.doubtful)
    if sure_votes:
        winner, votes = sure_votes.most_common(1)[0]
        agreeing = sum(seen.card == winner and not seen.rank_hidden for seen in detections)
        has_enough_votes = votes >= _MIN_SURE_VOTES or agreeing >= _MIN_AGREEING_VOTES
        has_majority = votes > _MIN_VOTE_RATIO * (sure_votes.total() - votes)
        fits_newest = winner == newest.card or (winner in newest.rivals and winner not in taken)
        if has_enough_votes and has_majority and fits_newest:
            return replace(newest, card=winner, rivals=(), faint=False, rank_hidden=False)
    alternatives = dict.fromkeys([*sure_votes, *newest.rivals])
    rivals = tuple(card for card in alternatives if card != newest.card)
    # An unconfirmed card must stay doubtful, so one without rivals is marked as faint.
    return replace(newest, rivals=rivals, faint=newest.faint or not rivals)


def _starter_is_unstable(frames: Sequence[FrameReading]) -> bool:
    """Return whether the last two frames with the present number of cards differ on the starter."""
    card_count = len(frames[-1].reading.cards)
    starters = [each.reading.starter for each in frames if len(each.reading.cards) == card_count]
    return len(set(starters[-2:])) > 1


def _seconds_still(frames: Sequence[FrameReading]) -> float:
    """Return how long the camera has been still, going by the frames that show cards."""
    newest = frames[-1]
    earlier_with_cards = [frame for frame in frames[:-1] if frame.reading.cards]
    still_since = newest.time
    for after, before in pairwise([newest, *reversed(earlier_with_cards)]):
        shift = _camera_shift(before.reading, after.reading)
        long_side = max(after.reading.width, after.reading.height)
        if shift is None or abs(shift) > _MAX_STILL_SPEED * long_side * (after.time - before.time):
            break
        still_since = before.time
    return newest.time - still_since


def _card_was_just_removed(frames: Sequence[FrameReading], cards: Sequence[SeenCard]) -> bool:
    """Return whether a card that recent frames were sure of is missing from `cards`."""
    now = frames[-1].time
    recent = [frame.reading for frame in frames[:-1] if now - frame.time < _JUST_REMOVED_SECONDS]
    sure_votes = Counter(
        seen.card for reading in recent for seen in reading.cards if not seen.doubtful
    )
    confirmed = {card for card, votes in sure_votes.items() if votes >= _MIN_SURE_VOTES}
    return bool(confirmed - _possible_cards(cards))
