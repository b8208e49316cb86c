"""The whole screens that Count and Discard share: their values, and their views."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from scorer.cards import AnyCard
from scorer.rules import COUNTED_GAMES, GAMES, STANDARD, Rules
from webapp.counting.live_status import LiveTarget
from webapp.counting.photos import ExpectedCards
from webapp.page.card_entry import messages
from webapp.page.card_entry.model import MAX_SIZE, CardEntry, Stage
from webapp.page.card_entry.photos import expected_in_photo
from webapp.page.card_entry.view import (
    CHOOSE_PHOTO,
    TAKE_PHOTO,
    EntryView,
    rank_keys,
    stage_buttons,
)
from webapp.page.messages import Back, CameraSettled, OpenAbout
from webapp.page.view import Button, Buttons, View, only_if, switch

BACK = Button(Back(), "Back", "back", icon="back")
MENU = Button(messages.OpenMenu(), "Menu", kind="icon", icon="menu")
START_AGAIN = replace(BACK, label="Start again", style="back plain", icon="")
_TAP_THE_CARDS = Button(messages.OpenKeys(), "Tap the cards", "plain", icon="keys")
_LIVE_CAMERA = Button(messages.OpenCamera(), "Live camera", "plain if-camera", icon="camera")
PHOTO_WAYS = [
    replace(TAKE_PHOTO, style="plain"),
    replace(CHOOSE_PHOTO, label="Photo", spoken=CHOOSE_PHOTO.label, style="plain"),
]


@dataclass(frozen=True)
class StartScreen:
    """The tab's first screen."""


@dataclass(frozen=True)
class CameraScreen:
    """The live camera, waiting for the cards."""


@dataclass(frozen=True)
class CardsScreen:
    """The cards: being entered or, once they are complete, with their count or advice."""


@dataclass(frozen=True)
class MenuScreen:
    """The tab's settings."""


@dataclass(frozen=True)
class AboutScreen:
    """Help, privacy, installing and the licence."""


def ways_in(label: str, usual: Literal["camera", "photo", "keys"]) -> dict[str, list[Button]]:
    """Make the ways to give new cards. The `usual` one is the main action, and has the label.

    Only the browser knows whether a live camera is to hand, so the style sheet chooses between that
    and a photo.
    """
    by_photo = replace(TAKE_PHOTO, label=label, style="main", spoken=f"{label}: take photo")
    by_file = PHOTO_WAYS[1]
    if usual == "keys":
        main = [replace(_TAP_THE_CARDS, label=label, style="main")]
        return {"main_way": main, "other_ways": [*PHOTO_WAYS, _LIVE_CAMERA]}
    if usual == "photo":
        return {"main_way": [by_photo], "other_ways": [by_file, _TAP_THE_CARDS, _LIVE_CAMERA]}
    main = [
        replace(_LIVE_CAMERA, label=label, style="main if-handy"),
        replace(by_photo, style="main unless-handy"),
    ]
    live = replace(_LIVE_CAMERA, style=f"{_LIVE_CAMERA.style} unless-handy")
    return {"main_way": main, "other_ways": [by_file, _TAP_THE_CARDS, live]}


def ways_on(label: str, entry: CardEntry, used_camera: bool) -> dict[str, list[Button]]:
    """Make the ways from a result to the next cards, which are likely to come as these did."""
    ways = ways_in(label, "camera" if used_camera else "photo" if entry.photo else "keys")
    return ways | {"keyboard": keyboard_ranks()}


def keyboard_ranks() -> list[Button]:
    """Make rank keys that are not drawn, so that a computer's keyboard can start the cards."""
    return [replace(key, kind="hidden") for key in rank_keys(messages.StartWithRank)]


def history_buttons(history: Iterable[CardEntry]) -> list[Button]:
    """Make the ways back to the cards that were replaced."""
    buttons = []
    for number, entry in enumerate(history):
        table = entry.table
        places = sorted(range(len(table.cards)), key=lambda place: place == table.starter)
        cards = tuple(table.cards[place] for place in places) if len(places) <= MAX_SIZE else ()
        label = "Back to the play" if entry.spec.is_play else "Back to"
        label += "" if cards else f" {len(places)} cards"
        buttons.append(Button(messages.RestorePrevious(number), label, "previous", cards=cards))
    return buttons


def other_game_button(rules: Rules) -> list[Button]:
    """Name an unusual game on every screen, since a link can bring one that is not expected."""
    label = f"{rules.title}. Change to {STANDARD.title.lower()}"
    return only_if(rules != STANDARD, Button(messages.ChooseGame(STANDARD.game), label, "asking"))


def menu_view(rules: Rules, more: Buttons) -> View:
    choices = [
        (messages.ChooseGame(game), GAMES[game].title, game == rules.game) for game in COUNTED_GAMES
    ]
    buttons = {"games": switch(*choices), "about": [Button(OpenAbout(), "About")]}
    return View("card_entry/menu.html", (), {**buttons, "back": [BACK], **more})


def about_view() -> View:
    return View("about.html", (), {"back": [BACK]})


def camera_view(rules: Rules, expected: ExpectedCards, last_cards: tuple[AnyCard, ...]) -> View:
    """Show the live camera. It passes over `last_cards`, which may still lie on the table."""
    buttons = {
        "close": [Button(Back(), "Close the camera", "back", "icon", icon="close")],
        "other_game": other_game_button(rules),
        "choose_photo": PHOTO_WAYS[1:],
        "take_photo": [replace(TAKE_PHOTO, style="main unless-live")],
        "tap_cards": [_TAP_THE_CARDS],
        "camera_settled": [Button(CameraSettled(), "", kind="hidden")],
    }
    target = LiveTarget(expected, last_cards)
    return View("live/screen.html", (), buttons, {"target": target, "expected": expected})


def entry_view(entry: CardEntry, expected: ExpectedCards, more: Buttons) -> View:
    """Show cards that are not complete yet. `more` holds the tab's own buttons."""
    buttons = {"back": [BACK], **stage_buttons(entry, with_suits=True)}
    if entry.stage != Stage.EDITING:
        buttons |= {"photo": PHOTO_WAYS}
        buttons |= {group: list(members) for group, members in more.items()}
    if entry.stage == Stage.KEYING:
        buttons["type"] = [Button(messages.TypeCards(), "Add")]
    values = {"cards": EntryView(entry), "expected": expected_in_photo(entry, expected)}
    return View("card_entry/screen.html", (entry.stage,), buttons, values)
