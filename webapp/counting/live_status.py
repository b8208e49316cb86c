"""What a live camera waits for, and whether the frames so far have shown it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from scorer import Card
from scorer.cards import AnyCard, Rank, may_be_same_card
from vision import Reading, SeenCard
from vision.pooling import FrameReading, Track, index_centre, pool_frames
from webapp.counting.photos import ExpectedCards

# In seconds.
_LASTING = 3.0  # a doubt is then asked about
_PATIENCE = 1.5  # for one more card to come, or for a hand to be singled out
_REST_SECONDS, _TURNED_UP = 0.7, 1.0  # that a card must lie still, in the play and at the cut
_CLEARED = 2.0  # that the table must be bare, before a card of the last deal can be the starter
_CLOSER_LOOK = 1.2  # a still picture that has not settled by then gets a slower, closer look
_LEFT_LYING = 4  # so many cards of the last deal are not there by chance
_ON_ITS_FACE = 0.6  # from a card's middle to its corners, in card heights
_HINTS = {"dark": "More light", "distant": "Come closer", "unread": "Show the corners"}
_HOLD_STILL = "Hold still"


@dataclass(frozen=True)
class LiveTarget:
    """`what` is a "hand", the "cut", or the next card of the "play"."""

    what: str
    expected: ExpectedCards = field(default_factory=ExpectedCards)
    ignore: tuple[Card, ...] = ()  # known already
    before: tuple[tuple[AnyCard, ...], ...] = ()  # hands that were counted, and may still lie there


@dataclass(frozen=True)
class LiveStatus:
    """What to show over the picture. Once `settled`, the reading goes to the tab."""

    reading: Reading
    hint: str = ""
    settled: bool = False
    closely: bool = False  # the next frame is worth more time


def _new(
    cards: Sequence[SeenCard], known: Sequence[Card], reading: Reading
) -> tuple[SeenCard, ...]:
    """A doubtful card is taken for a known one that it could be, if that is nowhere else."""
    out_of_sight = set(known) - {seen.card for seen in reading.cards}
    return tuple(s for s in cards if s.card not in known and not out_of_sight & set(s.rivals))


def _hint(reading: Reading, otherwise: str) -> str:
    return next((_HINTS[problem] for problem in reading.problems if problem in _HINTS), otherwise)


def _same_hand(these: Sequence[AnyCard], those: Sequence[AnyCard]) -> bool:
    pairs = zip(*(sorted(cards, key=str) for cards in (these, those)), strict=False)
    return len(these) == len(those) and all(may_be_same_card(*pair) for pair in pairs)


def _hand(pooled: Track, watch: LiveTarget) -> LiveStatus:
    expected, everything = watch.expected, pooled.reading
    hands = expected.find_hands(everything)
    meant = hands.choices[0] if hands.unambiguous else everything
    names = [seen.card for seen in meant.cards if seen.card != expected.known]
    size, fewest = len(names) + bool(expected.known), min(expected.sizes)
    if any(_same_hand(names, hand) for hand in watch.before):
        return LiveStatus(meant, "Show the next hand")
    if size < fewest:
        no_starter = size == fewest - 1 and expected.with_starter and not expected.known
        lacking = "Show the starter" if no_starter and not meant.starter else "Show every card"
        closely = pooled.seconds_still > _CLOSER_LOOK or "unread" in meant.problems
        return LiveStatus(
            meant, _hint(meant, lacking if names else "Point at the cards"), False, closely
        )
    clear = not (pooled.changing or meant.maybe or any(seen.doubtful for seen in meant.cards))
    usual = size == max(expected.sizes) and (meant is everything or not everything.maybe)
    wait = _LASTING if not clear else 0 if usual else _PATIENCE
    if (
        min(pooled.seconds_still, *(pooled.seconds_in_place[seen.card] for seen in meant.cards))
        > wait
    ):
        return LiveStatus(everything, settled=True)
    closely = not clear and pooled.seconds_still > _CLOSER_LOOK
    return LiveStatus(meant, _hint(meant, _HOLD_STILL), closely=closely)


def _cut(pooled: Track, watch: LiveTarget, looks: Sequence[FrameReading]) -> LiveStatus:
    reading = pooled.reading
    if len(reading.cards) != 1:
        return LiveStatus(
            reading, "Show the starter alone" if reading.cards else "Show the starter"
        )
    (seen,), seconds_in_place = reading.cards, pooled.seconds_in_place[reading.cards[0].card]
    bare = [look.time for look in looks if not look.reading.cards]
    cleared = bool(bare) and bare[-1] - bare[0] >= _CLEARED
    if any(seen.card in hand for hand in watch.before) and not cleared:
        return LiveStatus(reading, "That was in the last deal. Tap it if it is the starter")
    settled = not seen.doubtful and min(seconds_in_place, pooled.seconds_still) >= _TURNED_UP
    return LiveStatus(
        reading, _hint(reading, "Tap it" if seconds_in_place > _LASTING else ""), settled
    )


def _play(pooled: Track, watch: LiveTarget) -> LiveStatus:
    """All the new cards go together, so that none can overtake one that was laid before it."""
    reading = pooled.reading
    if sum(seen.card in hand for seen in reading.cards for hand in watch.before) >= _LEFT_LYING:
        return LiveStatus(reading, "Clear the last deal away")
    ready = [
        pooled.seconds_in_place[seen.card] >= (_LASTING if seen.doubtful else _REST_SECONDS)
        for seen in reading.cards
    ]
    return LiveStatus(
        reading, _hint(reading, ""), bool(ready) and all(ready) and pooled.seconds_still > 0
    )


def _is_a_pip(seen: SeenCard, reading: Reading) -> bool:
    """A court's large pip, with no rank above it, can pass for a covered index."""
    return seen.rank_hidden and any(
        other.card.suit == seen.card.suit
        and other.card.rank >= Rank.JACK
        and abs(index_centre(seen) - other.pose.centre) < _ON_ITS_FACE * other.pose.height
        for other in reading.cards
        if not other.doubtful
    )


def live_status(looks: Sequence[FrameReading], watch: LiveTarget) -> LiveStatus:
    pooled = pool_frames(looks)
    reading = pooled.reading
    cards, maybe = (_new(some, watch.ignore, reading) for some in (reading.cards, reading.maybe))
    if watch.what != "hand":  # there the number of cards tells
        cards = tuple(seen for seen in cards if not _is_a_pip(seen, reading))
    starter = reading.starter if reading.starter not in watch.ignore else None
    pooled = replace(pooled, reading=replace(reading, cards=cards, maybe=maybe, starter=starter))
    if watch.what == "hand":
        return _hand(pooled, watch)
    return _cut(pooled, watch, looks) if watch.what == "cut" else _play(pooled, watch)
