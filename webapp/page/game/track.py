"""The geometry of the drawn board: streets of holes that snake down it, a lane for each side."""

from dataclasses import dataclass
from functools import cached_property

WIDTH = 366
_GROUP = 5
_GROUP_GAP = 0.7  # in holes
_MARGIN, _RIM = 42.0, 9.0
_START_HOLES = (27.0, 16.0)  # where the front peg and the back one begin


@dataclass(frozen=True)
class Track:
    target: int
    lanes: int
    street: int  # holes from one end to the other
    lane_height: float
    number_height: float  # of the band under each street, which holds numbers where it is tall

    @classmethod
    def compact(cls, target: int, lanes: int) -> "Track":
        return cls(target, lanes, 30, 10 if lanes == 2 else 24 / lanes, 7 if lanes == 2 else 5)

    @classmethod
    def large(cls, target: int, lanes: int) -> "Track":
        return cls(target, lanes, 20, 32 / lanes if lanes < 4 else 10, 18)

    @property
    def streets(self) -> int:
        return (self.target - 1) // self.street

    @property
    def pitch(self) -> float:
        return (WIDTH - 2 * _MARGIN) / (self.street - 1 + (self.street // _GROUP - 1) * _GROUP_GAP)

    @property
    def street_height(self) -> float:
        return self.lanes * self.lane_height + self.number_height

    @property
    def height(self) -> float:
        return 2 * _RIM + self.streets * self.street_height

    def top(self, street: int) -> float:
        return _RIM + street * self.street_height

    def _y(self, street: int, lane: float) -> float:
        above = min(self.number_height / 2, 4)
        return round(self.top(street) + above + (lane + 0.5) * self.lane_height, 1)

    def _beyond(self, street: int) -> float:
        """Across, just past a street's last hole."""
        return _MARGIN / 2 + 2 if street % 2 else WIDTH - _MARGIN / 2 - 2

    def hole(self, score: int, lane: float) -> tuple[float, float]:
        """0 and -1 are the starting holes, and the target is the one game hole."""
        if score <= 0:
            return _START_HOLES[-score], self._y(0, lane)
        if score >= self.target:
            return self._beyond(self.streets - 1), self._y(self.streets - 1, (self.lanes - 1) / 2)
        street, hole = divmod(score - 1, self.street)
        x = _MARGIN + self.pitch * (hole + hole // _GROUP * _GROUP_GAP)
        return round(WIDTH - x if street % 2 else x, 1), self._y(street, lane)

    def _line(self, first: int, last: int, lane: int) -> str:
        (x, y), (end, _) = self.hole(first, lane), self.hole(last, lane)
        return f"M{x} {y}H{end}"

    @cached_property
    def groups(self) -> str:
        """A path with a stroke along each five holes of each lane."""
        firsts = range(1, self.target, _GROUP)
        return "".join(
            self._line(n, n + _GROUP - 1, lane) for n in firsts for lane in range(self.lanes)
        )

    @cached_property
    def holes(self) -> str:
        """A path with a dot on each hole."""
        places = [self.hole(n, lane) for n in range(-1, self.target) for lane in range(self.lanes)]
        return "".join(f"M{x} {y}h0" for x, y in places)

    def trail(self, back: int, front: int, lane: int) -> str:
        """A path from the back peg to the front one."""
        first, last = max(back, 1), min(front, self.target - 1)
        starts = range(1, self.target, self.street)
        spans = [(max(first, start), min(last, start + self.street - 1)) for start in starts]
        return "".join(self._line(a, b, lane) for a, b in spans if a <= b)

    def turns(self) -> list[tuple[int, float, float]]:
        """The score at the end of each street but the last, and where it is written."""
        middle = (self.lanes - 1) / 2
        return [
            ((street + 1) * self.street, self._beyond(street), self._y(street, middle))
            for street in range(self.streets - 1)
        ]

    def numbers(self) -> list[tuple[int, float, float]]:
        """Every fifth hole's number, under it."""
        places = [(n, *self.hole(n, self.lanes - 1)) for n in range(_GROUP, self.target, _GROUP)]
        return [(n, x, y + self.lane_height / 2 + 6) for n, x, y in places]

    def line_after(self, score: int) -> tuple[float, float, float]:
        """Across, top and bottom of a line between that hole and the next."""
        street = (score - 1) // self.street
        x = self.hole(score, 0)[0] + self.pitch * (1 + _GROUP_GAP) / 2 * (-1 if street % 2 else 1)
        return round(x, 1), self.top(street), self._y(street, self.lanes - 0.5)
