"""Each kind of bad input has its error. Every message is a sentence fit to show a player."""

_MAX_QUOTE_LENGTH = 40


class CribbageError(ValueError):
    """The rules cannot score the input. Every other error here is a kind of this one.

    >>> from scorer import count_show
    >>> try:
    ...     count_show("5H 5H 5S JC", "5C")
    ... except CribbageError as error:
    ...     print(error)
    "5H" (5♥) is there twice, and a pack has only one. Change one of them.
    """


class UnknownCardError(CribbageError):
    """The text names no card."""


class RepeatedCardError(CribbageError):
    """A card is there more often than one pack allows."""


class CardCountError(CribbageError):
    """There are too few or too many cards."""


class ClaimError(CribbageError):
    """The claim is not a number of points."""


class SuitsError(CribbageError):
    """The cards rule out the answer that was given about their suits."""


class PlayError(CribbageError):
    """The play does not allow the card or the go."""


class GameError(CribbageError):
    """A saved game, or an event in one, cannot be replayed."""


class CallerNeededError(GameError):
    """A verdict's points could go to more than one opponent, and none was named."""


class OtherCardsError(GameError):
    """The cards shown do not agree with the rest of the deal."""


class EventError(GameError):
    """An event could not have happened. `number` is its position in the saved game, from 0."""

    def __init__(self, number: int, cause: CribbageError) -> None:
        super().__init__(f"Event {number + 1} is wrong. {cause}")
        self.number = number
        self.cause = cause


def quote(value: object) -> str:
    """Quote someone's input, shortened and without characters that a terminal would obey."""
    text = str(value)
    shortened = text[:_MAX_QUOTE_LENGTH]
    shown = "".join(character if character.isprintable() else "?" for character in shortened)
    return f'"{shown}…"' if len(text) > _MAX_QUOTE_LENGTH else f'"{shown}"'
