"""The form for a new match: its values, what a choice does to them, and the match they describe."""

from collections.abc import Mapping
from dataclasses import replace

from scorer.match import Match
from scorer.record import Record
from scorer.rules import (
    GAMES,
    MAX_MATCH_LENGTH,
    MAX_PLAYERS,
    MIN_PLAYERS,
    STANDARD,
    WORTH_CHOICES,
    Rules,
)
from scorer.seats import Seats
from webapp import fields
from webapp.errors import InputError, about_field
from webapp.page.address import field_text
from webapp.page.game.model import GameModel, SetupScreen

Values = Mapping[str, str]

PARTNERS = "partners"
SEATINGS = {"2": "Two", "3": "Three", "4": "Four", PARTNERS: "Partners"}
MATCH_ENDS = {"open": "Never", "points": "At points", "games": "After games"}
NAME_FIELDS = tuple(f"name{player}" for player in range(MAX_PLAYERS))
_TYPED_FIELDS = (*NAME_FIELDS, "skunk_line", "match_length")
_DEFAULT_NAMES = ("North", "East", "South", "West")
_DEFAULT_NAMES_FOR_TWO = ("North", "South")

_BLANK_MATCH = Match(Record(Seats(_DEFAULT_NAMES_FOR_TWO), STANDARD))


def blank_model() -> GameModel:
    """Return the model of a browser with no match on its board."""
    return GameModel(_BLANK_MATCH, (SetupScreen(form_values(STANDARD, None, board_only=False)),))


def form_values(rules: Rules, seats: Seats | None, board_only: bool) -> Values:
    """Start the form from the last match's rules and players, if there was one."""
    players = seats.players if seats else ("",) * MIN_PLAYERS
    if players == default_names(str(len(players))):  # Other seats will need other ones.
        players = ("",) * len(players)
    match_end = "points" if rules.match_points else "games" if rules.match_games else "open"
    values = {
        **dict.fromkeys(NAME_FIELDS),
        **dict(zip(NAME_FIELDS, players, strict=False)),
        "seats": PARTNERS if seats and seats.partners else len(players),
        "dealer": 0,
        "board_only": board_only,
        "game": rules.game,
        "target": rules.target,
        "muggins": rules.muggins,
        "overclaim_penalty": rules.overclaim_penalty,
        "worth": WORTH_CHOICES.index(rules.worth) if rules.worth in WORTH_CHOICES else 0,
        "skunk_line": rules.skunk_line,
        "match_end": match_end,
        "match_length": rules.match_points or rules.match_games,
    }
    return {name: field_text(value) for name, value in values.items()}


def has_house_rules(values: Values) -> bool:
    """Say whether the form must show them, so that none is carried into a new match unseen."""
    standard = form_values(STANDARD, None, board_only=False)
    names = ("game", "overclaim_penalty", "worth", "skunk_line", "match_end")
    return any(values[name] != standard[name] for name in names)


def player_count(seating: str) -> int:
    return MAX_PLAYERS if seating == PARTNERS else int(seating)


def seatings_for(game: str) -> list[str]:
    """Return the choices of players that a game can be played with."""
    allowed = dict(GAMES[game].dealt)
    return [seating for seating in SEATINGS if player_count(seating) in allowed]


def with_typing(values: Values, form: Mapping[str, str]) -> dict[str, str]:
    return {**values, **{name: form[name] for name in _TYPED_FIELDS if name in form}}


def with_choice(values: Values, name: str, value: str) -> Values:
    """Make a choice, and bring into line the others that depend on it."""
    chosen = {**values, name: value}
    if name == "game" and value != values["game"]:
        chosen |= {"target": str(GAMES[value].target), "skunk_line": ""}
        if chosen["seats"] not in seatings_for(value):
            chosen["seats"] = seatings_for(value)[0]
    if int(chosen["dealer"]) >= player_count(chosen["seats"]):
        chosen["dealer"] = "0"
    return chosen


def _typed_number(values: Values, name: str, label: str, lowest: int, highest: int) -> int | None:
    with about_field(name):
        return fields.number({label: values[name]}, label, lowest, highest)


def _rules(values: Values) -> Rules:
    rules = replace(
        GAMES[values["game"]],
        target=int(values["target"]),
        muggins=values["muggins"] == "1",
        overclaim_penalty=values["overclaim_penalty"] == "1",
        worth=WORTH_CHOICES[int(values["worth"])],
    )
    highest_line = rules.target_of(0) - 1
    skunk_line = _typed_number(values, "skunk_line", "Skunked at", 0, highest_line)
    rules = replace(rules, skunk_line=skunk_line)
    end = values["match_end"]
    if end == "open":
        return rules
    length = _typed_number(values, "match_length", f"How many {end}", 1, MAX_MATCH_LENGTH)
    if length is None:
        raise InputError(f"Say how many {end} the match is to.", "match_length")
    if end == "points":
        return replace(rules, match_points=length)
    return replace(rules, match_games=length)


def default_names(seating: str) -> tuple[str, ...]:
    count = player_count(seating)
    return _DEFAULT_NAMES_FOR_TWO if count == MIN_PLAYERS else _DEFAULT_NAMES[:count]


def names_if_blank(values: Values) -> list[str]:
    """Return the name that each player gets if none is typed. It is never another player's."""
    defaults = default_names(values["seats"])
    typed = [values[field].strip() for field in NAME_FIELDS[: len(defaults)]]
    kept = [name or default for name, default in zip(typed, defaults, strict=True)]
    spare = (name for name in _DEFAULT_NAMES if name not in kept)
    return [
        next(spare) if not name and default in typed else default
        for name, default in zip(typed, defaults, strict=True)
    ]


def new_match(values: Values) -> Match:
    """Return the match that the form describes. Bad typing raises InputError or CribbageError."""
    defaults = zip(NAME_FIELDS, names_if_blank(values), strict=False)
    names = tuple(values[field].strip() or default for field, default in defaults)
    rules = _rules(values)
    seats = Seats.for_rules(rules, names, partners=values["seats"] == PARTNERS)
    return Match(Record(seats, rules, int(values["dealer"])))
