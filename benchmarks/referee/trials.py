"""This module runs seeded deals past the referee, on either stage, and judges each."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import count
from random import Random

from benchmarks.referee.deals import Habit, Players
from benchmarks.referee.keeper import Keeper
from benchmarks.referee.stage import BareStage, Stage, Viewer

_DEALS_AT_A_TABLE = 2


@dataclass(frozen=True)
class Trial:
    seed: int
    deal: int
    verdict: str
    remarks: list[str]  # These are the questions and the faults.
    answered: int


def trials(
    first_seed: int,
    habits: Collection[Habit],
    *,
    players: int = 2,
    layout: str = "rows",
    taps: bool = False,
    make_stage: Callable[[Random, Viewer], Stage] = BareStage,
) -> Iterator[Trial]:
    """Yield deals without end. Each seed is another table, which is left if a deal goes wrong."""
    for seed in count(first_seed):
        keeper = Keeper(players, muggins=seed % 2 == 1, taps=taps)
        table = Players(
            Random(seed), make_stage(Random(-seed - 1), keeper.see), keeper, habits, layout
        )
        for deal in range(1, _DEALS_AT_A_TABLE + 1):
            table.act_deal()
            keeper.finish_deal()
            verdict = keeper.verdict(table.truth)
            questions = [f"{d.seconds:.0f} s: {d.question.text}" for d in keeper.game.doubts]
            yield Trial(seed, deal, verdict, [*questions, *keeper.faults], keeper.answered)
            if verdict != "right":
                break
