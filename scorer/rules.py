"""The rules in force are one `Rules` value. Games differ in this data, and not in branches.

docs/code.md says how to add a house rule or a game.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from scorer.errors import GameError, quote
from scorer.json_fields import Fields, damaged_field_error, read_field, read_optional_number

HEELS_POINTS = 2
RENEGE_PENALTY = 2
MIN_PLAYERS = 2
MAX_PLAYERS = 4
NINETEEN = 19  # Where no hand can score it, players say "nineteen" for nothing.
# Each choice gives the game points for a win, a skunk and a double skunk. The last is the
# American Cribbage Congress's.
WORTH_CHOICES = ((1, 2, 4), (1, 2, 3), (1, 1, 1), (2, 3, 3))
DOUBLE_SKUNK_GAP = 30  # holes from the skunk line back to the double skunk line
MAX_MATCH_LENGTH = 999  # games or game points
_MAX_WORTH = 99  # game points
# These are the totals that a hand or a crib can score, by how many cards it holds besides the
# starter. The tests check them against a count of every set of cards.
_POSSIBLE_SHOWS = {
    3: {*range(16), 20},
    4: set(range(30)) - {NINETEEN, 25, 26, 27},
    5: set(range(47)) - {35, 41, 42, 43, 44, 45},
}


def _list_choices(choices: Iterable[object]) -> str:
    """Join choices for a sentence, as in "2, 3 or 4"."""
    *others, last = map(str, choices)
    return f"{', '.join(others)} or {last}" if others else last


@dataclass(frozen=True)
class Skunk:
    """A skunk is a loss with `highest` points or fewer. It is worth `game_points` to the winner."""

    name: str
    highest: int
    game_points: int


@dataclass(frozen=True)
class Rules:
    """The rules say which game is played and what its players agreed. The default is six-card."""

    # What makes the game the one that it is.
    game: str = "six-card"  # This name is saved, and is typed on the command line.
    title: str = "Six-card"  # This name is shown to players.
    hand_size: int = 4
    crib_size: int = 4
    # Each pair is a number of players, and the cards dealt to each of them.
    dealt: tuple[tuple[int, int], ...] = ((2, 6), (3, 5), (4, 5))
    targets: tuple[int, ...] = (121, 61)  # The usual target is first.
    full_game_skunk_line: int = 90  # This is 0 in a game without skunks.
    head_start: int = 0  # The first pone pegs this at once, as "three for last".
    ends_after_one_count: bool = False  # The play ends at the first 31 or go.
    captains_target: int | None = None  # The first player plays alone to this target.
    # What the players agree.
    target: int = 121
    muggins: bool = True
    overclaim_penalty: bool = True
    worth: tuple[int, ...] = WORTH_CHOICES[0]  # These are for a win, a skunk and a double skunk.
    skunk_line: int | None = None  # If set, this is the highest score that is skunked.
    match_points: int | None = None  # The match ends when a side has so many game points.
    match_games: int | None = None  # The match ends when so many games have been played.

    def cards_held(self, crib: bool) -> int:
        """Return how many cards a hand or the crib has, besides the starter."""
        return self.crib_size if crib else self.hand_size

    def show_sizes(self, crib: bool | None = None) -> tuple[int, ...]:
        """Return how many cards a count may have with its starter.

        If `crib` is None, the crib's size comes first and then a hand's, where they differ.
        """
        if crib is not None:
            return (self.cards_held(crib) + 1,)
        return tuple(dict.fromkeys((self.crib_size + 1, self.hand_size + 1)))

    @property
    def dealt_sizes(self) -> tuple[int, ...]:
        """Return each number of cards that a player may be dealt, the two-player deal first."""
        return tuple(dict.fromkeys(cards for _, cards in self.dealt))

    def dealt_to(self, players: int) -> int:
        """Return how many cards each player is dealt, refusing a wrong number of players."""
        dealt = dict(self.dealt)
        if players not in dealt:
            counts = _list_choices(dealt)
            raise GameError(f"{self.title} cribbage is for {counts} players, not {players}.")
        return dealt[players]

    def is_possible_show(self, points: int, *, crib: bool) -> bool:
        """Return whether a hand of this game, or with `crib` its crib, can score so many points."""
        return points in _POSSIBLE_SHOWS[self.cards_held(crib)]

    @property
    def nineteen_is_nothing(self) -> bool:
        return not any(self.is_possible_show(NINETEEN, crib=crib) for crib in (False, True))

    def points_meant(self, said: int) -> int:
        """Return the points that a player means by a number, since 19 may mean nothing."""
        return 0 if said == NINETEEN and self.nineteen_is_nothing else said

    def require_possible_show(self, points: int, crib: bool) -> None:
        """Refuse a total that no hand, or no crib, can score."""
        if not self.is_possible_show(points, crib=crib):
            raise GameError(f"No {'crib' if crib else 'hand'} scores {points}. Count it again.")

    def target_of(self, side: int) -> int:
        """Return the score that this side needs to win."""
        return self.captains_target if self.captains_target and side == 0 else self.target

    @property
    def skunks(self) -> tuple[Skunk, ...]:
        """Return the skunks that this game has, the worst first."""
        if self.skunk_line is not None:
            line = self.skunk_line
        elif self.target == self.targets[0]:
            line = self.full_game_skunk_line
        else:
            return ()
        _, skunk_worth, double_skunk_worth = self.worth
        skunks = (
            Skunk("double skunk", line - DOUBLE_SKUNK_GAP, double_skunk_worth),
            Skunk("skunk", line, skunk_worth),
        )
        return tuple(skunk for skunk in skunks if skunk.highest > 0)

    def skunk(self, losing_score: int) -> Skunk | None:
        """Return the worst skunk that a loser with this score suffers, if any."""
        return next((skunk for skunk in self.skunks if losing_score <= skunk.highest), None)

    def to_json(self) -> dict[str, object]:
        """Return the game, its target and muggins, and each house rule that is not the default."""
        usual = GAMES[self.game]
        chosen = [name for name in _HOUSE_RULES if getattr(self, name) != getattr(usual, name)]
        return {name: getattr(self, name) for name in (*_ALWAYS_SAVED, *chosen)}

    @staticmethod
    def from_json(saved: Fields) -> "Rules":
        """Read saved rules. An unknown rule is refused, since ignoring it could misplace a peg."""
        known = (*_ALWAYS_SAVED, *_HOUSE_RULES)
        if unknown := [name for name in saved if name not in known]:
            raise GameError(
                f"{quote(unknown[0])} is not a rule that this cribsnap knows. "
                f"Use {', '.join(known)}, or update cribsnap."
            )
        rules = rules_for_game(read_field(saved, "game", str, STANDARD.game))
        target = read_field(saved, "target", int, rules.target)
        if target not in rules.targets:
            choices = _list_choices(rules.targets)
            raise GameError(f"{rules.title} cribbage is to {choices}, not to {quote(target)}.")
        worth = read_field(saved, "worth", list, list(rules.worth))
        is_in_range = all(type(points) is int and 1 <= points <= _MAX_WORTH for points in worth)
        if len(worth) != len(rules.worth) or not is_in_range:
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
            match_points=read_optional_number(saved, "match_points", MAX_MATCH_LENGTH) or None,
            match_games=read_optional_number(saved, "match_games", MAX_MATCH_LENGTH) or None,
        )


_ALWAYS_SAVED = ("game", "target", "muggins")
_HOUSE_RULES = ("overclaim_penalty", "worth", "skunk_line", "match_points", "match_games")

STANDARD = Rules()
FIVE_CARD = Rules(
    game="five-card",
    title="Five-card",
    hand_size=3,
    dealt=((2, 5),),
    targets=(61, 121),
    target=61,
    full_game_skunk_line=0,
    head_start=3,
    ends_after_one_count=True,
)
SEVEN_CARD = Rules(
    game="seven-card",
    title="Seven-card",
    hand_size=5,
    crib_size=5,
    dealt=((2, 7),),
    targets=(181, 121),
    target=181,
    full_game_skunk_line=0,
)
CAPTAINS = Rules(
    game="captains",
    title="Captain’s",
    dealt=((3, 5),),
    targets=(121,),
    full_game_skunk_line=0,
    captains_target=61,
)
GAMES = {rules.game: rules for rules in (STANDARD, FIVE_CARD, SEVEN_CARD, CAPTAINS)}
# A hand is counted differently in each of these games. Captain's counts as six-card does.
COUNTED_GAMES = (STANDARD.game, FIVE_CARD.game, SEVEN_CARD.game)


def rules_for_game(game: str) -> Rules:
    """Return the default rules of the game with this name, or raise GameError."""
    if game not in GAMES:
        titles = _list_choices(rules.title for rules in GAMES.values())
        raise GameError(f"{quote(game)} is not a game that cribsnap plays. It plays {titles}.")
    return GAMES[game]
