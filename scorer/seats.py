"""Who is playing, and who pegs with whom."""

from dataclasses import dataclass
from functools import cached_property

from scorer.errors import GameError, quote
from scorer.rules import MAX_PLAYERS, MIN_PLAYERS, Rules

MAX_NAME_LENGTH = 24


@dataclass(frozen=True)
class Seats:
    """`players` sit in the order of play. With `partners`, the first and third are one side."""

    players: tuple[str, ...]
    partners: bool = False
    captain: bool = False  # the first plays alone, against the other two

    @classmethod
    def for_rules(cls, rules: Rules, players: tuple[str, ...], partners: bool) -> "Seats":
        seats = cls(players, partners, rules.captains_target is not None)
        rules.dealt_to(len(players))
        return seats

    def __post_init__(self) -> None:
        fewest = MAX_PLAYERS if self.partners else MIN_PLAYERS
        if not fewest <= len(self.players) <= MAX_PLAYERS:
            raise GameError("A game has two, three or four players, and partnerships need four.")
        for name in self.players:
            if not isinstance(name, str) or not name.strip() or len(name) > MAX_NAME_LENGTH:
                raise GameError(
                    f"{quote(name)} is not a name. Use 1 to {MAX_NAME_LENGTH} characters."
                )
            if any(c < " " or "\ud800" <= c <= "\udfff" for c in name):
                raise GameError(f"{quote(name)} has a character that cannot be shown. Retype it.")
            if self.players.count(name) > 1:
                raise GameError(f"Two players are called {quote(name)}. Give each their own name.")

    @cached_property
    def sides(self) -> tuple[str, ...]:
        """The name of each side. Side n holds player n."""
        names: dict[int, list[str]] = {}
        for player, name in enumerate(self.players):
            names.setdefault(self.side_of(player), []).append(name)
        return tuple(" & ".join(side) for side in names.values())

    def side_of(self, player: int) -> int:
        if self.captain:
            return min(player, 1)
        return player % 2 if self.partners else player

    def is_single_player(self, side: int) -> bool:
        return self.sides[side] == self.players[side]

    def opponents(self, player: int) -> list[int]:
        """The other sides."""
        return [side for side in range(len(self.sides)) if side != self.side_of(player)]

    def order_from_left(self, player: int) -> list[int]:
        """Every player, from this one's left round to this one."""
        count = len(self.players)
        return [(player + step) % count for step in range(1, count + 1)]
