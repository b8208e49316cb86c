"""The tracker keeps the cards on the table by place, from one reading to the next.

It is of the usual kind, tracking by detection: each detection is matched to a track or starts one,
a track's evidence adds up, and a track that is hidden stays for a while. A card is on the table
from when it is laid, which is when it lies still and free, until its place is seen to be empty.
"""

from dataclasses import dataclass, field, replace

from vision.reading import SeenCard
from vision.tracking import association
from vision.tracking.association import MAX_JITTER, MAX_NUDGE, Look
from vision.tracking.table import Table, TrackedCard
from vision.tracking.track import Detection, Track

_COVERING_HEIGHTS = 0.6  # A later card whose centre is this near may hide a card wholly.
_MIN_HEIGHT_SHARE = 0.9  # A laid card takes no outline that is less than this share of its height.
MAX_LOOKS = 4  # A card in doubt is read this often, and is then reported as it stands.
# Where no hand can be told from the table, as in a film that shakes, time must tell instead.
LAID_SECONDS = 2.0
GONE_SECONDS = 5.0
_EMPTY_LOOKS = 3  # A place with no hand over it is read this often before its card has gone.
_HAND_HELD_SECONDS = 1.2  # A camera in the hand forgets a card after so long.
_MAX_TRACKS = 60  # This is more than a pack, so that only nonsense is cut off.


