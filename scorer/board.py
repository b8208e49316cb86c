"""The pegs of one game."""

from dataclasses import dataclass, replace


@dataclass
class Side:
    """A player or a partnership. `move_count` counts its moves, in which its two pegs take turns."""

    name: str
    target: int
    front: int = 0
    back: int = 0
    move_count: int = 0

    @property
    def points_to_win(self) -> int:
        return self.target - self.front


@dataclass(frozen=True)
class PegMove:
    side: int
    points: int  # no more than it took to reach the game hole
    before: Side


class Board:
    def __init__(self, sides: list[Side]) -> None:
        self.sides = sides

    @property
    def winner(self) -> int | None:
        return next((n for n, side in enumerate(self.sides) if not side.points_to_win), None)

    @property
    def runner_up(self) -> Side:
        return min(
            (side for side in self.sides if side.points_to_win), key=lambda side: side.points_to_win
        )

    def peg(self, number: int, points: int) -> PegMove:
        side = self.sides[number]
        move = PegMove(number, min(points, side.points_to_win), replace(side))
        if move.points:
            side.back, side.front, side.move_count = (
                side.front,
                side.front + move.points,
                side.move_count + 1,
            )
        return move

    def take_back(self, move: PegMove) -> None:
        side = self.sides[move.side]
        side.front -= move.points
        side.back = min(move.before.back, side.front)
