"""This module decides when a live camera has seen what the page is waiting for.

`live_status` takes the readings of the last few frames and a `LiveTarget`. It answers either
with a hint for the player, or with a settled reading that the page can act on.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from scorer import Card
from scorer.cards import AnyCard, Rank, may_be_same_card
from vision import Reading, SeenCard
from vision.pooling import FrameReading, Track, index_centre, pool_frames
from webapp.counting.photos import ExpectedCards

_DOUBT_SECONDS = 3.0  # A doubt that has lasted this long is asked about.
_PATIENCE_SECONDS = 1.5  # The wait for one more card to come, or for a hand to be singled out.
_PLAY_REST_SECONDS = 0.7  # A card in the play must lie still for this long.
_CUT_REST_SECONDS = 1.0  # The starter must lie still for this long.
_BARE_TABLE_SECONDS = 2.0  # After this long with no cards, the last deal has been cleared away.
_CLOSER_LOOK_SECONDS = 1.2  # A still picture that is unsettled by then gets a slower reading.
_MIN_LEFTOVER_CARDS = 4  # So many cards of the last deal are not in view by chance.
_FACE_RADIUS_IN_HEIGHTS = 0.6  # From a card's middle to its corners, in card heights.

_PROBLEM_HINTS = {"dark": "More light", "distant": "Come closer", "unread": "Show the corners"}


@dataclass(frozen=True)
class LiveTarget:
    """What the live camera is waiting to see."""

    what: str  # A "hand", the "cut", or the next card of the "play".
    expected: ExpectedCards = field(default_factory=ExpectedCards)
    ignore: tuple[Card, ...] = ()  # Cards that are known already.
    before: tuple[tuple[AnyCard, ...], ...] = ()  # Hands that were counted and may still lie there.


@dataclass(frozen=True)
class LiveStatus:
    """What the frames so far amount to, and what to show over the picture."""

    reading: Reading
    hint: str = ""
    settled: bool = False  # The page may now act on the reading.
    closely: bool = False  # The next frame is worth a slower, closer reading.


def live_status(frames: Sequence[FrameReading], target: LiveTarget) -> LiveStatus:
    """Tell whether recent frames, the oldest first, have shown what the camera is waiting for."""
    track = pool_frames(frames)
    track = replace(track, reading=_relevant_part(track.reading, target))
    if target.what == "hand":
        return _hand_status(track, target)
    if target.what == "cut":
        return _cut_status(track, target, frames)
    return _play_status(track, target)


def _relevant_part(reading: Reading, target: LiveTarget) -> Reading:
    """Return the reading without the cards that are known already, or that are only pips."""
    cards = _new_cards(reading.cards, target.ignore, reading)
    if target.what != "hand":  # In a hand, a pip gives itself away as one card too many.
        cards = tuple(seen for seen in cards if not _is_court_pip(seen, reading))
    return replace(
        reading,
        cards=cards,
        maybe=_new_cards(reading.maybe, target.ignore, reading),
        starter=None if reading.starter in target.ignore else reading.starter,
    )


def _new_cards(
    cards: Sequence[SeenCard], known: Sequence[Card], reading: Reading
) -> tuple[SeenCard, ...]:
    """Leave out known cards, and any doubtful one that may be a known card seen nowhere else."""
    out_of_sight = set(known) - {seen.card for seen in reading.cards}
    return tuple(
        seen for seen in cards if seen.card not in known and out_of_sight.isdisjoint(seen.rivals)
    )


def _is_court_pip(seen: SeenCard, reading: Reading) -> bool:
    """Tell whether a supposed covered index is really the large pip on a court card's face."""
    if not seen.rank_hidden:
        return False
    courts = [
        other.pose
        for other in reading.cards
        if other.card.suit == seen.card.suit and other.card.rank >= Rank.JACK and not other.doubtful
    ]
    return any(
        abs(index_centre(seen) - court.centre) < _FACE_RADIUS_IN_HEIGHTS * court.height
        for court in courts
    )


def _hint(reading: Reading, default: str) -> str:
    """Return the cure for the picture's first problem that has one, or else the default."""
    for problem in reading.problems:
        if problem in _PROBLEM_HINTS:
            return _PROBLEM_HINTS[problem]
    return default


