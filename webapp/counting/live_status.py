"""This module decides when a live camera that is held in the hand has seen a hand of cards.

`live_status` takes what the last few frames agree on, and a `LiveTarget`. It answers either
with a hint for the player, or with a settled reading that the page can act on.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from scorer.cards import AnyCard, may_be_same_card
from vision import Reading
from vision.tracking.steadiness import SteadyReading
from webapp.counting.photos import ExpectedCards

_DOUBT_SECONDS = 3.0  # A doubt that has lasted this long is asked about.
_PATIENCE_SECONDS = 1.5  # The wait for one more card to come, or for a hand to be singled out.
_CLOSER_LOOK_SECONDS = 1.2  # A still picture that is unsettled by then gets a slower reading.

_PROBLEM_HINTS = {"dark": "More light", "distant": "Come closer", "unread": "Show the corners"}


@dataclass(frozen=True)
class LiveTarget:
    """What the live camera is waiting to see."""

    expected: ExpectedCards = field(default_factory=ExpectedCards)
    last_hand: tuple[AnyCard, ...] = ()  # This was just counted, and may still lie there.


@dataclass(frozen=True)
class LiveStatus:
    """What the frames so far amount to, and what to show over the picture."""

    reading: Reading
    hint: str = ""
    settled: bool = False  # The page may now act on the reading.
    closely: bool = False  # The next frame is worth a slower, closer reading.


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


def live_status(steady: SteadyReading, target: LiveTarget) -> LiveStatus:
    """Wait for a whole new hand to lie still, and for longer if anything about it is unusual."""
    expected, whole_view = target.expected, steady.reading
    hands = expected.find_hands(whole_view)
    hand = hands.choices[0] if hands.unambiguous else whole_view
    cards = [seen.card for seen in hand.cards if seen.card != expected.known]
    if cards and _may_be_same_hand(cards, target.last_hand):
        return LiveStatus(hand, "Show the next hand")

    size = len(cards) + 1 if expected.known else len(cards)
    still_for_long = steady.seconds_still > _CLOSER_LOOK_SECONDS
    if size < min(expected.sizes):
        hint = _hint(hand, _missing_cards_hint(hand, len(cards), expected))
        return LiveStatus(hand, hint, closely=still_for_long or "unread" in hand.problems)

    in_doubt = bool(steady.changing or hand.maybe or any(seen.doubtful for seen in hand.cards))
    other_cards_may_belong = hand is not whole_view and bool(whole_view.maybe)
    if in_doubt:
        wait_seconds = _DOUBT_SECONDS
    elif size != max(expected.sizes) or other_cards_may_belong:
        wait_seconds = _PATIENCE_SECONDS
    else:
        wait_seconds = 0
    seconds_in_place = [steady.seconds_in_place[seen.card] for seen in hand.cards]
    if min(steady.seconds_still, *seconds_in_place) > wait_seconds:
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
