"""For a camera in the hand, this module lets the tracks confirm or doubt the newest reading.

The result never holds a card that the newest frame lacks, so none can linger from the hand before.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from scorer import Card
from vision.reading import Reading, SeenCard
from vision.tracking.track import Track
from vision.tracking.tracker import Tracker

_MAX_STILL_SPEED = 0.15  # The camera is still below this, in long sides of the picture per second.


@dataclass(frozen=True)
class SteadyReading:
    """This is what several frames say together, and how long the scene has been steady."""

    reading: Reading
    seconds_in_place: dict[Card, float]  # how long each card has been where it is
    seconds_still: float  # how long the camera has been still
    changing: bool  # a card has only just gone, or the frames disagree about the starter


@dataclass
class Steadiness:
    """This remembers the last frame that was read."""

    seconds: float | None = None
    camera_shift: complex = 0
    still_since: float = 0
    card_count: int = 0
    starter: Card | None = None

    def update(
        self, newest: Reading, tracks: Mapping[SeenCard, Track], tracker: Tracker, seconds: float
    ) -> SteadyReading:
        """Take in a reading of the whole frame, with the track of each card in it."""
        distance = abs(tracker.camera_shift - self.camera_shift)
        if self.seconds is None or distance > _MAX_STILL_SPEED * (seconds - self.seconds):
            self.still_since = seconds
        starter_is_unstable = (
            len(newest.cards) == self.card_count and newest.starter != self.starter
        )
        self.seconds, self.camera_shift = seconds, tracker.camera_shift
        self.card_count, self.starter = len(newest.cards), newest.starter

        cards: list[SeenCard] = []
        seconds_in_place, starter = {}, None
        for seen in newest.cards:
            track = tracks.get(seen)
            cards.append(_confirmed(seen, track, [each.card for each in (*cards, *newest.cards)]))
            seconds_in_place[cards[-1].card] = seconds - track.unchanged_since if track else 0
            if seen.card == newest.starter and not starter_is_unstable:
                starter = cards[-1].card
        # A weak detection that only one frame has is noise.
        maybe = tuple(
            seen for seen in newest.maybe if seen in tracks and tracks[seen].sightings > 1
        )
        is_sure = not maybe and not newest.unnamed_faces and not any(c.doubtful for c in cards)
        reading = replace(newest, cards=tuple(cards), maybe=maybe, starter=starter, sure=is_sure)
        has_one_gone = any(t.is_confirmed and t.last_seen < seconds for t in tracker.tracks)
        changing = starter_is_unstable or has_one_gone
        return SteadyReading(reading, seconds_in_place, seconds - self.still_since, changing)


def _confirmed(seen: SeenCard, track: Track | None, taken: Sequence[Card]) -> SeenCard:
    """Return a detection, made sure if its track confirms it, or else doubtful.

    The track can put one of its rivals in its place, unless another detection has `taken` that.
    """
    if track and track.is_confirmed:
        name = track.card
        if name == seen.card or (name in seen.rivals and name not in taken):
            return replace(seen, card=name, rivals=(), faint=False, rank_hidden=False)
    earlier = (track.card, *track.rivals) if track and track.sure_detections else ()
    rivals = tuple(card for card in dict.fromkeys([*earlier, *seen.rivals]) if card != seen.card)
    # An unconfirmed card must stay doubtful, so one without rivals is marked as faint.
    return replace(seen, rivals=rivals, faint=seen.faint or not rivals)
