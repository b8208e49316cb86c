"""Several looks beat one: what the last few frames of a live camera say together.

The cards are always those of the newest frame, so none can linger from the hand before. Earlier
frames only speak for or against a card that they showed in the same place.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from scorer import Card
from vision.reading import Reading, SeenCard

_REMEMBERED_SECONDS, _MIN_LOOKS, MAX_FRAMES = 4.0, 6, 20
_SAME_PLACE = 0.35  # between two middles, in card heights
_SAME_INDEX = 0.45  # between two boxes, in their longer sides
_LONGEST_ABSENCE = 0.6  # seconds: after more, and more than one look, it may be another card
_STILL = 0.15  # of the picture's long side, in a second
_RECENTLY = 1.2  # seconds
_SURE_LOOKS, _AGREEING_LOOKS = 2, 3  # to name a card: so many sure, or one and so many that agree
_MAJORITY = 3  # and so many times the looks that were sure of another name


@dataclass(frozen=True)
class FrameReading:
    time: float  # in seconds
    reading: Reading


@dataclass(frozen=True)
class Track:
    reading: Reading
    seconds_in_place: dict[Card, float]  # seconds that each has been in its place
    seconds_still: float  # and that the camera has been still
    changing: bool  # a card has only just gone, or the starter is another from look to look


def recent_frames(looks: Sequence[FrameReading]) -> list[FrameReading]:
    """Those worth keeping for the next frame. A slow phone keeps them for longer."""
    recent = sum(looks[-1].time - look.time <= _REMEMBERED_SECONDS for look in looks)
    return list(looks[-min(max(recent, _MIN_LOOKS), MAX_FRAMES) :])


def _shift(before: Reading, after: Reading) -> complex | None:
    """How the picture moved, by the cards that are in both."""
    earlier = {seen.card: seen.pose.centre for seen in before.cards}
    moves = [seen.pose.centre - earlier[seen.card] for seen in after.cards if seen.card in earlier]
    if not moves or (before.width, before.height) != (after.width, after.height):
        return None
    return complex(median(move.real for move in moves), median(move.imag for move in moves))


def index_centre(seen: SeenCard) -> complex:
    x0, y0, x1, y1 = seen.box
    return complex(x0 + x1, y0 + y1) / 2


def _same_card(seen: SeenCard, earlier: Reading, shift: complex) -> SeenCard | None:
    others = (*earlier.cards, *earlier.maybe)
    for other in others:
        near = abs(seen.pose.centre - shift - other.pose.centre) < _SAME_PLACE * seen.pose.height
        if near and other.card == seen.card:
            return other
    x0, y0, x1, y1 = seen.box
    gaps = {other: abs(index_centre(seen) - shift - index_centre(other)) for other in others}
    nearest = min(gaps, key=gaps.__getitem__, default=None)
    return nearest if nearest and gaps[nearest] < _SAME_INDEX * max(x1 - x0, y1 - y0) else None


def _another_hand(earlier: Reading, newest: Reading) -> bool:
    here = {name for seen in newest.cards for name in (seen.card, *seen.rivals)}
    return sum(not seen.doubtful and seen.card not in here for seen in earlier.cards) > 1


def _trail(seen: SeenCard, looks: Sequence[FrameReading]) -> list[tuple[float, SeenCard]]:
    """Each look at this card, and its time, the newest first."""
    trail, last, absences = [(looks[-1].time, seen)], looks[-1].reading, 0
    for look in reversed(looks[:-1]):
        shift = _shift(look.reading, last)
        if same := _same_card(trail[-1][1], look.reading, shift or 0):
            if same.card != seen.card and _another_hand(look.reading, looks[-1].reading):
                break
            trail, last, absences = [*trail, (look.time, same)], look.reading, 0
        elif (absences := absences + 1) > 1 and trail[-1][0] - look.time > _LONGEST_ABSENCE:
            break
    return trail


def _named(sightings: Sequence[SeenCard], taken: Sequence[Card]) -> SeenCard:
    """The newest sighting, with its doubt lifted by the others or else with theirs added."""
    newest = sightings[0]
    sure = Counter(seen.card for seen in sightings if not seen.doubtful)
    for name, votes in sure.most_common(1):
        agreeing = sum(seen.card == name and not seen.rank_hidden for seen in sightings)
        enough = votes >= _SURE_LOOKS or agreeing >= _AGREEING_LOOKS
        fits = name == newest.card or (name in newest.rivals and name not in taken)
        if enough and fits and votes > _MAJORITY * (sure.total() - votes):
            return replace(newest, card=name, rivals=(), faint=False, rank_hidden=False)
    rivals = tuple(dict.fromkeys(c for c in (*sure, *newest.rivals) if c != newest.card))
    return replace(newest, rivals=rivals, faint=newest.faint or not rivals)


def _still_for(looks: Sequence[FrameReading]) -> float:
    since = looks[-1].time
    with_cards = [look for look in looks[:-1] if look.reading.cards] + [looks[-1]]
    for after, before in pairwise(reversed(with_cards)):
        shift, side = (
            _shift(before.reading, after.reading),
            max(after.reading.width, after.reading.height),
        )
        if shift is None or abs(shift) > _STILL * side * (after.time - before.time):
            break
        since = before.time
    return looks[-1].time - since


def _just_gone(looks: Sequence[FrameReading], cards: Sequence[SeenCard]) -> bool:
    recent = [look for look in looks[:-1] if looks[-1].time - look.time < _RECENTLY]
    sure = Counter(s.card for look in recent for s in look.reading.cards if not s.doubtful)
    here = {name for seen in cards for name in (seen.card, *seen.rivals)}
    return any(votes >= _SURE_LOOKS and name not in here for name, votes in sure.items())


def pool_frames(looks: Sequence[FrameReading]) -> Track:
    """The oldest look comes first."""
    now, newest = looks[-1].time, looks[-1].reading
    cards: list[SeenCard] = []
    seconds_in_place, starter = {}, None
    for seen in newest.cards:
        trail, taken = _trail(seen, looks), [other.card for other in (*cards, *newest.cards)]
        cards.append(_named([sighting for _, sighting in trail], taken))
        names = (seen.card, *seen.rivals)
        seconds_in_place[cards[-1].card] = now - min(time for time, s in trail if s.card in names)
        starter = cards[-1].card if seen.card == newest.starter else starter
    maybe = tuple(seen for seen in newest.maybe if len(_trail(seen, looks)) > 1)
    whole = [look.reading for look in looks if len(look.reading.cards) == len(cards)]
    wavering = len({reading.starter for reading in whole[-2:]}) > 1
    sure = not maybe and not any(seen.doubtful for seen in cards)
    reading = replace(
        newest, cards=tuple(cards), maybe=maybe, starter=None if wavering else starter, sure=sure
    )
    return Track(reading, seconds_in_place, _still_for(looks), wavering or _just_gone(looks, cards))