@dataclass
class Tracker:
    tracks: list[Track] = field(default_factory=list)  # The oldest is first.
    camera_shift: complex = 0  # This is how far bumps have moved the picture.
    needs_whole_frame: bool = False
    just_left: list[TrackedCard] = field(default_factory=list)  # These left in the last look.
    last_id: int = 0

    @classmethod
    def resuming(cls, table: Table) -> "Tracker":
        """Start from a table that an earlier tracker gave. Each card must then be seen again."""
        return cls([Track.resuming(card) for card in table[:_MAX_TRACKS]])

    @property
    def table(self) -> Table:
        return (*self.just_left, *(track.reported for track in self.tracks if track.reported))

    @property
    def unsettled(self) -> list[Track]:
        """The tracks that another look at once may settle."""
        return [
            track
            for track in self.tracks
            if not track.reported or (not track.is_sure and track.looks < MAX_LOOKS)
            if track.missing_since is None and not self._is_ready(track)
            if track.is_laid or not self._covering(track)
        ]

    @property
    def missing(self) -> list[Track]:
        return [track for track in self.tracks if track.missing_since is not None]

    def update(self, look: Look) -> dict[SeenCard, Track]:
        """Take in a look, and return the track of each detection that is more than noise."""
        self.needs_whole_frame, self.just_left = False, []
        if look.is_hand_held:
            self._forget_other_hands(look)
        for track in self.tracks:
            track.picture_changed |= look.has_changed(track.index_box)
        shift = association.camera_shift(self.tracks, look.detections)
        self.camera_shift += shift
        for track in self.tracks:
            track.move_by(shift)

        found: dict[SeenCard, Track | None] = {}
        surest_first = sorted(look.detections, key=lambda d: (d.seen.doubtful, -d.seen.confidence))
        for detection in surest_first:
            if named := association.track_by_name(self.tracks, detection):
                found[detection.seen] = self._match_by_name(named, detection, look)
        for detection in surest_first:
            if detection.seen not in found:
                found[detection.seen] = self._match_by_place(detection, look)
        if not look.is_hand_held:
            self._note_laid_cards(look)
            self._note_misses(look)
            self._report()
        return {seen: track for seen, track in found.items() if track}

    def finish(self, look: Look) -> None:
        """Report the cards that still lay there in a film's last look, which none will confirm."""
        for track in self.tracks:
            is_there = not track.reported and track.last_seen == look.seconds
            if is_there and (track.sightings > 1 or look.lie_free([track])):
                track.is_laid, track.needs_confirmation, track.looks = True, False, MAX_LOOKS
        self._note_laid_cards(look)
        self.tracks = [track for track in self.tracks if track.reported or self._is_ready(track)]
        self._report(waits=False)

    def _forget_other_hands(self, look: Look) -> None:
        last_look = max((track.last_seen for track in self.tracks), default=0)
        names = {card for detection in look.detections for card in detection.candidates}
        sure = [track for track in self.tracks if track.was_read_surely]
        is_new = any(
            all(each.seen.card not in track.votes for track in self.tracks)
            for each in look.detections
        )
        if is_new and sum(track.card not in names for track in sure) > 1:
            self.tracks = []
        since = look.seconds - _HAND_HELD_SECONDS
        self.tracks = [
            track
            for track in self.tracks
            if track.last_seen >= since or (track.last_seen == last_look and track.card in names)
        ]

    # Matching.

    def _match_by_name(self, track: Track, detection: Detection, look: Look) -> Track | None:
        distance = detection.heights_from(track)
        if distance > MAX_NUDGE and track.reported:
            if look.shows(track.index_box):
                return self._start_track(detection, look, may_be_misreading=False)
            self.needs_whole_frame = True  # That will show whether it has left its old place.
            return None
        if distance > MAX_JITTER and not track.reported:  # It is still on its way.
            track.start_again(look.seconds)
        track.needs_confirmation &= self._may_repeat_a_misreading(track, detection)
        track.add_evidence(detection.seen, look.seconds)
        # A card does not shrink, so a much smaller outline was guessed from one corner.
        has_shrunk = track.is_laid and detection.height < _MIN_HEIGHT_SHARE * track.height
        if not track.sure_detections or not (detection.seen.doubtful or has_shrunk):
            track.move_to(detection)
        return track

    def _match_by_place(self, detection: Detection, look: Look) -> Track | None:
        """Give a detection to the track at its place or to a new one. Noise goes to none."""
        seen = detection.seen
        at_same_index = [track for track in self.tracks if track.has_index_at(detection.index)]
        if look.is_hand_held:
            at_same_index = [track for track in at_same_index if track.last_seen < look.seconds]
        under = at_same_index[-1] if at_same_index else None
        if under and not association.is_another_card(detection, under, look):
            if not seen.doubtful and under.is_sure:  # That contradiction is worth more looks.
                under.looks = 0
            under.add_evidence(seen, look.seconds)
            if look.is_at_rest(detection.index_box):
                under.needs_confirmation &= self._may_repeat_a_misreading(under, detection)
            if not under.sure_detections or look.is_hand_held:
                under.move_to(detection)
            return under
        if association.is_part_of_known_card(self.tracks, detection, look):
            for track in self.tracks:  # It tells nothing of the name, but the card is still there.
                if track.card.rank == seen.card.rank and track.has_on_face(detection.index):
                    track.last_seen = look.seconds
            return None
        may_be_misreading = under is not None or any(
            track.card.rank == seen.card.rank and track.has_on_face(detection.index)
            for track in self.tracks
            if track.reported
        )
        return self._start_track(detection, look, may_be_misreading)

    def _may_repeat_a_misreading(self, track: Track, detection: Detection) -> bool:
        """Poor light gives a card the wrong suit again and again, though seldom surely."""
        return detection.seen.doubtful and any(
            other.card.rank == track.card.rank and detection.heights_from(other) < MAX_NUDGE
            for other in self.tracks
            if other.reported
        )

    def _start_track(
        self, detection: Detection, look: Look, may_be_misreading: bool
    ) -> Track | None:
        if len(self.tracks) >= _MAX_TRACKS:
            return None
        # The time keeps ids in order even if the tracker is started again in the middle of a game.
        self.last_id = max(round(look.seconds * 1000), self.last_id + 1)
        track = Track(self.last_id, look.seconds, needs_confirmation=may_be_misreading)
        track.move_to(detection)
        track.add_evidence(detection.seen, look.seconds)
        self.tracks.append(track)
        return track

    # Coming and going.

    def _later_cards_over(self, track: Track) -> list[Track]:
        """List the cards that came after this one, lie over its place, and are not missing."""
        later = self.tracks[self.tracks.index(track) + 1 :]
        return [
            other
            for other in later
            if abs(other.centre - track.centre) < _COVERING_HEIGHTS * track.height
            if other.missing_since is None
        ]

    def _covering(self, track: Track) -> list[Track]:
        """List the later cards over this one that have been seen since it was."""
        return [each for each in self._later_cards_over(track) if each.last_seen > track.last_seen]

    def _note_laid_cards(self, look: Look) -> None:
        for track in reversed(self.tracks):  # A card's fate can depend on those laid over it.
            if track.is_laid:
                continue
            if track.last_seen < look.seconds:
                is_under_laid_card = any(other.is_laid for other in self._covering(track))
                track.is_laid = is_under_laid_card and track.sightings > 1
            elif look.is_at_rest(track.index_box) and look.lie_free([track]):
                track.is_laid, track.looks = True, 0  # It may only now be in full view.
            else:
                track.is_laid = look.seconds - track.first_seen >= LAID_SECONDS

    def _note_misses(self, look: Look) -> None:
        """Count the look for each track that it should have shown, and drop those that are gone."""
        looks_bare = look.is_whole_frame and all(t.last_seen < look.seconds for t in self.tracks)
        for track in reversed(self.tracks.copy()):
            if track.last_seen == look.seconds:
                track.looks += 1
                track.misses, track.missing_since = 0, None
            elif self._is_hidden_by_a_card(track) and track.had_left:
                self._remove(track, track.missing_since or 0)
            elif self._is_hidden_by_a_card(track):
                track.misses, track.missing_since, track.needs_confirmation = 0, None, False
                track.looks = MAX_LOOKS
            elif look.shows(track.index_box):
                track.looks += 1
                if not track.reported:
                    track.misses += 1
                elif track.missing_since is None and (
                    track.picture_changed or look.has_changed(track.face) or looks_bare
                ):
                    track.missing_since = look.seconds
            if not track.reported and self._has_come_to_nothing(track):
                self.tracks.remove(track)

        missing = self.missing
        is_in_view = bool(missing) and look.lie_free(missing)
        for track in missing:
            if track in self.tracks and look.shows(track.index_box):
                if is_in_view and look.is_at_rest(track.index_box):
                    track.misses, track.picture_changed = track.misses + 1, False
                since = track.missing_since or 0
                if track.misses >= _EMPTY_LOOKS or look.seconds - since >= GONE_SECONDS:
                    self._remove(track, since)
                    self._remove_rest_if_cleared(since)

    def _remove_rest_if_cleared(self, seconds: float) -> None:
        """With every card in view gone, one that only newer cards could hide has gone too."""
        rest = [track for track in self.tracks if track.reported and track.first_seen < seconds]
        if all(track.last_seen < seconds and self._is_hidden_by_a_card(track) for track in rest):
            for track in rest:
                self._remove(track, seconds)

    def _is_hidden_by_a_card(self, track: Track) -> bool:
        if track.reported:
            later = self._later_cards_over(track)
            if track.missing_since is not None:  # The hand that hid it must have laid the other.
                until = track.missing_since + LAID_SECONDS
                later = [other for other in later if other.is_laid and other.first_seen < until]
            return bool(later)
        has_lain = track.was_read_surely and (track.is_laid or track.sightings > 1)
        return has_lain and any(
            other.card.rank != track.card.rank and not other.is_faint
            for other in self._covering(track)
        )

    def _has_come_to_nothing(self, track: Track) -> bool:
        """Tell whether a tentative track was a glimpse, a speck, or a known card misread."""
        if track.misses >= MAX_LOOKS or (track.misses > 1 and not track.is_laid):
            return not self._is_ready(track)
        is_nothing = track.is_faint or track.needs_confirmation or self._has_twin(track)
        return track.looks >= MAX_LOOKS and is_nothing

    def _remove(self, track: Track, seconds: float) -> None:
        assert track.reported is not None
        self.tracks.remove(track)
        self.just_left.append(replace(track.reported, left=seconds))

    # Reporting.

    def _twins(self, track: Track) -> list[Track]:
        return [
            other
            for other in self.tracks
            if other.reported and other.is_sure and other.card == track.card
        ]

    def _has_twin(self, track: Track) -> bool:
        """Tell whether a card of this name still lies elsewhere. A pack has each card once."""
        return any(
            twin.last_seen >= track.first_seen or not track.was_read_surely
            for twin in self._twins(track)
        )

    def _is_ready(self, track: Track) -> bool:
        """Tell whether a tentative track has shown enough to be reported."""
        if track.reported or not track.is_laid or track.needs_confirmation or self._has_twin(track):
            return False
        return track.was_read_surely or (track.looks >= MAX_LOOKS and not track.is_faint)

    def _report(self, waits: bool = True) -> None:
        for track in self.tracks:
            if track.reported and (track.is_sure or track.looks >= MAX_LOOKS):
                old = track.reported
                if {old.card, *old.rivals} != {track.card, *track.rivals}:
                    track.reported = replace(old, card=track.card, rivals=track.rivals)
        # What has gone must be known first. And no card overtakes an earlier one that is in doubt.
        reported = [track for track in self.tracks if track.reported]
        if (
            waits
            and self.missing
            and (self.missing == reported or any(t.misses for t in self.missing))
        ):
            return
        tentative = [track for track in self.tracks if not track.reported]
        waiting_since = [track.first_seen for track in tentative if not self._is_ready(track)]
        for track in tentative:
            if self._is_ready(track) and all(track.first_seen < since for since in waiting_since):
                for twin in self._twins(track):  # It has been moved from there.
                    self._remove(
                        twin, min(twin.missing_since or track.first_seen, track.first_seen)
                    )
                place = track.centre - self.camera_shift
                track.reported = TrackedCard(
                    track.track_id, track.card, track.first_seen, place, track.height, track.rivals
                )
