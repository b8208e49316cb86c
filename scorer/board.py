"""The pegs of one game."""

from dataclasses import dataclass, replace


@dataclass
class Side:
    """A player or a partnership. `hops` counts its moves, in which its two pegs take turns."""

    name: str
    target: int
    front: int = 0
    back: int = 0
    hops: int = 0

    @property
    def to_go(self) -> int:
        return self.target - self.front


@dataclass(frozen=True)
class Move:
    side: int
    points: int  # no more than it took to reach the game hole
    before: Side


class Board:
    def __init__(self, sides: list[Side]) -> None:
        self.sides = sides

    @property
    def winner(self) -> int | None:
        return next((n for n, side in enumerate(self.sides) if not side.to_go), None)

    @property
    def runner_up(self) -> Side:
        return min((side for side in self.sides if side.to_go), key=lambda side: side.to_go)

    def peg(self, number: int, points: int) -> Move:
        side = self.sides[number]
        move = Move(number, min(points, side.to_go), replace(side))
        if move.points:
            side.back, side.front, side.hops = side.front, side.front + move.points, side.hops + 1
        return move

    def take_back(self, move: Move) -> None:
        side = self.sides[move.side]
        side.front -= move.points
        side.back = min(move.before.back, side.front)
