"""A saved game: the players and a list of events, as JSON. docs/formats.md has the format."""

from dataclasses import asdict, dataclass
from typing import Any, TypeVar

from scorer.errors import GameError, quote
from scorer.muggins import HIGHEST_CLAIM

FORMAT = "cribsnap-game"
VERSION = 1
TARGETS = (121, 61)
REASONS = ("heels", "play", "hand", "crib", "direct")
LONGEST_NAME = 24
MOST_EVENTS = 20_000
_LONGEST_REF = 64

T = TypeVar("T")


@dataclass(frozen=True)
class Score:
    """Points for a player. With `claimed` it is a verdict, and `points` is the true count."""

    player: int
    reason: str
    points: int
    claimed: int | None = None
    muggins: bool = True
    caller: int | None = None
    ref: str | None = None
    replaces: int | None = None


@dataclass(frozen=True)
class NextDeal:
    """The deal passes left without the crib having been pegged as such."""


@dataclass(frozen=True)
class NextGame:
    """The board is cleared for the match's next game."""


Event = Score | NextDeal | NextGame
_TYPES = {Score: "score", NextDeal: "next_deal", NextGame: "next_game"}


@dataclass(frozen=True)
class Record:
    """`players` sit in the order of play. With `partners`, the first and third are one side."""

    players: tuple[str, ...]
    partners: bool = False
    target: int = TARGETS[0]
    first_dealer: int = 0
    events: tuple[Event, ...] = ()

    def to_json(self) -> dict[str, object]:
        events = [
            {"type": _TYPES[type(event)]}
            | {name: value for name, value in asdict(event).items() if value is not None}
            for event in self.events
        ]
        setup = {**vars(self), "players": list(self.players), "events": events}
        return {"format": FORMAT, "version": VERSION, **setup}

    @classmethod
    def from_json(cls, saved: object) -> "Record":
        if not isinstance(saved, dict) or saved.get("format") != FORMAT:
            raise GameError("That is not a cribsnap game. Choose a file that the board saved.")
        version = _field(saved, "version", int)
        if version > VERSION:
            raise GameError(
                f"That game was saved by a newer cribsnap (format {quote(version)}; this one "
                f"reads up to {VERSION}). Update cribsnap to open it."
            )
        _number(saved, "version", 1, VERSION)
        players, events = _field(saved, "players", list), _field(saved, "events", list)
        partners, target = _field(saved, "partners", bool), _field(saved, "target", int)
        _check_players(players, partners)
        if target not in TARGETS:
            raise GameError(f"A game is to 121 or 61, not to {quote(target)}.")
        if len(events) > MOST_EVENTS:
            raise GameError(f"A match holds {MOST_EVENTS} events at most. Start a new one.")
        first_dealer = _number(saved, "first_dealer", 0, len(players) - 1)
        parsed = tuple(parse_event(event, len(players)) for event in events)
        return cls(tuple(players), partners, target, first_dealer, parsed)


def _check_players(names: list[object], partners: bool) -> None:
    if not 2 <= len(names) <= 4 or (partners and len(names) != 4):
        raise GameError("A game has two, three or four players, and partnerships need four.")
    for name in names:
        if not isinstance(name, str) or not name.strip() or len(name) > LONGEST_NAME:
            raise GameError(f"{quote(name)} is not a name. Use 1 to {LONGEST_NAME} characters.")
        if any(c < " " or "\ud800" <= c <= "\udfff" for c in name):
            raise GameError(f"{quote(name)} has a character that cannot be shown. Type it again.")
        if names.count(name) > 1:
            raise GameError(f"Two players are called {quote(name)}. Give each their own name.")


def _damaged(name: str, fields: dict[str, Any]) -> GameError:
    found = f"cannot be {quote(fields[name])}" if name in fields else "is missing"
    return GameError(f'The game is damaged: "{name}" {found}. Open another copy of it.')


def _field(fields: dict[str, Any], name: str, kind: type[T]) -> T:
    value = fields.get(name)
    if type(value) is not kind:
        raise _damaged(name, fields)
    return value


def _number(fields: dict[str, Any], name: str, lowest: int, highest: int) -> int:
    number = _field(fields, name, int)
    if not lowest <= number <= highest:
        raise _damaged(name, fields)
    return number


def parse_event(event: object, players: int) -> Event:
    fields: dict[str, Any] = event if isinstance(event, dict) else {}
    kind = _field(fields, "type", str)
    if kind == "next_deal":
        return NextDeal()
    if kind == "next_game":
        return NextGame()
    if kind != "score":
        raise _damaged("type", fields)
    if fields.get("reason") not in REASONS:
        raise _damaged("reason", fields)
    ref = None if fields.get("ref") is None else _field(fields, "ref", str)
    if ref and (len(ref) > _LONGEST_REF or not ref.isascii()):
        raise _damaged("ref", fields)

    def optional(name: str, highest: int) -> int | None:
        return None if fields.get(name) is None else _number(fields, name, 0, highest)

    return Score(
        player=_number(fields, "player", 0, players - 1),
        reason=fields["reason"],
        points=_number(fields, "points", 0, HIGHEST_CLAIM),
        claimed=optional("claimed", HIGHEST_CLAIM),
        muggins="muggins" not in fields or _field(fields, "muggins", bool),
        caller=optional("caller", players - 1),
        ref=ref,
        replaces=optional("replaces", MOST_EVENTS),
    )
