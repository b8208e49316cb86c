"""The count as players say it: "Fifteen two, fifteen four, and a pair is six."."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import comb

from scorer.combinations import (
    MIN_RUN_LENGTH,
    PAIR_NAMES,
    Combination,
    Kind,
    number_in_words,
    total_points,
)

_TIMES = {2: "double", 3: "triple", 4: "quadruple"}
Group = tuple[str, list[Combination]]


@dataclass(frozen=True)
class Part:
    """Combinations that players count in one breath, such as the fifteens or a double run."""

    name: str
    combinations: tuple[Combination, ...]
    before: int  # the running total that it adds to

    @property
    def points(self) -> int:
        return total_points(self.combinations)

    @property
    def phrases(self) -> list[str]:
        kind = self.combinations[0].kind
        if kind == Kind.FIFTEEN:
            totals = accumulate(fifteen.points for fifteen in self.combinations)
            return [f"fifteen {number_in_words(self.before + total)}" for total in totals]
        subject = "one for his nobs" if kind == Kind.NOBS else f"a {self.name}"
        return [f"{subject} is {number_in_words(self.before + self.points)}"]


def _run_groups(runs: list[Combination], pairs: list[Combination]) -> list[Group]:
    """Runs of the same ranks go together, with the pairs that multiply them."""
    groups = []
    for lowest in dict.fromkeys(run.cards[0].rank for run in runs):
        alike = [run for run in runs if run.cards[0].rank == lowest]
        ranks = [card.rank for card in alike[0].cards]
        inside = [pair for pair in pairs if pair.cards[0].rank in ranks]
        each_rank = Counter(pair.cards[0].rank for pair in inside).values()
        times = [_TIMES[cards] for cards in _TIMES for n in each_rank if comb(cards, 2) == n]
        plain_length = times and len(ranks) == MIN_RUN_LENGTH
        groups.append(
            (" ".join([*times, "run" if plain_length else alike[0].name]), alike + inside)
        )
    return groups


def _grouped(combinations: Sequence[Combination]) -> list[Group]:
    of_kind = {kind: [c for c in combinations if c.kind == kind] for kind in Kind}
    fifteens, runs = of_kind[Kind.FIFTEEN], of_kind[Kind.RUN]
    groups = [("fifteens" if len(fifteens) > 1 else "fifteen", fifteens)] if fifteens else []
    in_runs = {card.rank for run in runs for card in run.cards}
    pairs = [pair for pair in of_kind[Kind.PAIR] if pair.cards[0].rank not in in_runs]
    for rank in dict.fromkeys(pair.cards[0].rank for pair in pairs):
        alike = [pair for pair in pairs if pair.cards[0].rank == rank]
        groups.append((PAIR_NAMES[total_points(alike)], alike))
    groups += _run_groups(runs, of_kind[Kind.PAIR])
    return groups + [(one.name, [one]) for one in of_kind[Kind.FLUSH] + of_kind[Kind.NOBS]]


def parts(combinations: Sequence[Combination]) -> list[Part]:
    found, total = [], 0
    for name, group in _grouped(combinations):
        found.append(Part(name, tuple(group), total))
        total += total_points(group)
    return found


def show_call(combinations: Sequence[Combination], nineteen_is_nothing: bool = True) -> str:
    if not combinations:
        return "Nineteen: nothing to count." if nineteen_is_nothing else "Nothing to count."
    if [combination.kind for combination in combinations] == [Kind.NOBS]:
        return "One for his nobs."
    said = [phrase for part in parts(combinations) for phrase in part.phrases]
    if len(said) > 1 and combinations[-1].kind != Kind.FIFTEEN:
        said[-1] = f"and {said[-1]}"
    return ", ".join(said).capitalize() + "."


def play_call(count: int, combinations: Sequence[Combination]) -> str:
    """What is said as a card is laid: "Twenty-two, and a run of four."."""
    said = [number_in_words(count)]
    for combination in combinations:
        points = number_in_words(combination.points)
        if combination.kind in (Kind.FIFTEEN, Kind.THIRTY_ONE):
            said[0] += f" for {points}"
        elif combination.kind == Kind.GO:
            said.append(f"{points} for last")
        elif combination.kind == Kind.RUN:
            said.append(f"a {combination.name}")
        else:
            said.append(f"a {combination.name} for {points}")
    return ", and ".join(said).capitalize() + "."
