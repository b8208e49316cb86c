"""The Count tab's model as an address, and back. docs/formats.md has the format."""

from collections.abc import Mapping
from dataclasses import replace

from scorer import Show, Verdict
from scorer.count_exercise import CountExercise
from scorer.errors import quote
from scorer.muggins import Claim
from scorer.rules import NINETEEN, STANDARD, rules_for_game
from scorer.suits import Suits
from webapp import fields
from webapp.counting.count import Count, CountOptions
from webapp.counting.table import Table
from webapp.errors import InputError
from webapp.page import number_pad
from webapp.page.address import build_url
from webapp.page.card_entry.history import history_text, parse_history
from webapp.page.card_entry.link import entry_fields, for_sharing, parse_entry
from webapp.page.card_entry.model import MAX_SIZE, PLAY, CardEntry, EntrySpec
from webapp.page.card_entry.screens import (
    AboutScreen,
    CameraScreen,
    CardsScreen,
    MenuScreen,
    StartScreen,
)
from webapp.page.count.model import (
    CheckCardsScreen,
    ClaimScreen,
    CountModel,
    Hand,
    LayingScreen,
    Screen,
)
from webapp.page.exercise import Attempt, attempt_fields, parse_attempt

LINK_VERSION = 1
_MAX_COMBINATIONS = 30
_NAMED_SCREENS: dict[str, Screen] = {
    "keys": CardsScreen(),
    "claim": ClaimScreen(),
    "check": CheckCardsScreen(),
    "laying": LayingScreen(),
    "menu": MenuScreen(),
    "about": AboutScreen(),
}


def _check_version(version: str) -> None:
    if version == str(LINK_VERSION):
        return
    if version.isascii() and version.isdecimal() and float(version) > LINK_VERSION:
        raise InputError(
            f"That link is from a newer cribsnap (format {quote(version)}). Update this one."
        )
    raise InputError(f"That link is damaged: {quote(version)} is no format. Ask for it again.")


def _hand_fields(hand: Hand) -> dict[str, object]:
    options, claim = hand.options, hand.options.claim
    usual_size = hand.fitted_to_cards().entry.spec.size
    return {
        **entry_fields(hand.entry),
        "size": hand.entry.spec.size if hand.entry.spec.size != usual_size else None,
        "game": options.rules.game if options.rules != STANDARD else None,
        "play": hand.is_play or None,
        "go": hand.go or None,
        "guessed_order": hand.order_is_guessed or None,
        "crib": options.crib,
        "suits": options.suits,
        "claim": claim.points,
        "really_19": claim.literal or None,
        "muggins": None if claim.muggins else False,
        "penalty": None if claim.penalty else False,
        "waived": hand.claim_waived or None,
        "exercise": hand.is_exercise or None,
        **attempt_fields(hand.attempt),
        "remembered": hand.unconfirmed_starter,
        "stale": "other" if hand.unconfirmed_starter else None,
    }


def _parse_hand(query: Mapping[str, str]) -> Hand:
    crib, rules = fields.flag(query, "crib"), fields.rules(query)
    options = CountOptions(crib, fields.suits(query), fields.claim(query), rules)
    claim_waived = bool(fields.flag(query, "waived"))
    if fields.flag(query, "play"):
        return Hand(
            entry=parse_entry(query, PLAY),
            options=CountOptions(claim=options.claim, rules=rules),
            claim_waived=claim_waived,
            go=bool(fields.flag(query, "go")),
            order_is_guessed=bool(fields.flag(query, "guessed_order")),
        )
    size = fields.number(query, "size", 1, MAX_SIZE)
    entry = parse_entry(query, EntrySpec(size if size in options.sizes else min(options.sizes)))
    if size not in options.sizes and len(entry.table.cards) > entry.spec.size:
        entry = replace(entry, spec=EntrySpec(max(options.sizes)))
    return Hand(
        entry=entry,
        options=options,
        attempt=parse_attempt(query),
        is_exercise=bool(fields.flag(query, "exercise")),
        claim_waived=claim_waived,
        unconfirmed_starter=fields.card(query, "remembered") if query.get("stale") else None,
    )


