"""The count as players say it: "Fifteen two, fifteen four, and a pair is six."."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from scorer.combinations import PAIR_NAMES, Combination, Kind, in_words, points_of

_MULTIPLE_RUNS = {2: "double run", 3: "triple run", 4: "double double run"}


@dataclass(frozen=True)
class Part:
    """Combinations that players count in one breath, such as the fifteens or a double run."""

    name: str
    combinations: tuple[Combination, ...]
    before: int  # the running total that it adds to

    @property
    def points(self) -> int:
        return points_of(self.combinations)

    @property
    def phrases(self) -> list[str]:
        kind = self.combinations[0].kind
        if kind == Kind.FIFTEEN:
            totals = accumulate(fifteen.points for fifteen in self.combinations)
            return [f"fifteen {in_words(self.before + total)}" for total in totals]
        subject = "one for his nobs" if kind == Kind.NOBS else f"a {self.name}"
        return [f"{subject} is {in_words(self.before + self.points)}"]


def _grouped(combinations: Sequence[Combination]) -> list[tuple[str, list[Combination]]]:
    of_kind = {kind: [c for c in combinations if c.kind == kind] for kind in Kind}
    fifteens, pairs, runs = of_kind[Kind.FIFTEEN], of_kind[Kind.PAIR], of_kind[Kind.RUN]
    groups = [("fifteens" if len(fifteens) > 1 else "fifteen", fifteens)] if fifteens else []
    if len(runs) > 1:  # with five cards, every pair then lies inside the runs
        length = " of four" if len(runs[0].cards) == 4 else ""
        groups.append((_MULTIPLE_RUNS[len(runs)] + length, runs + pairs))
    else:
        for rank in dict.fromkeys(pair.cards[0].rank for pair in pairs):
            alike = [pair for pair in pairs if pair.cards[0].rank == rank]
            groups.append((PAIR_NAMES[points_of(alike)], alike))
        groups += [(run.name, [run]) for run in runs]
    return groups + [(one.name, [one]) for one in of_kind[Kind.FLUSH] + of_kind[Kind.NOBS]]


def parts(combinations: Sequence[Combination]) -> list[Part]:
    found, total = [], 0
    for name, group in _grouped(combinations):
        found.append(Part(name, tuple(group), total))
        total += points_of(group)
    return found


def call(combinations: Sequence[Combination]) -> str:
    if not combinations:
        return "Nineteen: nothing to count."
    if [combination.kind for combination in combinations] == [Kind.NOBS]:
        return "One for his nobs."
    said = [phrase for part in parts(combinations) for phrase in part.phrases]
    if len(said) > 1 and combinations[-1].kind != Kind.FIFTEEN:
        said[-1] = f"and {said[-1]}"
    return ", ".join(said).capitalize() + "."


def play_call(count: int, combinations: Sequence[Combination]) -> str:
    """What is said as a card is laid: "Twenty-two, and a run of four."."""
    said = [in_words(count)]
    for combination in combinations:
        points = in_words(combination.points)
        if combination.kind in (Kind.FIFTEEN, Kind.THIRTY_ONE):
            said[0] += f" for {points}"
        elif combination.kind == Kind.GO:
            said.append(f"{points} for last")
        elif combination.kind == Kind.RUN:
            said.append(f"a {combination.name}")
        else:
            said.append(f"a {combination.name} for {points}")
    return ", and ".join(said).capitalize() + "."
