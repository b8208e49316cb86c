"""The pegs of one game."""

from dataclasses import dataclass, replace


@dataclass
class Side:
    """A player or a partnership. `hops` counts its moves, in which its two pegs take turns."""

    name: str
    front: int = 0
    back: int = 0
    hops: int = 0


@dataclass(frozen=True)
class Move:
    side: int
    points: int  # no more than it took to reach the game hole
    before: Side


class Board:
    def __init__(self, names: tuple[str, ...], target: int) -> None:
        self.sides = [Side(name) for name in names]
        self.target = target

    @property
    def winner(self) -> int | None:
        return next((n for n, side in enumerate(self.sides) if side.front == self.target), None)

    @property
    def best_losing_score(self) -> int:
        return max(side.front for side in self.sides if side.front < self.target)

    def peg(self, number: int, points: int) -> Move:
        side = self.sides[number]
        move = Move(number, min(points, self.target - side.front), replace(side))
        if move.points:
            side.back, side.front, side.hops = side.front, side.front + move.points, side.hops + 1
        return move

    def take_back(self, move: Move) -> None:
        side = self.sides[move.side]
        side.front -= move.points
        side.back = min(move.before.back, side.front)
