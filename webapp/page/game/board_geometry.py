"""Where things go on the drawn board, in the units of its SVG picture.

The holes run in "streets", which snake down the board. Each street has a lane for each side.
"""

from dataclasses import dataclass
from functools import cache, cached_property

_HOLES_IN_GROUP = 5
_GROUP_GAP_IN_HOLES = 0.7
_SIDE_MARGIN = 42.0
_RIM = 9.0
_START_HOLES_X = {0: 27.0, -1: 16.0}  # The front peg starts at score 0, and the back one behind it.
_MAX_PADDING_ABOVE_LANES = 4
_MAX_LARGE_STREETS = 6

Point = tuple[float, float]


@dataclass(frozen=True)
class BoardLayout:
    """One way to draw the board. The style sheet shows the one that suits the window."""

    name: str
    width: int
    target: int
    lanes: int
    holes_in_street: int
    lane_height: float
    band_height: float  # The band is the space under each street.
    has_numbers: bool = False  # Every fifth hole has its number in the band.

    @property
    def streets(self) -> int:
        return (self.target - 1) // self.holes_in_street

    @property
    def hole_spacing(self) -> float:
        gaps = (self.holes_in_street // _HOLES_IN_GROUP - 1) * _GROUP_GAP_IN_HOLES
        return (self.width - 2 * _SIDE_MARGIN) / (self.holes_in_street - 1 + gaps)

    @property
    def height(self) -> float:
        return self.street_top(self.streets) + _RIM

    def street_top(self, street: int) -> float:
        return _RIM + street * (self.lanes * self.lane_height + self.band_height)

    def _lane_y(self, street: int, lane: float) -> float:
        padding = min(self.band_height / 2, _MAX_PADDING_ABOVE_LANES)
        return round(self.street_top(street) + padding + (lane + 0.5) * self.lane_height, 1)

    def _street_end(self, street: int) -> Point:
        """Return the place just past a street's last hole, midway between its lanes."""
        inset = _SIDE_MARGIN / 2 + 2
        x = inset if _runs_leftward(street) else self.width - inset
        return x, self._lane_y(street, (self.lanes - 1) / 2)

    def hole(self, score: int, lane: int) -> Point:
        """Return a score's hole. 0 and -1 are the starting holes, and the target the game hole."""
        if score <= 0:
            return _START_HOLES_X[score], self._lane_y(0, lane)
        if score >= self.target:
            return self._street_end(self.streets - 1)
        street, position = divmod(score - 1, self.holes_in_street)
        gaps = position // _HOLES_IN_GROUP * _GROUP_GAP_IN_HOLES
        x = _SIDE_MARGIN + self.hole_spacing * (position + gaps)
        if _runs_leftward(street):
            x = self.width - x
        return round(x, 1), self._lane_y(street, lane)

    def _line(self, first: int, last: int, lane: int) -> str:
        (start_x, y), (end_x, _) = self.hole(first, lane), self.hole(last, lane)
        return f"M{start_x} {y}H{end_x}"

    @cached_property
    def groups_path(self) -> str:
        """An SVG path with a stroke along each five holes of each lane."""
        return "".join(
            self._line(first, first + _HOLES_IN_GROUP - 1, lane)
            for first in range(1, self.target, _HOLES_IN_GROUP)
            for lane in range(self.lanes)
        )

    @cached_property
    def holes_path(self) -> str:
        """An SVG path with a dot on each hole."""
        scores = range(-1, self.target)
        holes = [self.hole(score, lane) for score in scores for lane in range(self.lanes)]
        return "".join(f"M{x} {y}h0" for x, y in holes)

    def trail_path(self, back: int, front: int, lane: int) -> str:
        """Return an SVG path from a side's back peg to its front one."""
        lines = []
        for street_start in range(1, self.target, self.holes_in_street):
            first = max(back, street_start)
            last = min(front, street_start + self.holes_in_street - 1)
            if first <= last:
                lines.append(self._line(first, last, lane))
        return "".join(lines)

    @cached_property
    def turns(self) -> list[tuple[int, float, float]]:
        """The score at the end of each street but the last, and where it is written."""
        return [
            ((street + 1) * self.holes_in_street, *self._street_end(street))
            for street in range(self.streets - 1)
        ]

    @cached_property
    def numbers(self) -> list[tuple[int, float, float]]:
        """The score of every fifth hole, and where it is written under that hole."""
        numbers = []
        for score in range(_HOLES_IN_GROUP, self.target, _HOLES_IN_GROUP):
            x, y = self.hole(score, self.lanes - 1)
            numbers.append((score, x, y + self.lane_height / 2 + 7))
        return numbers

    def line_after(self, score: int) -> tuple[float, float, float]:
        """Return the x, top and bottom of a line across the street, just past a score's hole."""
        street = (score - 1) // self.holes_in_street
        ends_group = score % _HOLES_IN_GROUP == 0
        offset = self.hole_spacing * (1 + _GROUP_GAP_IN_HOLES if ends_group else 1) / 2
        x = self.hole(score, 0)[0] + (-offset if _runs_leftward(street) else offset)
        bottom = self._lane_y(street, self.lanes - 0.5)
        return round(x, 1), self.street_top(street), bottom


def _runs_leftward(street: int) -> bool:
    return street % 2 == 1


@cache
def layouts_for(target: int, lanes: int) -> dict[str, BoardLayout]:
    """Return a compact board for a phone, a wide one for a computer, and if it fits a large one."""
    is_crowded = lanes > 2
    compact_lane, compact_band = (24 / lanes, 5) if is_crowded else (10, 7)
    layouts = [
        BoardLayout("compact", 366, target, lanes, 30, compact_lane, compact_band),
        BoardLayout("wide", 800, target, lanes, 60, 11 if is_crowded else 15, 20, has_numbers=True),
    ]
    large = BoardLayout("large", 366, target, lanes, 20, max(32 / lanes, 10), 18, has_numbers=True)
    if large.streets <= _MAX_LARGE_STREETS:
        layouts.append(large)
    return {layout.name: layout for layout in layouts}
