"""What the times at which cards came and left suggest about them."""

from collections.abc import Sequence
from functools import cached_property
from math import inf

from vision.tracking.table import TrackedCard

_MAX_CARDS_BEFORE_A_DEAL = 3  # So many may be turned up and put away, as in a cut for the deal.
_MIN_CARDS_NOT_GATHERED = 2  # One alone may be a picture on a beer mat.
_SAME_PLACE_HEIGHTS = 0.05  # A card that is seen again within this many card heights has not moved.


class Timing:
    """This answers questions about the tracks of one deal, which follow those of the last."""

    def __init__(self, last_deal: Sequence[TrackedCard], tracks: Sequence[TrackedCard]) -> None:
        self._last_names = {track.card for track in last_deal}
        self._last_deal, self._tracks = last_deal, (*last_deal, *tracks)

    @cached_property
    def _spells(self) -> list[list[TrackedCard]]:
        """Group the tracks into spells, between which the table was bare."""
        spells: list[list[TrackedCard]] = []
        bare_from = -inf
        for track in self._tracks:
            if track.came >= bare_from:
                spells.append([])
            spells[-1].append(track)
            bare_from = max(bare_from, inf if track.left is None else track.left)
        return spells

    def spell_of(self, track: TrackedCard) -> list[TrackedCard]:
        return next(spell for spell in reversed(self._spells) if spell[0].came <= track.came)

    def came_to_bare_table(self, track: TrackedCard) -> bool:
        return self.spell_of(track)[0].came == track.came

    def lying_with(self, track: TrackedCard) -> list[TrackedCard]:
        """List the other cards that were on the table once this one had come."""
        return [
            other
            for other in self._tracks
            if other.lay_when(track) or (other.came == track.came and other is not track)
        ]

    def was_taken_back(self, track: TrackedCard) -> bool:
        """Say whether a card left by itself, before the next one came.

        Cards that leave together have been turned over, or picked up for the show.
        """
        if track.left is None:
            return False
        later = (other.came for other in self._tracks if other.came > track.came)
        next_came = min(later, default=inf)
        lefts = (other.left for other in self.lying_with(track) if other.left is not None)
        is_alone = all(left >= next_came and left > track.left for left in lefts)
        return track.left <= next_came and is_alone

    def came_after_another(self, track: TrackedCard) -> bool:
        """Say whether any card of this deal lay on the table already."""
        return any(other.lay_when(track) for other in self._tracks[len(self._last_deal) :])

    def was_only_hidden(self, track: TrackedCard) -> bool:
        """Say whether a card that left came back to stay, just where it had been."""
        return any(
            other.came > track.came
            and other.card == track.card
            and other.distance_to(track.place) < _SAME_PLACE_HEIGHTS
            and not self.was_taken_back(other)
            for other in self._tracks
        )

    def left_as_play_began(self, track: TrackedCard) -> bool:
        """Say whether a card was taken away from beside the first few, as no starter should be."""
        if track.left is None or self.was_only_hidden(track):
            return False
        later = [other for other in self._tracks if track.lay_when(other)]
        have_stayed = all(other.left is None or other.left > track.left for other in later)
        return 0 < len(later) <= _MAX_CARDS_BEFORE_A_DEAL and have_stayed

    def is_before_the_deal(self, track: TrackedCard) -> bool:
        """Say whether a card that might be a starter was seen in gathering or cutting instead."""
        spell = self.spell_of(track)
        others = [other for other in self.lying_with(track) if other not in self._last_deal]
        if len(spell) <= _MAX_CARDS_BEFORE_A_DEAL and all(each.left is not None for each in spell):
            return True
        is_crowded = sum(old.lay_when(track) for old in self._last_deal) >= _MIN_CARDS_NOT_GATHERED
        is_last_deals = self.was_in_last_deal(track) and any(map(self.was_in_last_deal, others))
        return is_crowded or is_last_deals

    def was_in_last_deal(self, track: TrackedCard) -> bool:
        return track.card in self._last_names
