"""Counting a hand for oneself, by tapping each combination and naming it.

Count's Learn mode and the Practice tab share this. `scorer.count_exercise` judges each answer.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from scorer import Kind
from scorer.cards import AnyCard
from scorer.count_exercise import (
    SHOW_KINDS,
    CountedAlreadyError,
    CountExercise,
    NamedCombination,
    NotACombinationError,
)
from scorer.errors import quote
from webapp import fields
from webapp.errors import InputError
from webapp.page.loop import Outcome, not_offered
from webapp.page.messages import Message
from webapp.page.rendering import spoken_name
from webapp.page.tally import exercise_faces
from webapp.page.view import Button, Buttons

_MAX_HINTS = 3
_FIND = re.compile(f"({'|'.join(SHOW_KINDS)})([0-5]{{1,6}})")


@dataclass(frozen=True)
class Attempt:
    """How far a player has got with one count."""

    finds: tuple[NamedCombination, ...] = ()
    picked: tuple[int, ...] = ()  # the positions of the cards that are selected
    hints: int = 0
    done: bool = False


@dataclass(frozen=True)
class ExerciseMessage(Message):
    """The base of the messages that `update_attempt` handles."""


@dataclass(frozen=True)
class Pick(ExerciseMessage):
    """Select a card, or put it back."""

    place: int


@dataclass(frozen=True)
class PutBack(ExerciseMessage):
    """Put every selected card back."""


@dataclass(frozen=True)
class Name(ExerciseMessage):
    """Say what the selected cards make."""

    kind: Kind


@dataclass(frozen=True)
class Hint(ExerciseMessage):
    """Ask for a hint, or for a plainer one."""


@dataclass(frozen=True)
class UndoFind(ExerciseMessage):
    """Take back the last combination that was named."""


@dataclass(frozen=True)
class Finish(ExerciseMessage):
    """Say that there is nothing more to count."""


def toggle(picked: tuple[int, ...], place: int) -> tuple[int, ...]:
    return tuple(sorted(set(picked) ^ {place}))


def update_attempt(attempt: Attempt, exercise: CountExercise, message: Message) -> Outcome[Attempt]:
    """Apply a message. `exercise` is the count with the attempt's finds already in it."""
    match message:
        case Pick(place):
            return Outcome(replace(attempt, picked=toggle(attempt.picked, place)))
        case PutBack():
            return Outcome(replace(attempt, picked=()))
        case Hint():
            return Outcome(replace(attempt, hints=attempt.hints + 1))
        case UndoFind():
            return Outcome(Attempt(attempt.finds[:-1], attempt.picked))
        case Finish():
            return Outcome(Attempt(attempt.finds, done=True))
        case Name(kind):
            try:
                return Outcome(Attempt(exercise.name_combination(kind, attempt.picked).finds))
            except CountedAlreadyError as error:
                return Outcome(replace(attempt, picked=()), problem=str(error))
            except NotACombinationError as error:  # the cards stay picked, for another try
                return Outcome(attempt, problem=str(error))
    raise not_offered(message)


def exercise_buttons(
    attempt: Attempt, exercise: CountExercise, doubtful: Collection[AnyCard] = ()
) -> Buttons:
    cards: dict[str, list[Button]] = {"held": [], "starter": []}
    for place, face in enumerate(exercise_faces(exercise)):
        is_starter = exercise.has_starter and place == len(exercise.cards) - 1
        label = spoken_name(face.card) + (", the starter" if is_starter else "")
        button = Button(Pick(place), label, kind="card", cards=[face.card], mark=face.mark)
        if face.card in doubtful:
            button = replace(button, label=f"{label}, unclear", style="doubtful")
        picked = place in attempt.picked
        cards["starter" if is_starter else "held"].append(replace(button, pressed=picked))
    # A count cannot be finished with cards selected, since they may be a combination not yet named.
    last = Button(PutBack(), "Put back") if attempt.picked else Button(Finish(), "That’s all")
    return {
        **cards,
        "exercise_bar": [
            Button(UndoFind(), "Undo", icon="undo", enabled=bool(attempt.finds), key="U"),
            Button(Hint(), "Hint", icon="hint", enabled=attempt.hints < _MAX_HINTS),
            last,
        ],
        "kinds": [
            Button(Name(kind), kind.capitalize(), "key", enabled=bool(attempt.picked))
            for kind in SHOW_KINDS
        ],
    }


def finds_text(finds: Sequence[NamedCombination]) -> str:
    """Write each kind with the positions of its cards: "fifteen03-pair12"."""
    return "-".join(kind + "".join(map(str, places)) for kind, places in finds)


def parse_finds(text: str) -> tuple[NamedCombination, ...]:
    finds = []
    for word in filter(None, text.split("-")):
        if not (match := _FIND.fullmatch(word)):
            raise InputError(f"{quote(text)} is damaged: it is no list of combinations.")
        finds.append((Kind(match[1]), tuple(map(int, match[2]))))
    return tuple(finds)


def attempt_fields(attempt: Attempt) -> dict[str, object]:
    """Write an attempt as the fields of a link, which saved practice uses too."""
    return {
        "found": finds_text(attempt.finds),
        "picked": "".join(map(str, attempt.picked)),
        "hints": attempt.hints or None,
        "done": attempt.done or None,
    }


def parse_attempt(values: Mapping[str, str]) -> Attempt:
    picked = {int(place) for place in re.findall("[0-5]", values.get("picked", ""))}
    return Attempt(
        finds=parse_finds(values.get("found", "")),
        picked=tuple(sorted(picked)),
        hints=fields.number(values, "hints", 0, _MAX_HINTS) or 0,
        done=bool(fields.flag(values, "done")),
    )
