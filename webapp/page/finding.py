"""Counting by tapping each combination and naming it, on Practice and in Learn."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from scorer import Kind
from scorer.count_exercise import SHOW_KINDS, CountedAlreadyError, CountExercise, NamedCombination
from scorer.errors import quote
from webapp import fields
from webapp.errors import InputError
from webapp.page.visit import Visit

FINDING_TAPS = ("pick", "name", "hint", "unfind", "thats-all")
_DEEPEST_HINT = 3
_FIND = re.compile(f"({'|'.join(SHOW_KINDS)})([0-5]{{1,6}})")


def finds_text(finds: Sequence[NamedCombination]) -> str:
    """Each kind, and the places of its cards: "fifteen03-pair12"."""
    return "-".join(kind + "".join(map(str, places)) for kind, places in finds)


def parse_finds(text: str) -> tuple[NamedCombination, ...]:
    matches = [_FIND.fullmatch(word) for word in text.split("-") if word]
    if not all(matches):
        raise InputError(f"{quote(text)} is damaged: it is no list of combinations.")
    return tuple((Kind(m[1]), tuple(map(int, m[2]))) for m in matches if m)


@dataclass(frozen=True)
class Finding:
    finds: tuple[NamedCombination, ...] = ()
    picked: tuple[int, ...] = ()
    hints: int = 0
    done: bool = False

    @classmethod
    def from_fields(cls, values: Mapping[str, str]) -> "Finding":
        return cls(
            finds=parse_finds(values.get("found", "")),
            picked=tuple(
                sorted({int(place) for place in re.findall("[0-5]", values.get("picked", ""))})
            ),
            hints=fields.number(values, "hints", 0, _DEEPEST_HINT) or 0,
            done=bool(fields.flag(values, "done")),
        )

    def to_fields(self) -> dict[str, object]:
        return {
            "found": finds_text(self.finds),
            "picked": "".join(map(str, self.picked)),
            "hints": self.hints or None,
            "done": self.done or None,
        }

    def _naming(self, kind: Kind, tally: CountExercise, visit: Visit) -> "Finding":
        """Cards that were wrongly named stay picked, for another try. A repeat is put back."""
        try:
            return Finding(tally.name_combination(kind, self.picked).finds)
        except CountedAlreadyError as error:
            visit.error = str(error)
            return replace(self, picked=())

    def tapped(self, tally: CountExercise, visit: Visit) -> "Finding":
        """`tally` holds these finds."""
        match visit.tap:
            case _ if self.done:
                raise InputError("That count is finished.")
            case ["pick", place] if place in map(str, range(len(tally.cards))):
                return replace(self, picked=tuple(sorted(set(self.picked) ^ {int(place)})))
            case ["name", kind] if kind in SHOW_KINDS:
                return self._naming(Kind(kind), tally, visit)
            case ["hint"]:
                return replace(self, hints=min(self.hints + 1, _DEEPEST_HINT))
            case ["unfind"]:
                return replace(self, picked=()) if self.picked else Finding(self.finds[:-1])
            case ["thats-all"]:
                return Finding(self.finds, done=True)
        raise visit.unknown_tap()
