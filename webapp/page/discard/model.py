"""The state of the Discard tab."""

from dataclasses import dataclass, field

from scorer.rules import STANDARD, Rules
from webapp.page.card_entry.model import CardEntry, EntrySpec
from webapp.page.card_entry.screens import (
    AboutScreen,
    CameraScreen,
    CardsScreen,
    GamesScreen,
    StartScreen,
)

Screen = StartScreen | CameraScreen | CardsScreen | GamesScreen | AboutScreen


@dataclass(frozen=True)
class DealtCards:
    """The cards of one deal, and whose crib it is. `dealer` is None until that is said."""

    rules: Rules
    entry: CardEntry
    dealer: bool | None = None

    @classmethod
    def empty(cls, rules: Rules, size: int) -> "DealtCards":
        return cls(rules, CardEntry(EntrySpec(size, has_starter=False)))


STANDARD_DEAL = DealtCards.empty(STANDARD, STANDARD.dealt_sizes[0])


@dataclass(frozen=True)
class DiscardModel:
    screen: Screen = field(default_factory=StartScreen)
    deal: DealtCards = STANDARD_DEAL
    previous: DealtCards | None = None  # One tap brings back these cards, which were replaced.
    follows_game: bool = True  # until the player chooses, the game on the board says what is dealt
    see_all: bool = False
    skilled: bool = True
    by_score: bool = False  # The player wants advice by the score, whenever the board has one.
    saved_game: str = field(default="", compare=False, repr=False)  # It comes with each request.
    used_camera: bool = False  # If so, the next deal is likely to come from it too.
