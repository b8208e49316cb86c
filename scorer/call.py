"""The count as players say it: "Fifteen two, fifteen four, and a pair is six."."""

from collections import Counter
from collections.abc import Sequence

from scorer.combinations import PAIR_NAMES, PAIR_POINTS, Combination, Kind, in_words, points_of

_MULTIPLE_RUNS = {2: "a double run", 3: "a triple run", 4: "a double double run"}


def _phrases(combinations: Sequence[Combination]) -> list[tuple[str, int]]:
    """What is said before each running total, and the points that it adds."""
    of_kind = {kind: [c for c in combinations if c.kind == kind] for kind in Kind}
    pairs, runs = of_kind[Kind.PAIR], of_kind[Kind.RUN]
    phrases = [("fifteen", fifteen.points) for fifteen in of_kind[Kind.FIFTEEN]]
    if len(runs) > 1:  # with five cards, every pair then lies inside the runs
        length = " of four" if len(runs[0].cards) == 4 else ""
        phrases.append((f"{_MULTIPLE_RUNS[len(runs)]}{length} is", points_of(pairs + runs)))
    else:
        for count in Counter(pair.cards[0].rank for pair in pairs).values():
            phrases.append((f"a {PAIR_NAMES[count * PAIR_POINTS]} is", count * PAIR_POINTS))
        phrases += [(f"a {run.name} is", run.points) for run in runs]
    phrases += [("a flush is", flush.points) for flush in of_kind[Kind.FLUSH]]
    return phrases + [("one for his nobs is", nobs.points) for nobs in of_kind[Kind.NOBS]]


def call(combinations: Sequence[Combination]) -> str:
    if not combinations:
        return "Nineteen: nothing to count."
    if [combination.kind for combination in combinations] == [Kind.NOBS]:
        return "One for his nobs."
    said, total = [], 0
    for phrase, points in _phrases(combinations):
        total += points
        said.append(f"{phrase} {in_words(total)}")
    if len(said) > 1 and combinations[-1].kind != Kind.FIFTEEN:
        said[-1] = f"and {said[-1]}"
    return ", ".join(said).capitalize() + "."
