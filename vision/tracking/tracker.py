"""The tracker keeps the cards on the table by place, from one reading to the next.

It is of the usual kind, tracking by detection: each detection is matched to a track or starts one,
a track's evidence adds up, and a track that is hidden stays for a while. Two facts about cards
help it. A pack has each card once, and a card's name cannot change unless the picture of it does.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from statistics import median

from vision.tracking.geometry import Box
from vision.tracking.news import Cleared, Laid, News, Reread, TrackedCard
from vision.tracking.track import Detection, Track

# Distances are in card heights.
_MAX_JITTER = 0.3  # Two detections of a card that has not moved are no further apart.
_MAX_NUDGE = 0.7  # A card that is found further off than this may be a misreading of another.
_COVERING_DISTANCE = 0.6  # A later card whose centre is this near may hide a card wholly.
_MAX_DIAGONAL = 1.7  # No two indices of a card are further apart, even on a long card.

_MIN_CONFIDENCE_FOR_PAIR = 0.8  # A card beside another of its rank needs this to be believed.
_MIN_CARDS_FOR_CAMERA_SHIFT = 2
_EXACT_INDEX_SIZES = 0.15  # An index that has not moved is found again within this share of itself.

MAX_LOOKS = 4  # A card in doubt is read this often, and is then reported as it stands.
GONE_SECONDS = 2.0  # A card that is missing for this long has left the table.
_MAX_TRACKS = 60  # This is more than a pack, so that only nonsense is cut off.


@dataclass(frozen=True)
class Look:
    """A look is one reading of a part of one frame."""

    seconds: float
    detections: Sequence[Detection]
    shows: Callable[[Box], bool]  # It says whether a box was wholly inside the part that was read.
    has_changed: Callable[[Box], bool]  # It says whether a box differs from when it was last read.
    is_at_rest: Callable[[Box], bool]  # It says whether nothing is moving in or near a box.
    is_whole_frame: bool = False
    is_second_look: bool = False  # It goes over a place that changed a moment ago.


@dataclass
class Tracker:
    tracks: list[Track] = field(default_factory=list)  # The oldest is first.
    camera_shift: complex = 0  # This is how far bumps have moved the picture.
    needs_whole_frame: bool = False

    def update(self, look: Look) -> list[News]:
        """Take in a look, and return what it shows to have happened."""
        had_cards = any(track.reported for track in self.tracks)
        self.needs_whole_frame = False
        for track in self.tracks:
            track.picture_changed |= look.has_changed(track.index_box)
        self._follow_camera(look.detections)

        found: list[Track] = []
        unmatched = []
        for detection in sorted(look.detections, key=_surest_first):
            if named := self._find_track_by_name(detection):
                found += self._match_by_name(named, detection, look)
            else:
                unmatched.append(detection)
        for detection in unmatched:
            found += self._match_by_place(detection, look, found)
        self._note_misses(look, found)

        news: list[News] = []
        if had_cards and not any(track.reported for track in self.tracks):
            news.append(Cleared())
        return news + self._report_rereadings() + self._report_arrivals()

    @property
    def unsettled(self) -> list[Track]:
        """The tracks that another look at once may settle."""
        return [
            track
            for track in self.tracks
            if not track.reported or (not track.is_sure and track.looks < MAX_LOOKS)
            if track.missing_since is None and not self._is_ready(track)
        ]

    @property
    def missing(self) -> list[Track]:
        return [track for track in self.tracks if track.missing_since is not None]

    def _follow_camera(self, detections: Sequence[Detection]) -> None:
        """If most of the cards have moved alike, it was the camera, so move every track."""
        by_name = {track.card: track for track in self.tracks if track.sure_detections}
        pairs = [
            (by_name[each.seen.card], each)
            for each in detections
            if each.seen.card in by_name and not each.seen.doubtful
        ]
        if len(pairs) < _MIN_CARDS_FOR_CAMERA_SHIFT or len(pairs) <= len(by_name) / 2:
            return
        offsets = [detection.centre - track.centre for track, detection in pairs]
        shift = complex(median(o.real for o in offsets), median(o.imag for o in offsets))
        tolerance = _MAX_JITTER * median(track.height for track, _ in pairs)
        if sum(abs(offset - shift) < tolerance for offset in offsets) > len(by_name) / 2:
            self.camera_shift += shift
            for track in self.tracks:
                track.move_by(shift)

    def _find_track_by_name(self, detection: Detection) -> Track | None:
        """Return the track that a detection belongs to by its name, if the name can be trusted."""
        seen = detection.seen
        if seen.rank_hidden:
            return None
        for track in self.tracks:
            if track.card == seen.card:
                distance = abs(detection.centre - track.centre) / track.height
                if seen.doubtful:
                    is_trusted = distance < _MAX_JITTER
                else:
                    is_trusted = distance < _MAX_NUDGE or track.sure_detections > 0
                if is_trusted:
                    return track
        return None

    def _match_by_name(self, track: Track, detection: Detection, look: Look) -> list[Track]:
        """Give a detection to the track of its name, and return that unless more must be seen."""
        distance = abs(detection.centre - track.centre) / track.height
        if distance > _MAX_NUDGE and not look.shows(track.index_box):
            self.needs_whole_frame = True  # That will show whether it has left its old place.
            return []
        has_moved = distance > _MAX_JITTER
        if has_moved and not track.reported:  # It is still on its way.
            track.first_seen, track.looks = look.seconds, 0
        track.needs_confirmation = has_moved and not look.is_at_rest(detection.index_box)
        track.add_evidence(detection.seen)
        if not detection.seen.doubtful or not track.sure_detections:
            track.move_to(detection)
        return [track]

    def _match_by_place(self, detection: Detection, look: Look, found: list[Track]) -> list[Track]:
        """Give a detection to the track at its place or to a new one. Noise goes to none."""
        seen = detection.seen
        at_same_index = [track for track in self.tracks if track.has_index_at(detection.index)]
        under = at_same_index[-1] if at_same_index else None
        if under and not self._is_another_card(detection, under, look, found):
            if not seen.doubtful and under.is_sure:  # That contradiction is worth more looks.
                under.looks = 0
            under.add_evidence(seen)
            under.needs_confirmation &= not look.is_at_rest(detection.index_box)
            if not under.sure_detections:
                under.move_to(detection)
            return [under]
        beneath = [t for t in self.tracks if t.reported and t.has_on_face(detection.index)]
        if beneath and seen.doubtful and not _may_be_new_card(detection, beneath, look):
            return []
        if self._may_be_another_corner(detection) or len(self.tracks) >= _MAX_TRACKS:
            return []
        may_be_misreading = under is not None or any(t.card.rank == seen.card.rank for t in beneath)
        return [self._start_track(detection, look, may_be_misreading)]

    def _may_be_another_corner(self, detection: Detection) -> bool:
        """Tell whether a poor reading has the rank of a known card, and is near enough to be it.

        In bad light the reader can take a card's corners for two cards. It then gives the second
        another suit, since a pack has each card once.
        """
        seen = detection.seen
        if not seen.doubtful or seen.confidence >= _MIN_CONFIDENCE_FOR_PAIR:
            return False
        return any(
            abs(detection.index - track.index) < _MAX_DIAGONAL * track.height
            for track in self.tracks
            if track.card.rank == seen.card.rank
        )

    def _is_another_card(
        self, detection: Detection, track: Track, look: Look, found: list[Track]
    ) -> bool:
        """Tell a card that was laid squarely on another from a new reading of the old one."""
        seen = detection.seen
        if not track.reported and not track.was_read_surely:
            return False
        if track in found:  # Its own name was read as well, at its other corner.
            return not seen.doubtful and seen.card.rank != track.card.rank
        old_ranks = {card.rank for card in (track.card, *track.rivals)}
        if not old_ranks.isdisjoint(card.rank for card in detection.candidates):
            # Poor light makes one suit look like another, so a pair must also lie a little apart.
            is_displaced = not track.has_index_at(detection.index, _EXACT_INDEX_SIZES)
            if seen.doubtful or seen.card in track.rivals or not is_displaced:
                return False
        return track.picture_changed or look.has_changed(detection.index_box)

    def _start_track(self, detection: Detection, look: Look, may_be_misreading: bool) -> Track:
        # The time keeps ids apart even if the tracker is started again in the middle of a game.
        track_id = max([round(look.seconds * 1000), *(track.track_id + 1 for track in self.tracks)])
        track = Track(
            track_id,
            look.seconds,
            detection.centre,
            detection.height,
            detection.index,
            detection.index_size,
            needs_confirmation=may_be_misreading or not look.is_at_rest(detection.index_box),
        )
        track.add_evidence(detection.seen)
        self.tracks.append(track)
        return track

    def _note_misses(self, look: Look, found: list[Track]) -> None:
        """Count the look for each track that it should have shown, and drop those that are gone."""
        gone: list[Track] = []
        table_looks_bare = look.is_whole_frame and not found
        for track in reversed(self.tracks):  # A card's fate can depend on those laid over it.
            if track in found:
                track.looks += 1
                track.missing_since = None
            elif track.reported and self._is_covered(track, gone):
                track.looks, track.missing_since = MAX_LOOKS, None
            elif track.needs_confirmation and self._was_covered_too_soon(track):
                track.needs_confirmation = False
            elif look.shows(track.index_box):
                track.looks += 1
                if track.missing_since is None:
                    if track.reported and (track.picture_changed or table_looks_bare):
                        track.missing_since = look.seconds
                elif look.seconds - track.missing_since >= GONE_SECONDS and look.is_whole_frame:
                    gone.append(track)
            if not track.reported and track.looks >= MAX_LOOKS and not self._is_ready(track):
                gone.append(track)
        self.tracks = [track for track in self.tracks if track not in gone]

    def _is_covered(self, track: Track, gone: list[Track]) -> bool:
        later = self.tracks[self.tracks.index(track) + 1 :]
        return any(
            abs(other.centre - track.centre) < _COVERING_DISTANCE * track.height
            for other in later
            if other.missing_since is None and other not in gone
        )

    def _was_covered_too_soon(self, track: Track) -> bool:
        """Tell whether a card was read surely, and the next was laid on it before a second look."""
        return track.was_read_surely and any(
            abs(other.centre - track.centre) < _COVERING_DISTANCE * track.height
            for other in self.tracks
            if other.first_seen > track.first_seen and not other.is_faint
            if other.card.rank != track.card.rank
        )

    def _is_ready(self, track: Track) -> bool:
        """Tell whether a tentative track has shown enough to be reported."""
        if track.reported or track.needs_confirmation:
            return False
        if any(
            other.card == track.card and other.is_sure for other in self.tracks if other.reported
        ):
            return False  # A pack has that card only once.
        if track.was_read_surely:
            return True
        return track.looks >= MAX_LOOKS and not track.is_faint

    def _mark_reported(self, track: Track) -> TrackedCard:
        track.reported = (track.card, *track.rivals)
        place = track.centre - self.camera_shift
        return TrackedCard(
            track.track_id, track.card, track.first_seen, place, track.height, track.rivals
        )

    def _report_rereadings(self) -> list[News]:
        news: list[News] = []
        for track in self.tracks:
            has_changed = track.reported and set(track.reported) != {track.card, *track.rivals}
            if has_changed and (track.is_sure or track.looks >= MAX_LOOKS):
                news.append(Reread(self._mark_reported(track)))
        return news

    def _report_arrivals(self) -> list[News]:
        """Report new cards in the order that they came, so none overtakes one that is in doubt."""
        reported = [track for track in self.tracks if track.reported]
        if reported and all(track.missing_since is not None for track in reported):
            return []  # First it must be known whether the table was cleared.
        others = tuple(track.card for track in reported if track.missing_since is None)
        tentative = [track for track in self.tracks if not track.reported]
        waiting_since = [track.first_seen for track in tentative if not self._is_ready(track)]
        return [
            Laid(self._mark_reported(track), others)
            for track in sorted(tentative, key=lambda track: track.first_seen)
            if self._is_ready(track) and all(track.first_seen < since for since in waiting_since)
        ]


def _surest_first(detection: Detection) -> tuple[bool, float]:
    return detection.seen.doubtful, -detection.seen.confidence


def _may_be_new_card(detection: Detection, beneath: Sequence[Track], look: Look) -> bool:
    """Tell whether a doubtful detection on known cards' faces is more than a part of them."""
    if detection.seen.rank_hidden:  # A court's large pip passes for an index with no rank.
        return False
    ranks = {card.rank for card in detection.candidates}
    surely_seen = {each.seen.card for each in look.detections if not each.seen.doubtful}
    if any(track.card.rank in ranks and track.card not in surely_seen for track in beneath):
        return False
    return look.is_second_look or look.has_changed(detection.index_box)