def _may_be_same_hand(first: Sequence[AnyCard], second: Sequence[AnyCard]) -> bool:
    if len(first) != len(second):
        return False
    return all(map(may_be_same_card, sorted(first, key=str), sorted(second, key=str)))


def _hand_status(track: Track, target: LiveTarget) -> LiveStatus:
    """Wait for a whole new hand to lie still, and for longer if anything about it is unusual."""
    expected, whole_view = target.expected, track.reading
    hands = expected.find_hands(whole_view)
    hand = hands.choices[0] if hands.unambiguous else whole_view
    cards = [seen.card for seen in hand.cards if seen.card != expected.known]
    if any(_may_be_same_hand(cards, counted) for counted in target.before):
        return LiveStatus(hand, "Show the next hand")

    size = len(cards) + 1 if expected.known else len(cards)
    still_for_long = track.seconds_still > _CLOSER_LOOK_SECONDS
    if size < min(expected.sizes):
        hint = _hint(hand, _missing_cards_hint(hand, len(cards), expected))
        return LiveStatus(hand, hint, closely=still_for_long or "unread" in hand.problems)

    in_doubt = bool(track.changing or hand.maybe or any(seen.doubtful for seen in hand.cards))
    other_cards_may_belong = hand is not whole_view and bool(whole_view.maybe)
    if in_doubt:
        wait_seconds = _DOUBT_SECONDS
    elif size != max(expected.sizes) or other_cards_may_belong:
        wait_seconds = _PATIENCE_SECONDS
    else:
        wait_seconds = 0
    seconds_in_place = [track.seconds_in_place[seen.card] for seen in hand.cards]
    if min(track.seconds_still, *seconds_in_place) > wait_seconds:
        return LiveStatus(whole_view, settled=True)
    return LiveStatus(hand, _hint(hand, "Hold still"), closely=in_doubt and still_for_long)


def _missing_cards_hint(hand: Reading, cards_in_view: int, expected: ExpectedCards) -> str:
    """Say what the player should show, when too few cards are in view."""
    if cards_in_view == 0:
        return "Point at the cards"
    needs_starter = expected.with_starter and not expected.known and not hand.starter
    if needs_starter and cards_in_view == min(expected.sizes) - 1:
        return "Show the starter"
    return "Show every card"


def _cut_status(track: Track, target: LiveTarget, frames: Sequence[FrameReading]) -> LiveStatus:
    """Wait for one card to lie alone, which must not be left over from the last deal."""
    reading = track.reading
    if not reading.cards:
        return LiveStatus(reading, "Show the starter")
    if len(reading.cards) > 1:
        return LiveStatus(reading, "Show the starter alone")
    (seen,) = reading.cards
    bare_times = [frame.time for frame in frames if not frame.reading.cards]
    was_cleared = bool(bare_times) and bare_times[-1] - bare_times[0] >= _BARE_TABLE_SECONDS
    if any(seen.card in hand for hand in target.before) and not was_cleared:
        return LiveStatus(reading, "That was in the last deal. Tap it if it is the starter")
    seconds_in_place = track.seconds_in_place[seen.card]
    has_rested = min(seconds_in_place, track.seconds_still) >= _CUT_REST_SECONDS
    hint = _hint(reading, "Tap it" if seconds_in_place > _DOUBT_SECONDS else "")
    return LiveStatus(reading, hint, settled=has_rested and not seen.doubtful)


def _play_status(track: Track, target: LiveTarget) -> LiveStatus:
    """Wait for all the new cards to rest, so that none overtakes one that was laid before it."""
    reading = track.reading
    leftovers = [seen for seen in reading.cards for hand in target.before if seen.card in hand]
    if len(leftovers) >= _MIN_LEFTOVER_CARDS:
        return LiveStatus(reading, "Clear the last deal away")

    def has_rested(seen: SeenCard) -> bool:
        wait_seconds = _DOUBT_SECONDS if seen.doubtful else _PLAY_REST_SECONDS
        return track.seconds_in_place[seen.card] >= wait_seconds

    all_rested = bool(reading.cards) and all(map(has_rested, reading.cards))
    return LiveStatus(reading, _hint(reading, ""), settled=all_rested and track.seconds_still > 0)
