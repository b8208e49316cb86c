"""The watcher decides which part of a frame to read, and hands the reading to the tracker.

Its caller does the reading, since a browser and a computer get at a frame's pixels differently:

    if plan := watcher.plan(thumbnail, seconds):
        news = watcher.take(plan, reading_of(plan.region))
"""

from dataclasses import dataclass, field

from vision.affine import Array
from vision.reading import Reading
from vision.tracking.geometry import Box
from vision.tracking.motion import THUMBNAIL_SIDE, Change, MotionDetector, local_contrast
from vision.tracking.news import Laid, News
from vision.tracking.track import Detection
from vision.tracking.tracker import GONE_SECONDS, Look, Tracker

FRAME_GAP_SECONDS = 0.2  # Thumbnails should come about this often.
_MIN_MARGIN = 0.05  # This much is read around a change, or else this share of a card's height.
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
    region: Box
    closely: bool = False  # It is worth the reader's slower search.
    change: Change | None = None


@dataclass
class TableWatcher:
    motion: MotionDetector | None = None
    tracker: Tracker = field(default_factory=Tracker)
    last_look: float = 0
    last_whole_frame: float | None = None
    # A change in which no card was found is read once more, closely.
    fruitless_region: Box | None = None

    @property
    def frame(self) -> Box:
        assert self.motion is not None
        height, width = self.motion.previous.shape
        return Box(0, 0, width / THUMBNAIL_SIDE, height / THUMBNAIL_SIDE)

    def plan(self, thumbnail: Array, seconds: float) -> Plan | None:
        """Take in a frame's thumbnail, and say what to read in that frame, if anything."""
        contrast = local_contrast(thumbnail)
        if self.motion is None or self.motion.previous.shape != thumbnail.shape:
            self.motion, self.last_whole_frame = MotionDetector(contrast, contrast), None
        change = self.motion.find_change(contrast, seconds)
        if self.last_whole_frame is None or self.tracker.needs_whole_frame:
            return Plan(seconds, self.frame, change=change)
        missing_since = [track.missing_since or 0 for track in self.tracker.missing]
        may_be_gone = bool(missing_since) and seconds - min(missing_since) >= GONE_SECONDS
        is_changing = change is None and self.motion.changed_since is not None
        if may_be_gone and not is_changing:
            return Plan(seconds, self.frame, change=change)
        if change:
            heights = [track.height for track in self.tracker.tracks]
            margin = max(_MIN_MARGIN, _MARGIN_HEIGHTS * max(heights, default=0))
            return Plan(seconds, self._fitted(change.box.grown(margin)), change=change)
        if is_changing or seconds - self.last_look < _SECOND_LOOK_SECONDS:
            return None
        return self._plan_second_look(seconds, self.last_whole_frame)

    def _plan_second_look(self, seconds: float, last_whole_frame: float) -> Plan | None:
        """Say what is worth reading again, while nothing is changing."""
        if unsettled := self.tracker.unsettled:
            track = unsettled[0]
            margin = _SECOND_LOOK_MARGINS[track.looks % len(_SECOND_LOOK_MARGINS)] * track.height
            region = Box.enclosing([track.face, track.index_box]).grown(margin)
            return Plan(seconds, self._fitted(region), closely=True)
        if self.fruitless_region:
            return Plan(
                seconds, self._fitted(self.fruitless_region.grown(_MIN_MARGIN)), closely=True
            )
        if seconds - last_whole_frame >= _WHOLE_FRAME_SECONDS:
            return Plan(seconds, self.frame)
        return None

    def _fitted(self, region: Box) -> Box:
        """Return the region inside the frame, or the whole frame if little of the region is."""
        clipped = region.clipped_to(self.frame)
        shorter_side = min(clipped.right - clipped.left, clipped.bottom - clipped.top)
        return clipped if shorter_side >= _MIN_REGION_SIDE else self.frame

    def take(self, plan: Plan, reading: Reading) -> list[News]:
        """Take in the reading that a plan asked for, and return what has happened on the table."""
        assert self.motion is not None
        region, change, frame = plan.region, plan.change, self.frame

        def shows(box: Box) -> bool:
            return region.contains(box.clipped_to(frame))

        everything = (*reading.cards, *reading.maybe)
        detections = [Detection.in_region(seen, region, reading.width) for seen in everything]
        look = Look(
            plan.seconds,
            # An index at the edge of the region may be cut off, and so misread.
            [each for each in detections if shows(each.index_box.grown(each.index_size / 4))],
            shows,
            has_changed=change.touches if change else lambda _: False,
            is_at_rest=change.is_at_rest if change else self.motion.changed_since is None,
            is_whole_frame=region == frame,
            is_second_look=plan.closely,
        )
        known_tracks = list(self.tracker.tracks)
        news = self.tracker.update(look)

        found_a_card = any(isinstance(item, Laid) for item in news) or any(
            track not in known_tracks for track in self.tracker.tracks
        )
        if change:
            self.motion.mark_as_read(change)
            self.fruitless_region = None if found_a_card else region
        elif self.fruitless_region and region.contains(self.fruitless_region):
            self.fruitless_region = None
        self.last_look = plan.seconds
        if look.is_whole_frame:
            self.last_whole_frame = plan.seconds
        return news
