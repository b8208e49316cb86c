"""The geometry of the drawn cards and the drawn board."""

from dataclasses import dataclass

# Where each rank's pips go, as (column, row) from -1 to 1.
_CORNERS = [(x, y) for x in (-1.0, 1.0) for y in (-1.0, 1.0)]
_COLUMNS = [*_CORNERS, (-1, 0), (1, 0)]
_LONG_COLUMNS = _CORNERS + [(x, y / 3) for x, y in _CORNERS]
PIPS: dict[int, list[tuple[float, float]]] = {
    2: [(0, -0.7), (0, 0.7)],
    3: [(0, -1), (0, 0), (0, 1)],
    4: [(x, y * 0.8) for x, y in _CORNERS],
    5: [*_CORNERS, (0, 0)],
    6: _COLUMNS,
    7: [*_COLUMNS, (0, -0.5)],
    8: [*_COLUMNS, (0, -0.5), (0, 0.5)],
    9: [*_LONG_COLUMNS, (0, 0)],
    10: [*_LONG_COLUMNS, (0, -0.66), (0, 0.66)],
}

_STREET = 30
_HOLE, _GROUP_GAP, _LANE, _STREET_GAP, _TOP = 8.0, 6.0, 12.0, 20.0, 26.0


@dataclass(frozen=True)
class Track:
    """Streets of thirty holes that wind down the board, with a lane for each side."""

    target: int
    lanes: int

    @property
    def streets(self) -> int:
        return self.target // _STREET

    @property
    def _margin(self) -> float:
        return self.lanes * _LANE + _STREET_GAP / 2 + 8

    @property
    def width(self) -> float:
        return 2 * self._margin + self._along(_STREET - 1)

    @property
    def height(self) -> float:
        return self._y(self.streets, 0, turned=False) - _STREET_GAP + 4

    def _along(self, hole: int) -> float:
        return hole * _HOLE + hole // 5 * _GROUP_GAP

    def _y(self, street: int, lane: float, turned: bool) -> float:
        row = self.lanes - 1 - lane if turned else lane
        return _TOP + street * (self.lanes * _LANE + _STREET_GAP) + row * _LANE

    def hole(self, score: int, lane: int) -> tuple[float, float]:
        """0 and -1 are the starting holes, and the target is the one game hole."""
        if score <= 0:
            return self._margin - 15 + 11 * score, self._y(0, lane, turned=False)
        if score >= self.target:
            return self._margin - 22, self._y(self.streets - 1, (self.lanes - 1) / 2, turned=True)
        street, hole = divmod(score - 1, _STREET)
        leftwards = street % 2 == 1
        x = self._margin + self._along(hole)
        return self.width - x if leftwards else x, self._y(street, lane, leftwards)

    def lane_path(self, lane: int) -> str:
        path = "M{} {}".format(*self.hole(-1, lane))
        for street in range(self.streets):
            x, y = self.hole((street + 1) * _STREET, lane)
            path += f"H{x}"
            if street + 1 < self.streets:
                below = self.hole((street + 1) * _STREET + 1, lane)[1]
                path += f"A{(below - y) / 2} {(below - y) / 2} 0 0 {1 - street % 2} {x} {below}"
        return path

    def numbers(self) -> list[tuple[int, float, float]]:
        """Every tenth hole's number, above its street, but for the one by the game hole."""
        return [
            (score, self.hole(score, 0)[0], self._y((score - 1) // _STREET, 0, False) - 10)
            for score in range(10, self.target - 1, 10)
        ]
