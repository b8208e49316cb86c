"""The watcher decides which part of a frame to read, and hands the reading to the tracker.

Its caller does the reading, since a browser and a computer get at a frame's pixels differently:

    if plan := watcher.plan(thumbnail, seconds):
        table = watcher.update(plan, reading_of(plan.region))
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from vision.image.affine import Array
from vision.reading import Reading
from vision.tracking import touch
from vision.tracking.association import Look
from vision.tracking.geometry import Box
from vision.tracking.motion import THUMBNAIL_SIDE, Motion, MotionDetector, local_contrast
from vision.tracking.steadiness import Steadiness, SteadyReading
from vision.tracking.table import Table
from vision.tracking.track import Detection, Track
from vision.tracking.tracker import GONE_SECONDS, Tracker

FRAME_GAP_SECONDS = 0.2  # Thumbnails should come about this often.
# The margin that is read around a change is the larger of these: one of the frame, one of a card.
_MIN_MARGIN = 0.05
_MARGIN_HEIGHTS = 0.35
# Each further look at a card in doubt has another of these margins, in card heights. That shows
# the card to the reader at another scale, so that it is less likely to repeat a mistake.
_SECOND_LOOK_MARGINS = (0.9, 0.15, 0.5, 1.4)
_SECOND_LOOK_SECONDS = 0.3
_MIN_REGION_SIDE = 0.08
_WHOLE_FRAME_SECONDS = 30.0  # The whole frame is read this often, in case a change was too slight.
_AWAKE_SECONDS = 6.0  # A camera in the hand goes on reading for so long after a change.


@dataclass(frozen=True)
class Plan:
    """A plan says what to read in the frame whose thumbnail was the last."""

    seconds: float
    motion: Motion
    region: Box
    thorough: bool = False  # It is a second look, and worth the reader's slower search.
    is_last: bool = False  # No frame follows this one.


@dataclass
class Watcher:
    """This is what both cameras do: compare each frame with the last, and keep a tracker."""

    detector: MotionDetector | None = None
    tracker: Tracker = field(default_factory=Tracker)
    last_whole_frame: float | None = None

    @property
    def frame(self) -> Box:
        assert self.detector is not None
        height, width = self.detector.shape
        return Box(0, 0, width / THUMBNAIL_SIDE, height / THUMBNAIL_SIDE)

    @property
    def _is_changing(self) -> bool:
        return self.detector is not None and self.detector.changed_since is not None

    def _compare(self, thumbnail: Array, seconds: float) -> Motion:
        contrast = local_contrast(thumbnail)
        if self.detector is None or self.detector.shape != thumbnail.shape:
            self.detector, self.last_whole_frame = MotionDetector.starting_with(contrast), None
        return self.detector.compare(contrast, seconds)

    def _is_overdue(self, seconds: float) -> bool:
        since = self.last_whole_frame
        return since is None or seconds - since >= _WHOLE_FRAME_SECONDS


def _detections(reading: Reading, region: Box) -> list[Detection]:
    everything = (*reading.cards, *reading.maybe)
    return [Detection.in_region(seen, region, reading.width) for seen in everything]


@dataclass
class HandWatcher(Watcher):
    """This is for a camera that is pointed at one hand. Any change has the whole frame read."""

    steadiness: Steadiness = field(default_factory=Steadiness)
    awake_until: float = 0
    looks_closely: bool = False  # The next frame is worth the reader's slower search.

    @property
    def is_still(self) -> bool:
        return self.detector is not None and self.detector.seconds >= self.awake_until

    def plan(self, thumbnail: Array, seconds: float) -> Plan | None:
        """Take in a frame's thumbnail, and say whether to read that frame."""
        motion = self._compare(thumbnail, seconds)
        if self._is_changing or self.last_whole_frame is None:
            self.awake_until = seconds + _AWAKE_SECONDS
        if self.is_still and not self._is_overdue(seconds):
            return None
        return Plan(seconds, motion, self.frame, self.looks_closely)

    def update(self, plan: Plan, reading: Reading) -> SteadyReading:
        """Take in the reading that a plan asked for, and return what recent frames agree on."""
        assert self.detector is not None
        # Everything trembles, so no change in the picture says anything of one card.
        look = Look(
            plan.seconds,
            _detections(reading, plan.region),
            shows=lambda _: True,
            has_changed=lambda _: False,
            is_at_rest=lambda _: False,
            lie_free=lambda _: False,
            is_hand_held=True,
        )
        tracks = self.tracker.update(look)
        self.detector.mark_as_read(np.ones_like(plan.motion.due))
        self.last_whole_frame = plan.seconds
        return self.steadiness.update(reading, tracks, self.tracker, plan.seconds)


