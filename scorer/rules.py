"""The rules in force, as one value. Games differ in this data, and not in branches."""

from dataclasses import dataclass, replace

from scorer.errors import GameError, quote
from scorer.json_fields import Fields, damaged_field_error, read_field, read_optional_number

HEELS_POINTS = 2
RENEGE_PENALTY = 2
MIN_PLAYERS, MAX_PLAYERS = 2, 4
NINETEEN = 19  # where no hand scores it, players say it for nothing
WORTH_CHOICES = ((1, 2, 4), (1, 2, 3), (1, 1, 1), (2, 3, 3))  # the last is the ACC's
DOUBLE_SKUNK_GAP = 30  # from the skunk line back to the double skunk's
_LONGEST_MATCH = 999


@dataclass(frozen=True)
class Skunk:
    """A loss with `highest` points or fewer, which is worth `games` to the winner."""

    name: str
    highest: int
    games: int


@dataclass(frozen=True)
class Rules:
    # What makes the game the one that it is.
    game: str = "six-card"
    hand_size: int = 4
    crib_size: int = 4
    dealt: tuple[tuple[int, int], ...] = ((2, 6), (3, 5), (4, 5))  # players, and the cards of each
    best_hand: int = 29
    best_crib: int = 29
    impossible_shows: tuple[int, ...] = (NINETEEN, 25, 26, 27)
    targets: tuple[int, ...] = (121, 61)  # the full game, and then a short one
    full_game_skunk_line: int = 90
    head_start: int = 0  # pegged by the first pone, "three for last"
    ends_after_one_count: bool = False  # the play ends at the first 31 or go
    captains_target: int | None = None  # the first player's, who plays alone against the rest
    # What the players agree.
    target: int = 121
    muggins: bool = True
    overclaim_penalty: bool = True
    worth: tuple[int, ...] = WORTH_CHOICES[0]  # of a win, a skunk and a double skunk
    skunk_line: int | None = None  # the highest score that is skunked, if not the game's own
    match_points: int | None = None  # the match ends when a side has these
    match_games: int | None = None  # or when these have been played

    def cards_held(self, crib: bool) -> int:
        """The cards in a count, besides the starter."""
        return self.crib_size if crib else self.hand_size

    def show_sizes(self, crib: bool | None = None) -> tuple[int, ...]:
        """The cards in a count, with the starter: for the crib and then a hand, if not said."""
        kinds = (True, False) if crib is None else (crib,)
        return tuple(dict.fromkeys(self.cards_held(kind) + 1 for kind in kinds))

    @property
    def dealt_sizes(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(cards for _, cards in self.dealt))

    def dealt_to(self, players: int) -> int:
        if players not in (dealt := dict(self.dealt)):
            counts = " or ".join(map(str, dealt))
            raise GameError(f"The {self.game} game is for {counts} players, not {players}.")
        return dealt[players]

    @property
    def nineteen_is_nothing(self) -> bool:
        return NINETEEN in self.impossible_shows

    def points_meant(self, said: int) -> int:
        return 0 if said == NINETEEN and self.nineteen_is_nothing else said

    def require_possible_show(self, points: int, crib: bool) -> None:
        if points > (self.best_crib if crib else self.best_hand) or points in self.impossible_shows:
            raise GameError(f"No {'crib' if crib else 'hand'} scores {points}. Count it again.")

    def target_of(self, side: int) -> int:
        return self.captains_target if self.captains_target and side == 0 else self.target

    @property
    def skunks(self) -> tuple[Skunk, ...]:
        """The worst first."""
        line = self.full_game_skunk_line if self.target == self.targets[0] else 0
        line = line if self.skunk_line is None else self.skunk_line
        both = (
            Skunk("double skunk", line - DOUBLE_SKUNK_GAP, self.worth[2]),
            Skunk("skunk", line, self.worth[1]),
        )
        return tuple(skunk for skunk in both if skunk.highest > 0)

    def skunk(self, losing_score: int) -> Skunk | None:
        return next((skunk for skunk in self.skunks if losing_score <= skunk.highest), None)

    def to_json(self) -> dict[str, object]:
        """The game, its target and muggins, and each other choice that is not the usual one."""
        usual = GAMES[self.game]
        chosen = [name for name in _HOUSE_RULES if getattr(self, name) != getattr(usual, name)]
        return {name: getattr(self, name) for name in (*_ALWAYS_SAVED, *chosen)}

    @staticmethod
    def from_json(saved: Fields) -> "Rules":
        """A rule that is not known is refused, since ignoring it could give the wrong pegs."""
        known = (*_ALWAYS_SAVED, *_HOUSE_RULES)
        if unknown := [name for name in saved if name not in known]:
            raise GameError(
                f"{quote(unknown[0])} is not a rule that this cribsnap knows. "
                f"Use {', '.join(known)}, or update cribsnap."
            )
        rules = rules_for_game(read_field(saved, "game", str, STANDARD.game))
        if (target := read_field(saved, "target", int, rules.target)) not in rules.targets:
            choices = " or ".join(map(str, rules.targets))
            raise GameError(f"The {rules.game} game is to {choices}, not to {quote(target)}.")
        worth = read_field(saved, "worth", list, list(rules.worth))
        if len(worth) != len(rules.worth) or not all(type(n) is int and 0 < n < 100 for n in worth):
            raise damaged_field_error(saved, "worth")
        return replace(
            rules,
            target=target,
            muggins=read_field(saved, "muggins", bool, rules.muggins),
            overclaim_penalty=read_field(saved, "overclaim_penalty", bool, rules.overclaim_penalty),
            worth=tuple(worth),
            skunk_line=read_optional_number(
                saved, "skunk_line", (rules.captains_target or target) - 1
            ),
            match_points=read_optional_number(saved, "match_points", _LONGEST_MATCH) or None,
            match_games=read_optional_number(saved, "match_games", _LONGEST_MATCH) or None,
        )


_ALWAYS_SAVED = ("game", "target", "muggins")
_HOUSE_RULES = ("overclaim_penalty", "worth", "skunk_line", "match_points", "match_games")

STANDARD = Rules()
FIVE_CARD = Rules(
    game="five-card",
    hand_size=3,
    dealt=((2, 5),),
    best_hand=20,
    targets=(61, 121),
    target=61,
    full_game_skunk_line=0,
    head_start=3,
    ends_after_one_count=True,
)
SEVEN_CARD = Rules(
    game="seven-card",
    hand_size=5,
    crib_size=5,
    dealt=((2, 7),),
    best_hand=46,
    best_crib=46,
    impossible_shows=(35, 41, 42, 43, 44, 45),
    targets=(181, 121),
    target=181,
    full_game_skunk_line=0,
)
CAPTAINS = Rules(
    "captains", dealt=((3, 5),), targets=(121,), full_game_skunk_line=0, captains_target=61
)
GAMES = {rules.game: rules for rules in (STANDARD, FIVE_CARD, SEVEN_CARD, CAPTAINS)}
COUNTED_GAMES = (STANDARD.game, FIVE_CARD.game, SEVEN_CARD.game)  # those whose counts differ


def rules_for_game(game: str) -> Rules:
    if game not in GAMES:
        raise GameError(
            f"{quote(game)} is not a game that cribsnap plays. Give {', '.join(GAMES)}."
        )
    return GAMES[game]
