"""The whole screens that Count and Discard share: their values, and their views."""

from dataclasses import dataclass, replace

from scorer.cards import AnyCard
from scorer.rules import COUNTED_GAMES, GAMES, STANDARD, Rules
from webapp.counting.live_status import LiveTarget
from webapp.counting.photos import ExpectedCards
from webapp.page.card_entry import messages
from webapp.page.card_entry.model import CardEntry, Stage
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

BACK = Button(Back(), "Back", "back", icon="back", key="ESCAPE")
START_LINKS = [
    Button(messages.OpenGames(), "Other games", "quiet"),
    Button(OpenAbout(), "About", "quiet"),
]
_TAP_THE_CARDS = Button(messages.OpenKeys(), "Tap the cards", icon="finger")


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
class GamesScreen:
    """The choice of five-card, six-card and seven-card."""


@dataclass(frozen=True)
class AboutScreen:
    """Privacy, installing and the licence."""


def ways_in(next_label: str = "", prefers_camera: bool = True) -> list[Button]:
    """Make the ways to give new cards. The style sheet makes one of them the main action.

    That is the live camera where it is preferred and can work, and otherwise a photo.
    """
    photo_label, camera_label = "Take photo", "Live camera"
    if next_label and prefers_camera:
        camera_label = next_label
    elif next_label:
        photo_label = next_label
    camera_style = "by-camera preferred" if prefers_camera else "by-camera"
    return [
        replace(CHOOSE_PHOTO, style="by-file"),
        replace(TAKE_PHOTO, label=photo_label, style="by-photo"),
        Button(messages.OpenCamera(), camera_label, camera_style, icon="camera"),
        _TAP_THE_CARDS,
    ]


def keyboard_ranks() -> list[Button]:
    """Make rank keys that are not drawn, so that a computer's keyboard can start the cards."""
    return [replace(key, kind="hidden") for key in rank_keys(messages.KeyRank)]


def previous_button(previous: CardEntry | None) -> list[Button]:
    """Make the way back to the cards that were replaced, if there are any."""
    if previous is None:
        return []
    cards = previous.table.cards if previous.stage != Stage.CHOOSING else ()
    label = "Back to" if cards else "Back to the last photo"
    return [Button(messages.RestorePrevious(), label, "previous", icon="undo", cards=cards)]


def other_game_button(rules: Rules) -> list[Button]:
    """Name an unusual game on every screen, since a link can bring one that is not expected."""
    label = f"{rules.title}. Change to {STANDARD.title.lower()}"
    return only_if(rules != STANDARD, Button(messages.ChooseGame(STANDARD.game), label, "asking"))


def games_view(rules: Rules, more: Buttons) -> View:
    choices = [
        (messages.ChooseGame(game), GAMES[game].title, game == rules.game) for game in COUNTED_GAMES
    ]
    return View("card_entry/games.html", (), {"games": switch(*choices), "back": [BACK], **more})


def about_view() -> View:
    return View("about.html", (), {"back": [BACK]})


def camera_view(rules: Rules, expected: ExpectedCards, last_cards: tuple[AnyCard, ...]) -> View:
    """Show the live camera. It passes over `last_cards`, which may still lie on the table."""
    buttons = {
        "close": [Button(Back(), "Close the camera", "back", "icon", icon="close", key="ESCAPE")],
        "other_game": other_game_button(rules),
        "choose_photo": [CHOOSE_PHOTO],
        "take_photo": [replace(TAKE_PHOTO, style="primary unless-live")],
        "tap_cards": [_TAP_THE_CARDS],
        "camera_settled": [Button(CameraSettled(), "", kind="hidden")],
    }
    target = LiveTarget(expected, last_cards)
    return View("live/screen.html", (), buttons, {"target": target, "expected": expected})


def entry_view(entry: CardEntry, expected: ExpectedCards, more: Buttons) -> View:
    """Show cards that are not complete yet. `more` holds the tab's own buttons."""
    buttons = {"back": [BACK], **stage_buttons(entry, with_suits=True)}
    if entry.stage != Stage.EDITING:
        buttons |= {"photo": [TAKE_PHOTO, CHOOSE_PHOTO]}
        buttons |= {group: list(members) for group, members in more.items()}
    if entry.stage == Stage.KEYING:
        buttons["type"] = [Button(messages.TypeCards(), "Add")]
    values = {"cards": EntryView(entry), "expected": expected_in_photo(entry, expected)}
    return View("card_entry/screen.html", (entry.stage,), buttons, values)
