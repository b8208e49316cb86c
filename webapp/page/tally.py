"""A count as the page shows it: lines that light up their cards, and the call to go with each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from scorer import Kind, Peg, Show
from scorer.call import parts, play_call, running_phrases, show_phrases
from scorer.combinations import Combination
from scorer.count_exercise import CountExercise, NamedCombination
from webapp.page.faces import Face, faces_of


@dataclass(frozen=True)
class Step:
    """A step lights some cards, while the call stands at one of its phrases."""

    faces: list[Face]
    phrase: int | None = None
    is_called: bool = False  # Stepping through the count stops here, and says the phrase.


@dataclass(frozen=True)
class Line:
    """A line is a part of the count. If that has several combinations, each is one of `steps`."""

    name: str
    points: int
    whole: Step
    steps: Sequence[Step] = ()


@dataclass(frozen=True)
class Tally:
    faces: list[Face]  # Any starter is the last.
    lines: list[Line]
    phrases: list[str]
    call: str
    is_play: bool = False

    @property
    def total(self) -> int:
        return sum(line.points for line in self.lines)


def exercise_faces(exercise: CountExercise) -> list[Face]:
    return faces_of(exercise.cards, len(exercise.cards) - 1 if exercise.has_starter else None)


def _faces_at(faces: Sequence[Face], positions: Iterable[int], kind: Kind) -> list[Face]:
    chosen = [faces[position] for position in sorted(positions)]
    return sorted(chosen, key=lambda face: face.card.rank) if kind == Kind.RUN else chosen


def show_tally(show: Show) -> Tally:
    exercise = CountExercise.of(show)
    faces, lines, phrase = exercise_faces(exercise), [], 0
    unused = list(zip(show.combinations, exercise.finds_left, strict=True))
    for part in parts(show.combinations):
        kind, steps, positions = part.combinations[0].kind, [], set[int]()
        calls_each = kind == Kind.FIFTEEN and len(part.combinations) > 1
        for number, combination in enumerate(part.combinations):
            _, find = unused.pop([each for each, _ in unused].index(combination))
            positions.update(find[1])
            lit = _faces_at(faces, find[1], kind)
            steps.append(Step(lit, phrase + number * calls_each, calls_each))
        phrase += len(part.phrases)
        whole = Step(_faces_at(faces, positions, kind), phrase - 1, not calls_each)
        lines.append(Line(part.name, part.points, whole, steps if len(steps) > 1 else ()))
    return Tally(faces, lines, show_phrases(show.combinations), show.call)


def peg_tally(peg: Peg) -> Tally:
    """In the play, every combination is of the last cards laid."""
    faces, lines = faces_of(peg.cards), []
    for each in peg.combinations:
        positions = range(len(faces) - len(each.cards), len(faces))
        lines.append(Line(each.name, each.points, Step(_faces_at(faces, positions, each.kind))))
    return Tally(faces, lines, [], play_call(peg.count, peg.combinations), is_play=True)


def _one_by_one(
    exercise: CountExercise, combinations: list[Combination], finds: Sequence[NamedCombination]
) -> list[Line]:
    faces = exercise_faces(exercise)
    return [
        Line(combination.name, combination.points, Step(_faces_at(faces, positions, kind)))
        for combination, (kind, positions) in zip(combinations, finds, strict=True)
    ]


def found_tally(exercise: CountExercise) -> Tally:
    """Return what a learner has counted so far."""
    lines = _one_by_one(exercise, exercise.found, exercise.finds)
    return Tally(exercise_faces(exercise), lines, running_phrases(exercise.found), "")


def missed_lines(exercise: CountExercise) -> list[Line]:
    return _one_by_one(exercise, exercise.missed, exercise.finds_left)
