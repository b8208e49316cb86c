"""What a screen shows and offers. Templates draw from this, and the random walk presses it."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from scorer.cards import AnyCard
from webapp.page.faces import Face
from webapp.page.messages import Message

# How a button is drawn: see `button` in templates/controls.html. A "hidden" one is not drawn, and
# is pressed by the keyboard or by the live camera.
ButtonKind = Literal["text", "icon", "card", "suit", "choose-photo", "take-photo", "file", "hidden"]
_CARD_AND_GAME_KEYS = "A234567890TJQKCDHSGMU"  # No answer has these, so a stray card gives none.
_SPARE_KEYS = "ZXVBFLW"


@dataclass(frozen=True)
class Button:
    """A control that sends a message."""

    message: Message
    label: str
    style: str = ""  # CSS classes
    kind: ButtonKind = "text"
    enabled: bool = True
    spoken: str = ""  # for a screen reader, where the label does not say enough
    icon: str = ""  # a name in templates/sprites/icons.html
    key: str = ""  # on a computer's keyboard
    pressed: bool | None = None  # for one that is a switch
    repeats: bool = False  # two quick taps are two messages, as for a pair of fives
    cards: Sequence[AnyCard] = ()  # drawn after the label, or as the face of a "card" button
    mark: str = ""  # of a "card" button, as faces.py gives it
    why_not: str = ""  # told to a player who types the key of a button that is not enabled
    rank_hidden: bool = False  # a "card" button shows its suit and a question mark
    side: int | None = None  # whose peg stands before the label

    @property
    def face(self) -> Face:
        return Face(self.cards[0], self.mark)


Buttons = Mapping[str, Sequence[Button]]


@dataclass(frozen=True)
class View:
    """One screen: its template, its buttons in named groups, and the values that it shows.

    `identity` tells this screen from the next. While it stays the same, as it does from card to
    card in the play, taps may be made ahead of their replies.
    """

    template: str
    identity: tuple[object, ...]
    buttons: Buttons
    values: Mapping[str, object] = field(default_factory=dict)

    @property
    def screen_token(self) -> str:
        """A short form of `identity`, which each tap brings back."""
        return f"{zlib.crc32(repr((self.template, self.identity)).encode()):08x}"

    @property
    def offered(self) -> list[Message]:
        """The messages that this screen can send. No other one reaches `update`."""
        groups = self.buttons.values()
        return [button.message for group in groups for button in group if button.enabled]


def switch(*choices: tuple[Message, str, bool]) -> list[Button]:
    """Make the buttons of a switch, from each one's message, label and whether it is chosen."""
    return [Button(message, label, pressed=chosen) for message, label, chosen in choices]


def with_answer_keys(buttons: Buttons) -> dict[str, list[Button]]:
    """Give each answer to a question a key: a letter of its label, or else a spare one."""
    groups, taken = {name: list(group) for name, group in buttons.items()}, _CARD_AND_GAME_KEYS
    for group in (groups.get("answers", []), groups.get("answer_cards", [])):
        for place, button in enumerate(group):
            initials = "".join(word[0] for word in button.label.upper().split() if word.isascii())
            letters = (initials if button.kind == "text" else "") + _SPARE_KEYS
            key = next((each for each in letters if each.isalpha() and each not in taken), "")
            group[place], taken = replace(button, key=key), taken + key
    return groups


def only_if(condition: object, *buttons: Button) -> list[Button]:
    return list(buttons) if condition else []


def count_of(number: int, noun: str, plural: str = "") -> str:
    """Write a number with its noun: "1 card", "2 cards"."""
    return f"{number} {noun}" if number == 1 else f"{number} {plural or noun + 's'}"
