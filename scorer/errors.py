"""One error for each kind of bad input. Every message is a sentence fit to show a player."""

_LONGEST_QUOTE = 40


class CribbageError(ValueError):
    """Input that the rules cannot score."""


class UnknownCardError(CribbageError):
    """Text that names no card."""


class RepeatedCardError(CribbageError):
    """The same card twice."""


class CardCountError(CribbageError):
    """Too few or too many cards."""


class ClaimError(CribbageError):
    """A claim that is not a number of points."""


class SuitsError(CribbageError):
    """An answer about suits that the cards rule out."""


class PlayError(CribbageError):
    """A card or a go that the play does not allow."""


class GameError(CribbageError):
    """A saved game, or an event in one, that cannot be replayed."""


class CallerNeededError(GameError):
    """A verdict whose points could go to more than one opponent."""


class OtherCardsError(GameError):
    """Cards shown that do not agree with the rest of the deal."""


class EventError(GameError):
    """An event that could not have happened. `number` is its position in the saved game."""

    def __init__(self, number: int, cause: CribbageError) -> None:
        super().__init__(f"Event {number + 1} (events[{number}]) is wrong. {cause}")
        self.number, self.cause = number, cause


def quote(value: object) -> str:
    """Someone's input in quotes, shortened, and without characters that a terminal would obey."""
    text = str(value)
    shown = "".join(c if c.isprintable() else "?" for c in text[:_LONGEST_QUOTE])
    return f'"{shown}…"' if len(text) > _LONGEST_QUOTE else f'"{shown}"'
