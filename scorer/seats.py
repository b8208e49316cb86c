"""The seats say who is playing, and who pegs with whom."""

from dataclasses import dataclass
from functools import cached_property

from scorer.errors import GameError, quote
from scorer.rules import MAX_PLAYERS, MIN_PLAYERS, Rules

MAX_NAME_LENGTH = 24


def _is_control_or_surrogate(character: str) -> bool:
    return character < " " or "\ud800" <= character <= "\udfff"


@dataclass(frozen=True)
class Seats:
    """The seats list the players in the order of play, and group them into sides.

    Players and sides are numbered from 0. With `partners`, the first and third players are one
    side.
    """

    players: tuple[str, ...]
    partners: bool = False
    captain: bool = False  # The first player plays alone against the other two.

    @classmethod
    def for_rules(cls, rules: Rules, players: tuple[str, ...], partners: bool) -> "Seats":
        """Seat these players for a game, or raise GameError if they cannot play it."""
        seats = cls(players, partners, rules.captains_target is not None)
        rules.dealt_to(len(players))  # This refuses a number of players that the game is not for.
        return seats

    def __post_init__(self) -> None:
        min_players = MAX_PLAYERS if self.partners else MIN_PLAYERS
        if not min_players <= len(self.players) <= MAX_PLAYERS:
            raise GameError("A game has two, three or four players, and partnerships need four.")
        for name in self.players:
            if not isinstance(name, str) or not name.strip() or len(name) > MAX_NAME_LENGTH:
                raise GameError(
                    f"{quote(name)} is not a name. Use 1 to {MAX_NAME_LENGTH} characters."
                )
            if any(_is_control_or_surrogate(character) for character in name):
                raise GameError(f"{quote(name)} has a character that cannot be shown. Retype it.")
            if self.players.count(name) > 1:
                raise GameError(f"Two players are called {quote(name)}. Give each their own name.")

    @cached_property
    def sides(self) -> tuple[str, ...]:
        """Return the name of each side. A side's first player has the same number as the side."""
        names: dict[int, list[str]] = {}
        for player, name in enumerate(self.players):
            names.setdefault(self.side_of(player), []).append(name)
        return tuple(" & ".join(side) for side in names.values())

    def side_of(self, player: int) -> int:
        """Return the side that this player pegs for."""
        if self.captain:
            return min(player, 1)
        return player % 2 if self.partners else player

    def is_single_player(self, side: int) -> bool:
        return self.sides[side] == self.players[side]

    def opponents(self, player: int) -> list[int]:
        """Return the sides that this player is not on."""
        return [side for side in range(len(self.sides)) if side != self.side_of(player)]

    def order_from_left(self, player: int) -> list[int]:
        """Return every player, starting at this one's left and ending with this one."""
        count = len(self.players)
        return [(player + step) % count for step in range(1, count + 1)]
