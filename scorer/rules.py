"""The rules in force, as one value. Games differ in this data, and not in branches."""

from dataclasses import dataclass, replace

from scorer.errors import GameError, quote
from scorer.saved import Fields, field

HEELS_POINTS = 2
RENEGE_PENALTY = 2
FEWEST_PLAYERS, MOST_PLAYERS = 2, 4


@dataclass(frozen=True)
class Skunk:
    """A loss with `highest` points or fewer, which is worth `games` to the winner."""

    name: str
    highest: int
    games: int


@dataclass(frozen=True)
class Rules:
    game: str = "six-card"
    hand_size: int = 4
    dealt: tuple[int, ...] = (6, 5, 5)  # to each of two, three and four players
    best_show: int = 29
    impossible_shows: tuple[int, ...] = (19, 25, 26, 27)
    targets: tuple[int, ...] = (121, 61)  # the full game, and then the short one
    full_game_skunks: tuple[Skunk, ...] = (Skunk("double skunk", 60, 4), Skunk("skunk", 90, 2))
    target: int = 121
    muggins: bool = True

    @property
    def show_size(self) -> int:
        return self.hand_size + 1

    @property
    def skunks(self) -> tuple[Skunk, ...]:
        """The worst first."""
        return self.full_game_skunks if self.target == self.targets[0] else ()

    def skunk(self, losing_score: int) -> Skunk | None:
        return next((skunk for skunk in self.skunks if losing_score <= skunk.highest), None)

    def dealt_to(self, players: int) -> int:
        return self.dealt[players - FEWEST_PLAYERS]

    def require_possible_show(self, points: int) -> None:
        if points > self.best_show or points in self.impossible_shows:
            raise GameError(f"No hand or crib scores {points}. Count it again.")

    def to_json(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in _CHOICES}

    @staticmethod
    def from_json(saved: Fields) -> "Rules":
        """A rule that is not known is refused, since ignoring it could give the wrong pegs."""
        if unknown := [name for name in saved if name not in _CHOICES]:
            raise GameError(
                f"{quote(unknown[0])} is not a rule that this cribsnap knows. "
                f"Use {', '.join(_CHOICES)}, or update cribsnap."
            )
        if (game := field(saved, "game", str, USUAL.game)) not in GAMES:
            raise GameError(f"This cribsnap plays {' and '.join(GAMES)}, not {quote(game)}.")
        rules = GAMES[game]
        if (target := field(saved, "target", int, rules.target)) not in rules.targets:
            choices = " or ".join(map(str, rules.targets))
            raise GameError(f"A game is to {choices}, not to {quote(target)}.")
        return replace(rules, target=target, muggins=field(saved, "muggins", bool, rules.muggins))


USUAL = Rules()
GAMES = {USUAL.game: USUAL}
_CHOICES = ("game", "target", "muggins")
