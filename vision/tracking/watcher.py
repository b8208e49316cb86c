"""The watcher decides which part of a frame to read, and hands the reading to the tracker.

Its caller does the reading, since a browser and a computer get at a frame's pixels differently:

    if plan := watcher.plan(thumbnail, seconds):
        news = watcher.update(plan, reading_of(plan.region))
"""

from dataclasses import dataclass, field

from vision.image.affine import Array
from vision.reading import Reading
from vision.tracking.geometry import Box
from vision.tracking.motion import THUMBNAIL_SIDE, Motion, MotionDetector, local_contrast
from vision.tracking.news import News
from vision.tracking.track import Detection
from vision.tracking.tracker import GONE_SECONDS, Look, Tracker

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


@dataclass(frozen=True)
class Plan:
    """A plan says what to read in the frame whose thumbnail was the last."""

    seconds: float
    motion: Motion
    region: Box
    thorough: bool = False  # It is a second look, and worth the reader's slower search.


@dataclass
class TableWatcher:
    detector: MotionDetector | None = None
    tracker: Tracker = field(default_factory=Tracker)
    last_look: float = 0
    last_whole_frame: float | None = None
    # A change in which no card was found is read once more, thoroughly.
    region_to_retry: Box | None = None

    @property
    def frame(self) -> Box:
        assert self.detector is not None
        height, width = self.detector.previous.shape
        return Box(0, 0, width / THUMBNAIL_SIDE, height / THUMBNAIL_SIDE)

    @property
    def has_unsettled_change(self) -> bool:
        """Whether a change has not been read yet, or a card waits for another look."""
        is_changing = self.detector is not None and self.detector.changed_since is not None
        return is_changing or bool(self.region_to_retry or self.tracker.unsettled)

    def plan(self, thumbnail: Array, seconds: float) -> Plan | None:
        """Take in a frame's thumbnail, and say what to read in that frame, if anything."""
        contrast = local_contrast(thumbnail)
        if self.detector is None or self.detector.previous.shape != thumbnail.shape:
            self.detector, self.last_whole_frame = MotionDetector(contrast, contrast), None
        motion = self.detector.compare(contrast, seconds)
        is_changing = self.detector.changed_since is not None
        due = motion.due_box
        if self._wants_whole_frame(seconds, is_good_moment=due is not None or not is_changing):
            return Plan(seconds, motion, self.frame)
        if due:
            heights = [track.height for track in self.tracker.tracks]
            margin = max(_MIN_MARGIN, _MARGIN_HEIGHTS * max(heights, default=0))
            # New cards that need confirming get it now, since the next chance may be late.
            tentative = [track.face for track in self.tracker.unsettled if not track.reported]
            return Plan(
                seconds, motion, self._fitted(Box.enclosing([due, *tentative]).grown(margin))
            )
        if seconds - self.last_look < _SECOND_LOOK_SECONDS:
            return None
        region = self._second_look_region(motion, is_changing)
        return Plan(seconds, motion, self._fitted(region), thorough=True) if region else None

    def _wants_whole_frame(self, seconds: float, is_good_moment: bool) -> bool:
        if self.last_whole_frame is None or self.tracker.needs_whole_frame:
            return True
        missing_since = [track.missing_since or 0 for track in self.tracker.missing]
        may_be_gone = bool(missing_since) and seconds - min(missing_since) >= GONE_SECONDS
        is_overdue = seconds - self.last_whole_frame >= _WHOLE_FRAME_SECONDS
        return is_good_moment and (may_be_gone or is_overdue)

    def _second_look_region(self, motion: Motion, is_changing: bool) -> Box | None:
        for track in self.tracker.unsettled:
            if motion.is_at_rest(track.index_box):
                margin = _SECOND_LOOK_MARGINS[track.looks % len(_SECOND_LOOK_MARGINS)]
                return Box.enclosing([track.face, track.index_box]).grown(margin * track.height)
        if self.region_to_retry and not is_changing:
            return self.region_to_retry.grown(_MIN_MARGIN)
        return None

    def _fitted(self, region: Box) -> Box:
        """Return the region inside the frame, or the whole frame if little of the region is."""
        clipped = region.clipped_to(self.frame)
        shorter_side = min(clipped.right - clipped.left, clipped.bottom - clipped.top)
        return clipped if shorter_side >= _MIN_REGION_SIDE else self.frame

    def update(self, plan: Plan, reading: Reading) -> list[News]:
        """Take in the reading that a plan asked for, and return what has happened on the table."""
        assert self.detector is not None
        region, motion, frame = plan.region, plan.motion, self.frame

        def shows(box: Box) -> bool:
            return region.contains(box.clipped_to(frame))

        everything = (*reading.cards, *reading.maybe)
        detections = [Detection.in_region(seen, region, reading.width) for seen in everything]
        look = Look(
            plan.seconds,
            # An index at the edge of the region may be cut off, and so misread.
            [each for each in detections if shows(each.index_box.grown(each.index_size / 4))],
            shows,
            motion.has_changed,
            motion.is_at_rest,
            is_whole_frame=region == frame,
            is_second_look=plan.thorough,
        )
        known_tracks = list(self.tracker.tracks)
        news = self.tracker.update(look)

        if motion.due.any():
            self.detector.mark_as_read(motion)
            found_a_card = any(track not in known_tracks for track in self.tracker.tracks)
            self.region_to_retry = None if found_a_card else region
        elif self.region_to_retry and region.contains(self.region_to_retry):
            self.region_to_retry = None
        self.last_look = plan.seconds
        if look.is_whole_frame:
            self.last_whole_frame = plan.seconds
        return news
