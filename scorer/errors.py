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


class PlayError(CribbageError):
    """A card or a go that the play does not allow."""


class GameError(CribbageError):
    """A saved game, or an event in one, that cannot be replayed."""


def quote(value: object) -> str:
    """Someone's input in quotes, shortened, and without characters that a terminal would obey."""
    text = str(value)
    shown = "".join(c if c.isprintable() else "?" for c in text[:_LONGEST_QUOTE])
    return f'"{shown}…"' if len(text) > _LONGEST_QUOTE else f'"{shown}"'
