"""A call is a count as players say it: "Fifteen two, fifteen four, and a pair is six"."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from scorer.combinations import (
    MIN_RUN_LENGTH,
    PAIR_NAMES,
    Combination,
    Kind,
    number_in_words,
    total_points,
)

# Two, three and four cards of a rank make one, three and six pairs.
_MULTIPLE_BY_PAIR_COUNT = {1: "double", 3: "triple", 6: "quadruple"}
_NamedGroup = tuple[str, list[Combination]]


@dataclass(frozen=True)
class Part:
    """A part holds combinations that are counted together, such as the fifteens or a double run."""

    name: str
    combinations: tuple[Combination, ...]
    before: int  # This is the running total that the part adds to.

    @property
    def points(self) -> int:
        return total_points(self.combinations)

    @property
    def phrases(self) -> list[str]:
        """Return what is said: a phrase for each fifteen, or one phrase for any other part."""
        kind = self.combinations[0].kind
        if kind == Kind.FIFTEEN:
            totals = accumulate(fifteen.points for fifteen in self.combinations)
            return [f"fifteen {number_in_words(self.before + total)}" for total in totals]
        subject = "one for his nobs" if kind == Kind.NOBS else f"a {self.name}"
        return [f"{subject} is {number_in_words(self.before + self.points)}"]


def parts(combinations: Sequence[Combination]) -> list[Part]:
    """Divide the combinations of a show into parts, in the order that players count them."""
    counted = []
    running_total = 0
    for name, group in _group_combinations(combinations):
        counted.append(Part(name, tuple(group), running_total))
        running_total += total_points(group)
    return counted


def show_phrases(combinations: Sequence[Combination]) -> list[str]:
    """Return the phrases of a show's call: one for each fifteen, and one for each other part."""
    if [combination.kind for combination in combinations] == [Kind.NOBS]:
        return ["one for his nobs"]
    phrases = [phrase for part in parts(combinations) for phrase in part.phrases]
    if len(phrases) > 1 and combinations[-1].kind != Kind.FIFTEEN:
        phrases[-1] = f"and {phrases[-1]}"
    return phrases


def running_phrases(found: Sequence[Combination]) -> list[str]:
    """Return what is said for combinations that are counted one by one, in any order."""
    totals = accumulate((combination.points for combination in found), initial=0)
    return [
        Part(combination.name, (combination,), before).phrases[0]
        for combination, before in zip(found, totals, strict=False)
    ]


def show_call(combinations: Sequence[Combination], nineteen_is_nothing: bool = True) -> str:
    """Return what a player says in counting a hand or a crib."""
    if not combinations:
        return "Nineteen: nothing to count." if nineteen_is_nothing else "Nothing to count."
    return ", ".join(show_phrases(combinations)).capitalize() + "."


def play_call(count: int, combinations: Sequence[Combination]) -> str:
    """Return what a player says in laying a card, such as "Twenty-two, and a run of four"."""
    phrases = [number_in_words(count)]
    for combination in combinations:
        points = number_in_words(combination.points)
        if combination.kind in (Kind.FIFTEEN, Kind.THIRTY_ONE):
            phrases[0] += f" for {points}"
        elif combination.kind == Kind.GO:
            phrases.append(f"{points} for last")
        elif combination.kind == Kind.RUN:
            phrases.append(f"a {combination.name}")
        else:
            phrases.append(f"a {combination.name} for {points}")
    return ", and ".join(phrases).capitalize() + "."


def _group_combinations(combinations: Sequence[Combination]) -> list[_NamedGroup]:
    """Group the fifteens, then the pairs outside any run, the runs, the flush and nobs."""
    by_kind: dict[Kind, list[Combination]] = {kind: [] for kind in Kind}
    for combination in combinations:
        by_kind[combination.kind].append(combination)
    fifteens, pairs, runs = by_kind[Kind.FIFTEEN], by_kind[Kind.PAIR], by_kind[Kind.RUN]

    groups = []
    if fifteens:
        groups.append(("fifteens" if len(fifteens) > 1 else "fifteen", fifteens))
    ranks_in_runs = {card.rank for run in runs for card in run.cards}
    for same_pairs in _group_by_first_rank(pairs):
        if same_pairs[0].cards[0].rank not in ranks_in_runs:
            groups.append((PAIR_NAMES[total_points(same_pairs)], same_pairs))
    for same_runs in _group_by_first_rank(runs):
        groups.append(_group_runs_with_pairs(same_runs, pairs))
    for combination in by_kind[Kind.FLUSH] + by_kind[Kind.NOBS]:
        groups.append((combination.name, [combination]))
    return groups


def _group_by_first_rank(combinations: list[Combination]) -> list[list[Combination]]:
    groups: dict[int, list[Combination]] = {}
    for combination in combinations:
        groups.setdefault(combination.cards[0].rank, []).append(combination)
    return list(groups.values())


def _group_runs_with_pairs(runs: list[Combination], pairs: list[Combination]) -> _NamedGroup:
    """Join runs of the same ranks to the pairs that multiply them, as in a "double run"."""
    ranks = [card.rank for card in runs[0].cards]
    pairs_in_run = [pair for pair in pairs if pair.cards[0].rank in ranks]
    pair_counts = Counter(pair.cards[0].rank for pair in pairs_in_run).values()
    multiples = [_MULTIPLE_BY_PAIR_COUNT[count] for count in sorted(pair_counts)]
    # Players say "a double run" for three ranks, and "a double run of four" for four.
    length_is_unspoken = bool(multiples) and len(ranks) == MIN_RUN_LENGTH
    run_name = "run" if length_is_unspoken else runs[0].name
    return " ".join([*multiples, run_name]), runs + pairs_in_run