@dataclass
class TableWatcher(Watcher):
    """This is for a camera that stands by the table. It reads what has changed and come to rest."""

    last_look: float = 0
    # A change in which no card was found is read once more, thoroughly.
    region_to_retry: Box | None = None

    @property
    def is_still(self) -> bool:
        """Whether every change has been read, and no card waits for another look."""
        tracker = self.tracker
        return not (
            self._is_changing or self.region_to_retry or tracker.unsettled or tracker.missing
        )

    def plan(self, thumbnail: Array, seconds: float, is_last: bool = False) -> Plan | None:
        """Take in a frame's thumbnail, and say what to read in that frame, if anything."""
        motion = self._compare(thumbnail, seconds)
        if is_last and not self.is_still:
            return Plan(seconds, motion, self.frame, thorough=True, is_last=True)
        due = motion.due_box
        is_good_moment = due is not None or not self._is_changing or self.last_whole_frame is None
        if self.tracker.needs_whole_frame or (is_good_moment and self._is_overdue(seconds)):
            return Plan(seconds, motion, self.frame, is_last=is_last)
        if due:
            heights = [track.height for track in self.tracker.tracks]
            margin = max(_MIN_MARGIN, _MARGIN_HEIGHTS * max(heights, default=0))
            # New cards that need confirming get it now, since the next chance may be late.
            tentative = [track.face for track in self.tracker.unsettled if not track.reported]
            region = Box.enclosing([due, *tentative]).grown(margin)
            return Plan(seconds, motion, self._fitted(region))
        if seconds - self.last_look < _SECOND_LOOK_SECONDS:
            return None
        second = self._second_look_region(motion, seconds)
        return Plan(seconds, motion, self._fitted(second), thorough=True) if second else None

    def _second_look_region(self, motion: Motion, seconds: float) -> Box | None:
        missing = self.tracker.missing
        has_waited = any(seconds - (each.missing_since or 0) >= GONE_SECONDS for each in missing)
        groups = []
        if missing and (has_waited or self._lie_free(missing)):  # Others may have gone with them.
            groups.append([*missing, *(t for t in self.tracker.tracks if t.picture_changed)])
        groups += [
            [track]
            for track in self.tracker.unsettled
            if motion.is_at_rest(track.index_box) or not track.is_laid
        ]
        if groups:
            first = groups[0][0]
            margin = _SECOND_LOOK_MARGINS[first.looks % len(_SECOND_LOOK_MARGINS)] * first.height
            boxes = (box for track in groups[0] for box in (track.face, track.index_box))
            return Box.enclosing(boxes).grown(margin)
        if self.region_to_retry and not self._is_changing:
            return self.region_to_retry.grown(_MIN_MARGIN)
        return None

    def _fitted(self, region: Box) -> Box:
        """Return the region inside the frame, or the whole frame if little of the region is."""
        clipped = region.clipped_to(self.frame)
        shorter_side = min(clipped.right - clipped.left, clipped.bottom - clipped.top)
        return clipped if shorter_side >= _MIN_REGION_SIDE else self.frame

    def _lie_free(self, tracks: Sequence[Track]) -> bool:
        assert self.detector is not None
        area = touch.area_of(tracks, self.detector.shape)
        return touch.lie_free(area, self.detector.strange_cells())

    def update(self, plan: Plan, reading: Reading) -> Table | None:
        """Take in the reading that a plan asked for, and return the table if that has changed."""
        assert self.detector is not None
        region, motion, frame, tracker = plan.region, plan.motion, self.frame, self.tracker

        def shows(box: Box) -> bool:
            return region.contains(box.clipped_to(frame))

        detections = _detections(reading, region)
        look = Look(
            plan.seconds,
            # An index at the edge of the region may be cut off, and so misread.
            [each for each in detections if shows(each.index_box.grown(each.index_size / 4))],
            shows,
            motion.has_changed,
            motion.is_at_rest,
            self._lie_free,
            is_whole_frame=region == frame,
            is_second_look=plan.thorough,
        )
        before = {track: track.reported for track in tracker.tracks}
        tracker.update(look)
        if plan.is_last:
            tracker.finish(look)
        after = {track: track.reported for track in tracker.tracks}
        changed = [each for each in before | after if before.get(each) != after.get(each)]

        self.detector.take_as_background(touch.area_of(changed, self.detector.shape))
        if motion.due.any():
            self.detector.mark_as_read(motion.due)
            self.region_to_retry = None if after.keys() - before else region
        elif self.region_to_retry and region.contains(self.region_to_retry):
            self.region_to_retry = None
        self.last_look = plan.seconds
        if look.is_whole_frame:
            self.last_whole_frame = plan.seconds
        return tracker.table if changed else None
