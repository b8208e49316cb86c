"""The board holds the pegs of one game."""

from dataclasses import dataclass, replace


@dataclass
class Side:
    """A side is a player or a partnership, with its two pegs.

    The front peg stands at the score, and the back peg at the score before it. The two leapfrog,
    so `move_count` tells a drawing of the board which of them is in front.
    """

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
    """A move records what one side pegged, so that the points can be taken back."""

    side: int
    points: int  # This is never more than it took to reach the game hole.
    before: Side


class Board:
    """The board moves pegs and knows who has won. A side is named by its position in `sides`."""

    def __init__(self, sides: list[Side]) -> None:
        self.sides = sides

    @property
    def winner(self) -> int | None:
        """Return the side that has reached the game hole, if one has."""
        for number, side in enumerate(self.sides):
            if side.points_to_win == 0:
                return number
        return None

    @property
    def runner_up(self) -> Side:
        """Return the side that is nearest to the game hole without having reached it."""
        losers = [side for side in self.sides if side.points_to_win > 0]
        return min(losers, key=lambda side: side.points_to_win)

    def peg(self, number: int, points: int) -> PegMove:
        """Move a side forward, stopping at the game hole."""
        side = self.sides[number]
        move = PegMove(number, min(points, side.points_to_win), before=replace(side))
        if move.points:
            side.back = side.front
            side.front += move.points
            side.move_count += 1
        return move

    def take_back(self, move: PegMove) -> None:
        """Take the points of an earlier move off the board."""
        side = self.sides[move.side]
        side.front -= move.points
        side.back = min(move.before.back, side.front)
