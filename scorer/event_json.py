"""Events to and from the JSON of a saved game."""

from dataclasses import replace

from scorer.cards import AnyCard, codes, parse_any_card, parse_any_cards
from scorer.events import (
    REASONS,
    CorrectableEvent,
    Correction,
    Cut,
    Event,
    Go,
    Lay,
    Misdeal,
    NextDeal,
    NextGame,
    Score,
    ShowCards,
    Skip,
)
from scorer.json_fields import (
    Fields,
    damaged_field_error,
    read_field,
    read_number,
    read_optional_number,
)
from scorer.muggins import MAX_CLAIM, Claim
from scorer.rules import GAMES
from scorer.seats import Seats
from scorer.suits import Suits

MAX_EVENTS = 20_000
_MAX_POINTS = max(rules.target for rules in GAMES.values())

_TYPES: dict[type[Event], str] = {
    Cut: "cut",
    Lay: "lay",
    Go: "go",
    ShowCards: "show",
    Score: "score",
    Skip: "skip",
    Correction: "correct",
    Misdeal: "misdeal",
    NextDeal: "next_deal",
    NextGame: "next_game",
}
_CLAIM = ("claimed", "muggins", "really_19", "caller")
_COUNTED = ("cards", "starter", "suits", *_CLAIM)
KNOWN_FIELDS = {
    "cut": ("card",),
    "lay": ("card", "goes_before", *_CLAIM),
    "go": ("implied", *_CLAIM),
    "show": ("unchecked", "suits_of", *_COUNTED),
    "score": ("player", "reason", "points", "ref", "replaces", "crib", *_COUNTED),
    "skip": ("implied",),
    "correct": ("event", "to"),
}


def _claim_json(claim: Claim) -> Fields:
    if claim.points is None:
        return {}
    # `muggins` is always written, so that a later change of the setting alters no verdict.
    saved = {"claimed": claim.points, "muggins": claim.muggins}
    return saved | {"really_19": claim.literal or None, "caller": claim.caller}


def event_json(event: Event) -> Fields:
    saved: Fields = {"type": _TYPES[type(event)]}
    if isinstance(event, Correction):
        return saved | {
            "event": event.number,
            "to": event.replacement and event_json(event.replacement),
        }
    for name, value in vars(event).items():
        if name == "claim":
            saved |= _claim_json(value)
        elif name in ("cards", "suits_of"):
            saved[name] = codes(value) or None
        elif name == "goes_before":
            saved[name] = value or None
        elif value is not False:
            saved[name] = str(value) if isinstance(value, AnyCard | Suits) else value
    if isinstance(event, Score):
        saved["really_19"] = None  # a score's 19 always is
    return {name: value for name, value in saved.items() if value is not None}


def _card(saved: Fields, name: str) -> AnyCard:
    return parse_any_card(read_field(saved, name, str))


def _cards(saved: Fields, name: str = "cards") -> tuple[AnyCard, ...]:
    cards = saved.get(name)
    words = cards if isinstance(cards, str) else map(str, read_field(saved, name, list, []))
    return tuple(parse_any_cards(words))


def _starter(saved: Fields) -> AnyCard | None:
    return None if saved.get("starter") is None else _card(saved, "starter")


def _suits(saved: Fields) -> Suits | None:
    if saved.get("suits") not in (None, *Suits):
        raise damaged_field_error(saved, "suits")
    return Suits(saved["suits"]) if saved.get("suits") else None


def _claim(saved: Fields, seats: Seats, muggins: bool) -> Claim:
    return Claim(
        points=read_optional_number(saved, "claimed", MAX_CLAIM),
        muggins=read_field(saved, "muggins", bool, muggins),
        literal=read_field(saved, "really_19", bool, False),
        caller=read_optional_number(saved, "caller", len(seats.players) - 1),
    )


def _score(saved: Fields, seats: Seats, claim: Claim) -> Score:
    if saved.get("reason") not in REASONS:
        raise damaged_field_error(saved, "reason")
    return Score(
        player=read_number(saved, "player", len(seats.players) - 1),
        reason=saved["reason"],
        points=read_number(saved, "points", _MAX_POINTS),
        claim=replace(claim, literal=True),
        replaces=read_optional_number(saved, "replaces", MAX_EVENTS),
        cards=_cards(saved),
        starter=_starter(saved),
        suits=_suits(saved),
        crib=read_field(saved, "crib", bool, False),
    )


def _fact(saved: Fields, seats: Seats, muggins: bool) -> CorrectableEvent:
    match saved.get("type"):
        case "cut":
            return Cut(_card(saved, "card"))
        case "lay":
            goes = read_optional_number(saved, "goes_before", len(seats.players) - 1) or 0
            return Lay(_card(saved, "card"), _claim(saved, seats, muggins), goes)
        case "go":
            return Go(_claim(saved, seats, muggins), read_field(saved, "implied", bool, False))
        case "show":
            claim, unchecked = (
                _claim(saved, seats, muggins),
                read_field(saved, "unchecked", bool, False),
            )
            return ShowCards(
                _cards(saved),
                _starter(saved),
                _suits(saved),
                claim,
                unchecked,
                _cards(saved, "suits_of"),
            )
        case "score":
            return _score(saved, seats, _claim(saved, seats, muggins))
        case "skip":
            return Skip(read_field(saved, "implied", bool, False))
    raise damaged_field_error(saved, "type")


def parse_event(event: object, seats: Seats, muggins: bool) -> Event:
    """`muggins` is for a claim that does not say whether it was in force."""
    saved: Fields = event if isinstance(event, dict) else {}
    match saved.get("type"):
        case "next_deal":
            return NextDeal()
        case "next_game":
            return NextGame()
        case "misdeal":
            return Misdeal()
        case "correct":
            corrected = read_number(saved, "event", MAX_EVENTS)
            if saved.get("to") is None:
                return Correction(corrected, None)
            return Correction(corrected, _fact(read_field(saved, "to", dict), seats, muggins))
    return _fact(saved, seats, muggins)
