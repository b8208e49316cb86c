"""The state of the Discard tab."""

from dataclasses import dataclass, field

from scorer.rules import STANDARD, Rules
from webapp.page.card_entry.model import CardEntry, EntrySpec
from webapp.page.card_entry.screens import (
    AboutScreen,
    CameraScreen,
    CardsScreen,
    MenuScreen,
    StartScreen,
)


@dataclass(frozen=True)
class ScoreScreen:
    """The form for the score of a game that is not on the board."""


Screen = StartScreen | CameraScreen | CardsScreen | ScoreScreen | MenuScreen | AboutScreen


@dataclass(frozen=True)
class DealtCards:
    """The cards of one deal, and whose crib it is. `dealer` is None until that is said."""

    rules: Rules
    entry: CardEntry
    dealer: bool | None = None
    score: tuple[int, int] | None = None  # ours and theirs, if they were typed

    @property
    def if_entered(self) -> "DealtCards | None":
        return self if self.entry.table.cards else None

    @classmethod
    def empty(cls, rules: Rules, size: int) -> "DealtCards":
        return cls(rules, CardEntry(EntrySpec(size, has_starter=False)))


STANDARD_DEAL = DealtCards.empty(STANDARD, STANDARD.dealt_sizes[0])


@dataclass(frozen=True)
class DiscardModel:
    screen: Screen = field(default_factory=StartScreen)
    deal: DealtCards = STANDARD_DEAL
    history: tuple[DealtCards, ...] = ()
    follows_game: bool = True  # until the player chooses, the game on the board says what is dealt
    see_all: bool = False
    by_score: bool = False  # The player wants advice by the score, whenever the board has one.
    saved_game: str = field(default="", compare=False, repr=False)  # It comes with each request.
    used_camera: bool = False  # If so, the next deal is likely to come from it too.
