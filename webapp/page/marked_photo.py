"""The small copy of a photo that the browser keeps, and where its cards are marked."""

from dataclasses import dataclass, replace

from vision import Reading
from webapp.counting.photos import PROBLEM_TEXT
from webapp.counting.table import Table

WIDTH = 1000  # boxes and heights are in thousandths of the photo's width
_MIN_TO_CROP = 4  # with fewer cards found, the missing ones could be anywhere
_INDICES_TO_A_CARD = 4


def scaled(table: Table, reading: Reading) -> Table:
    scale = WIDTH / reading.width
    all_seen = []
    for seen in table.seen:
        x0, y0, x1, y1 = (round(n * scale) for n in seen.box)
        all_seen.append(replace(seen, box=(x0, y0, x1, y1)))
    return replace(table, seen=tuple(all_seen))


@dataclass(frozen=True)
class MarkedPhoto:
    name: str  # under which the browser keeps the copy
    height: int
    problems: tuple[str, ...] = ()

    @classmethod
    def of(cls, reading: Reading, name: str) -> "MarkedPhoto":
        return cls(name, max(1, round(reading.height * WIDTH / reading.width)), reading.problems)

    @property
    def tips(self) -> list[str]:
        return [PROBLEM_TEXT[problem] for problem in self.problems]

    def view(self, table: Table) -> tuple[int, int, int, int]:
        """The part that holds the cards: left, top, width and height."""
        boxes = [seen.box for seen in table.seen if any(seen.box)]
        if len(boxes) < _MIN_TO_CROP:
            return 0, 0, WIDTH, self.height
        reach = _INDICES_TO_A_CARD * max(max(x1 - x0, y1 - y0, 1) for x0, y0, x1, y1 in boxes)
        x0, y0, x1, y1 = zip(*boxes, strict=True)
        left, top = max(0, min(x0) - reach), max(0, min(y0) - reach)
        right, foot = min(WIDTH, max(x1) + reach), min(self.height, max(y1) + reach)
        return left, top, right - left, foot - top