def _with_revealed(hand: Hand, revealed: int) -> Hand:
    """Open a Learn link of the first release, which says how many combinations it had shown."""
    is_from_first_release = hand.options.claim.points is not None and hand.attempt == Attempt()
    if not (is_from_first_release and isinstance(hand.count, Count)):
        return hand
    finds = CountExercise.of(hand.count.show).finds_left
    return replace(hand, attempt=Attempt(tuple(finds[:revealed]), done=revealed >= len(finds)))


def _parse_screen(query: Mapping[str, str], hand: Hand) -> Screen:
    name = "claim" if fields.flag(query, "disputing") else query.get("screen", "")
    if name == "claim" and "digits" in query:
        digits = query["digits"]
        return ClaimScreen(digits if number_pad.is_valid(digits) else "")
    if name in _NAMED_SCREENS:
        return _NAMED_SCREENS[name]
    if hand.entry.table.cards or hand.is_play:
        return CardsScreen()
    return CameraScreen() if fields.flag(query, "camera") else StartScreen()


def parse_link(query: Mapping[str, str]) -> CountModel:
    """Read an address. Raises InputError or CribbageError if it is damaged."""
    _check_version(query.get("v", str(LINK_VERSION)))
    hand = _parse_hand(query)
    learns = query.get("mode") == "learn"
    if learns:
        hand = _with_revealed(hand, fields.number(query, "revealed", 0, _MAX_COMBINATIONS) or 0)
    model = CountModel(
        screen=_parse_screen(query, hand),
        hand=hand,
        history=tuple(map(_parse_hand, parse_history(query.get("history", "")))),
        claims_first=query.get("mode") == "dispute" or bool(fields.flag(query, "claims_first")),
        learns=learns,
        used_camera=bool(fields.flag(query, "used_camera")),
    )
    return model.on_fitting_screen()


def _screen_fields(model: CountModel) -> dict[str, object]:
    screen = model.screen
    if isinstance(screen, ClaimScreen):
        # An empty field would be left out, so "-" stands for the digit keys with nothing keyed.
        return {"screen": "claim", "digits": "-" if screen.digits == "" else screen.digits}
    if screen == CameraScreen():
        return {"camera": True}
    if screen == CardsScreen() and model.hand.entry.table.cards:
        return {}
    return {"screen": next((name for name in _NAMED_SCREENS if _NAMED_SCREENS[name] == screen), "")}


def model_url(model: CountModel) -> str:
    values = {
        "v": LINK_VERSION if model.hand.entry.table.cards else None,
        **_hand_fields(model.hand),
        "mode": "learn" if model.learns else "dispute" if model.claims_first else None,
        "claims_first": (model.learns and model.claims_first) or None,
        **_screen_fields(model),
        "used_camera": model.used_camera or None,
        "history": history_text([_hand_fields(hand) for hand in model.history]),
    }
    return build_url("./", values)


def share_url(model: CountModel) -> str:
    """Make the link for another phone. A Learn link sets the exercise, and gives no answers."""
    hand = replace(
        model.hand, entry=for_sharing(model.hand.entry), attempt=Attempt(), is_exercise=False
    )
    if model.is_learning:
        return model_url(CountModel(CardsScreen(), hand.with_claim(hand.no_claim), learns=True))
    return model_url(CountModel(CardsScreen(), hand, claims_first=model.claims_first))


def verdict_url(show: Show, suits: Suits | None, verdict: Verdict) -> str:
    """Make the link that opens a game's verdict on Count."""
    points = NINETEEN if verdict.nineteen else verdict.claimed
    literal = verdict.claimed == NINETEEN
    claim = Claim(points, verdict.muggins, literal, penalty=verdict.penalty)
    entry = CardEntry(EntrySpec(len(show.hand) + 1), Table.of(show.hand, show.starter))
    options = CountOptions(show.crib, suits, claim, rules_for_game(show.game))
    return model_url(CountModel(CardsScreen(), Hand(entry, options)))
