"""This module converts events to and from the JSON of a saved game."""

from dataclasses import replace
from typing import get_args

from scorer.cards import AnyCard, codes, parse_any_card, parse_cards
from scorer.deal import Step, StepName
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

_TYPE_NAMES: dict[type[Event], str] = {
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
_CLAIM_FIELDS = ("claimed", "muggins", "really_19", "caller")
_COUNT_FIELDS = ("cards", "starter", "suits", *_CLAIM_FIELDS)
# An event of each type may have these fields besides "type". Any other is ignored.
_KNOWN_FIELDS = {
    "cut": ("card",),
    "lay": ("card", "goes_before", *_CLAIM_FIELDS),
    "go": ("implied", "for_everyone", *_CLAIM_FIELDS),
    "show": ("unchecked", "suits_of", *_COUNT_FIELDS),
    "score": ("player", "reason", "points", "ref", "replaces", "crib", *_COUNT_FIELDS),
    "skip": ("step", "player", "implied"),
    "correct": ("event", "to"),
    "misdeal": ("keeps_direct",),
}


def unknown_event_fields(saved: Fields) -> list[str]:
    """Return the names that `parse_event` ignores in an event that it can read."""
    known_fields = ("type", *_KNOWN_FIELDS.get(saved["type"], ()))
    names = [name for name in saved if name not in known_fields]
    if saved["type"] == "correct" and saved.get("to"):
        names += unknown_event_fields(saved["to"])
    return names


def event_json(event: Event) -> Fields:
    """Return an event as it is saved. A field that is None, False or empty is left out."""
    saved: Fields = {"type": _TYPE_NAMES[type(event)]}
    if isinstance(event, Correction):
        replacement = event_json(event.replacement) if event.replacement else None
        return saved | {"event": event.number, "to": replacement}
    for name, value in vars(event).items():
        if name == "claim":
            saved |= _claim_json(value)
        elif name in ("cards", "suits_of"):
            saved[name] = codes(value) or None
        elif name == "goes_before":
            saved[name] = value or None
        elif isinstance(value, Step):
            saved |= {"step": value.name, "player": value.player}
        elif isinstance(value, AnyCard | Suits):
            saved[name] = str(value)
        elif value is not False:
            saved[name] = value
    if isinstance(event, Go):
        saved.pop("may_play_on", None)
        if event.claim.points == 0 and not event.may_play_on:
            saved["for_everyone"] = True  # This tells it from a claim of 0 that 0.2.0 saved.
    if isinstance(event, Score):
        saved.pop("really_19", None)  # In a score, a claim of 19 always means 19.
    return {name: value for name, value in saved.items() if value is not None}


def _claim_json(claim: Claim) -> Fields:
    if claim.points is None:
        return {}
    return {
        "claimed": claim.points,
        # This is written even when false, so that a later change of the rule alters no verdict.
        "muggins": claim.muggins,
        "really_19": claim.literal or None,
        "caller": claim.caller,
    }


def parse_event(event: object, seats: Seats, muggins: bool) -> Event:
    """Read one saved event, or raise CribbageError if it is damaged.

    `muggins` is the default for a claim that does not say whether muggins was in force.
    """
    saved: Fields = event if isinstance(event, dict) else {}
    match saved.get("type"):
        case "next_deal":
            return NextDeal()
        case "next_game":
            return NextGame()
        case "misdeal":
            return Misdeal(read_field(saved, "keeps_direct", bool, False))
        case "correct":
            number = read_number(saved, "event", MAX_EVENTS)
            if saved.get("to") is None:
                return Correction(number, None)
            replacement = _parse_correctable_event(read_field(saved, "to", dict), seats, muggins)
            return Correction(number, replacement)
    return _parse_correctable_event(saved, seats, muggins)


def _parse_correctable_event(saved: Fields, seats: Seats, muggins: bool) -> CorrectableEvent:
    """Read an event of one of the types that a correction may restate."""
    match saved.get("type"):
        case "cut":
            return Cut(_read_card(saved, "card"))
        case "lay":
            goes_before = read_optional_number(saved, "goes_before", len(seats.players) - 1) or 0
            return Lay(_read_card(saved, "card"), _read_claim(saved, seats, muggins), goes_before)
        case "go":
            return _read_go(saved, _read_claim(saved, seats, muggins))
        case "show":
            return ShowCards(
                claim=_read_claim(saved, seats, muggins),
                unchecked=read_field(saved, "unchecked", bool, False),
                cards=_read_cards(saved, "cards"),
                starter=_read_starter(saved),
                suits=_read_suits(saved),
                suits_of=_read_cards(saved, "suits_of"),
            )
        case "score":
            return _read_score(saved, seats, _read_claim(saved, seats, muggins))
        case "skip":
            return Skip(_read_step(saved, seats), read_field(saved, "implied", bool, False))
    raise damaged_field_error(saved, "type")


def _read_step(saved: Fields, seats: Seats) -> Step | None:
    if saved.get("step") is None:
        return None
    if saved["step"] not in get_args(StepName):
        raise damaged_field_error(saved, "step")
    return Step(saved["step"], read_number(saved, "player", len(seats.players) - 1))


def _read_go(saved: Fields, claim: Claim) -> Go:
    is_for_everyone = read_field(saved, "for_everyone", bool, False)
    return Go(
        claim,
        implied=read_field(saved, "implied", bool, False),
        may_play_on=claim.points == 0 and not is_for_everyone,
    )


def _read_score(saved: Fields, seats: Seats, claim: Claim) -> Score:
    if saved.get("reason") not in REASONS:
        raise damaged_field_error(saved, "reason")
    return Score(
        player=read_number(saved, "player", len(seats.players) - 1),
        reason=saved["reason"],
        points=read_number(saved, "points", _MAX_POINTS),
        claim=replace(claim, literal=True),
        replaces=read_optional_number(saved, "replaces", MAX_EVENTS),
        cards=_read_cards(saved, "cards"),
        starter=_read_starter(saved),
        suits=_read_suits(saved),
        crib=read_field(saved, "crib", bool, False),
    )


def _read_claim(saved: Fields, seats: Seats, muggins: bool) -> Claim:
    return Claim(
        points=read_optional_number(saved, "claimed", MAX_CLAIM),
        muggins=read_field(saved, "muggins", bool, muggins),
        literal=read_field(saved, "really_19", bool, False),
        caller=read_optional_number(saved, "caller", len(seats.players) - 1),
    )


def _read_card(saved: Fields, name: str) -> AnyCard:
    return parse_any_card(read_field(saved, name, str))


def _read_cards(saved: Fields, name: str) -> tuple[AnyCard, ...]:
    """Read cards that were saved as a list or as one string."""
    if isinstance(saved.get(name), str):
        return tuple(parse_cards(saved[name]))
    return tuple(parse_cards(str(code) for code in read_field(saved, name, list, [])))


def _read_starter(saved: Fields) -> AnyCard | None:
    return None if saved.get("starter") is None else _read_card(saved, "starter")


def _read_suits(saved: Fields) -> Suits | None:
    if saved.get("suits") is None:
        return None
    if saved["suits"] not in list(Suits):
        raise damaged_field_error(saved, "suits")
    return Suits(saved["suits"])
