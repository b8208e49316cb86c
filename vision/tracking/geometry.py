"""A `Box` is a part of the frame, such as the part that is worth reading."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Box:
    """Its edges are measured from the frame's top left, in long sides of the frame."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: complex, radius: float) -> "Box":
        return cls(centre.real, centre.imag, centre.real, centre.imag).grown(radius)

    @classmethod
    def enclosing(cls, boxes: Iterable["Box"]) -> "Box":
        lefts, tops, rights, bottoms = zip(*(box.edges for box in boxes), strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def edges(self) -> tuple[float, float, float, float]:
        return self.left, self.top, self.right, self.bottom

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def clipped_to(self, other: "Box") -> "Box":
        """Return the part of this box inside another, which has no area if they do not meet."""
        left, right = (min(max(x, other.left), other.right) for x in (self.left, self.right))
        top, bottom = (min(max(y, other.top), other.bottom) for y in (self.top, self.bottom))
        return Box(left, top, right, bottom)

    def contains(self, other: "Box") -> bool:
        return other.clipped_to(self) == other
