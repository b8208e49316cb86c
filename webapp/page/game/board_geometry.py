"""Where things go on the drawn board, in the units of its SVG picture.

The holes run in "streets", which snake down the board as one track. It has a lane for each side.
"""

from dataclasses import dataclass
from functools import cache, cached_property

_HOLES_IN_GROUP = 5
_START_INSETS = {0: 14, -1: 26}  # The front peg starts at score 0, and the back one behind it.
_GAME_HOLE_INSET = 20
_TURN_INSET = 5  # A turn begins this far past a street's last hole.

Point = tuple[float, float]


@dataclass(frozen=True)
class BoardLayout:
    """One way to draw the board. The style sheet shows the one that suits the window."""

    name: str
    width: int
    target: int
    lanes: int
    holes_in_street: int
    first_hole: Point  # Its y is that of the middle of the track.
    hole_spacing: float
    group_gap: float
    street_spacing: float
    track_width: float

    @property
    def streets(self) -> int:
        return (self.target - 1) // self.holes_in_street

    @property
    def height(self) -> float:
        return self._street_y(self.streets - 1) + self.first_hole[1]

    @property
    def lane_width(self) -> float:
        return round(self.track_width / self.lanes, 1)

    def _street_y(self, street: int) -> float:
        return self.first_hole[1] + street * self.street_spacing

    def _offset(self, lane: float) -> float:
        """Return how far a lane lies to the right of the middle of the track, as a peg moves."""
        return (lane + 0.5 - self.lanes / 2) * self.track_width / self.lanes

    def _lane_y(self, street: int, lane: float) -> float:
        return round(self._street_y(street) + self._offset(lane) * _direction(street), 1)

    def _x(self, street: int, position: int) -> float:
        if _direction(street) < 0:
            position = self.holes_in_street - 1 - position
        gaps = position // _HOLES_IN_GROUP * self.group_gap
        return round(self.first_hole[0] + position * self.hole_spacing + gaps, 1)

    def _past_street(self, street: int, distance: float) -> float:
        return round(self._x(street, self.holes_in_street - 1) + distance * _direction(street), 1)

    def hole(self, score: int, lane: float) -> Point:
        """Return a score's hole. 0 and -1 are the starting holes, and the target the game hole."""
        if score <= 0:
            return self.first_hole[0] - _START_INSETS[score], self._lane_y(0, lane)
        if score >= self.target:
            last = self.streets - 1
            return self._past_street(last, _GAME_HOLE_INSET), self._street_y(last)
        street, position = divmod(score - 1, self.holes_in_street)
        return self._x(street, position), self._lane_y(street, lane)

    def lane_path(self, score: int, lane: float) -> str:
        """Return an SVG path along a lane, from the start to a score's hole."""
        path = "M{} {}".format(*self.hole(-1, lane))
        for street in range((min(score, self.target - 1) - 1) // self.holes_in_street):
            drop = round(self._lane_y(street + 1, lane) - self._lane_y(street, lane), 1)
            arc = f"a{drop / 2} {drop / 2} 0 0 {int(_direction(street) > 0)} 0 {drop}"
            path += f"H{self._past_street(street, _TURN_INSET)}{arc}"
        return f"{path}H{self.hole(score, lane)[0]}"

    @cached_property
    def track_path(self) -> str:
        return self.lane_path(self.target, (self.lanes - 1) / 2)

    @cached_property
    def holes_path(self) -> str:
        """An SVG path with a dot on each hole."""
        scores = range(-1, self.target)
        holes = [self.hole(score, lane) for score in scores for lane in range(self.lanes)]
        return "".join(f"M{x} {y}h0" for x, y in holes)

    def line_after(self, score: int) -> str:
        """Return an SVG path across the track, just past a score's hole."""
        street = max(0, score - 1) // self.holes_in_street
        gap = self.hole_spacing + (0 if score % _HOLES_IN_GROUP else self.group_gap)
        x = round(self.hole(score, 0)[0] + gap / 2 * _direction(street), 1)
        return f"M{x} {self._street_y(street) - self.track_width / 2}v{self.track_width}"

    @cached_property
    def groups_path(self) -> str:
        """An SVG path with a line after each five holes."""
        scores = range(0, self.target, _HOLES_IN_GROUP)
        return "".join(self.line_after(s) for s in scores if s % self.holes_in_street or not s)

    @cached_property
    def turns(self) -> list[tuple[int, float, float]]:
        """The score at the end of each street but the last, and where it is written."""
        radius = self.street_spacing / 2
        return [
            (
                (street + 1) * self.holes_in_street,
                self._past_street(street, _TURN_INSET + radius),
                self._street_y(street) + radius,
            )
            for street in range(self.streets - 1)
        ]


def _direction(street: int) -> int:
    """Return 1 for a street that runs to the right, and -1 for one that runs to the left."""
    return -1 if street % 2 else 1


@cache
def layouts_for(target: int, lanes: int) -> dict[str, BoardLayout]:
    """Return a compact board for a phone, and a wide one for a computer or a short phone."""
    compact = BoardLayout("compact", 358, target, lanes, 30, (44, 30), 8.4, 5, 38, 26)
    wide = BoardLayout("wide", 880, target, lanes, 60, (58, 36), 11.6, 7, 48, 32)
    return {layout.name: layout for layout in (compact, wide)}
