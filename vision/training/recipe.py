"""This module says how much to render and to train, and where a run keeps its files.

A run has rounds, numbered from 1. Each renders more scenes, trains the networks further on all
the scenes so far, and exports them. Then fusion is fitted to the last round's networks.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from vision.networks import NETWORK_NAMES


@dataclass(frozen=True)
class Round:
    """These are the amounts of work in one round. A shard is one file of rendered scenes."""

    shards: int
    scenes_per_shard: int
    steps: dict[str, int]  # by network
    peak_learning_rates: dict[str, float]


def _by_network(*values: Any) -> dict[str, Any]:
    return dict(zip(NETWORK_NAMES, values, strict=True))


FROM_SCRATCH = (
    Round(12, 500, _by_network(1920, 1920, 1200, 1920), _by_network(0.005, 0.005, 0.005, 0.005)),
    Round(16, 500, _by_network(6000, 7200, 2400, 7200), _by_network(0.004, 0.004, 0.004, 0.004)),
)
FINE_TUNING = (
    Round(52, 500, _by_network(10080, 13440, 4800, 19200), _by_network(0.002, 0.002, 0.002, 0.002)),
)
_TOY_RATES = _by_network(0.005, 0.005, 0.005, 0.005)
TOY = (
    Round(1, 12, _by_network(3, 3, 3, 3), _TOY_RATES),
    Round(1, 6, _by_network(2, 2, 2, 2), _TOY_RATES),
)


@dataclass(frozen=True)
class Fitting:
    """This is how many held-out scenes fusion is fitted to."""

    shards: int
    scenes_per_shard: int


FITTING, TOY_FITTING = Fitting(20, 200), Fitting(2, 12)


class RunError(ValueError):
    """The run's folder holds another run's files."""


@dataclass(frozen=True)
class Run:
    """This is one training run: its inputs, its settings and the paths of its files."""

    folder: Path
    art: Path
    fonts: Path | None
    rounds: tuple[Round, ...]
    seed: int
    start_from: Path | None  # a folder of exported models, or None to start from random weights
    cores: int
    fitting: Fitting
    networks: tuple[str, ...] = NETWORK_NAMES  # The others stay as they are in `start_from`.

    def claim_folder(self) -> None:
        """Make the folder, or raise `RunError` if its checkpoints are from other settings."""
        self.folder.mkdir(parents=True, exist_ok=True)
        settings_file = self.folder / "run.txt"
        settings = f"seed {self.seed}, {self.rounds}\n"
        if self.start_from:
            settings += f"starting from {self.start_from.resolve()}\n"
        if settings_file.exists() and settings_file.read_text(encoding="utf-8") != settings:
            raise RunError(
                f"{self.folder} holds a run with another seed, size or starting point. "
                "Name a new folder."
            )
        settings_file.write_text(settings, encoding="utf-8")

    def shards(self, round_number: int) -> list[Path]:
        """Return the shards that a round renders."""
        count = self.rounds[round_number - 1].shards
        return [self.folder / "scenes" / f"{round_number}-{i:03}.pickle" for i in range(count)]

    def shards_up_to(self, round_number: int) -> list[Path]:
        """Return the shards of a round and of all the rounds before it."""
        return [shard for number in range(1, round_number + 1) for shard in self.shards(number)]

    def hard_negatives(self, finder: str, shard: Path) -> Path:
        """Return the file of one finder's false positives in a shard's scenes."""
        return self.folder / f"mined-{finder}" / shard.name

    def checkpoint(self, network: str, round_number: int) -> Path:
        """Return the checkpoint of one of the `NETWORK_NAMES` in a round."""
        return self.folder / f"{network}-{round_number}.pt"

    def exported_models(self, round_number: int) -> Path:
        """Return the folder of the models that a round exports."""
        return self.folder / f"models-{round_number}"

    def fitting_shards(self) -> list[Path]:
        """Return the shards of held-out scenes."""
        return [self.folder / "held-out" / f"{i:03}.pickle" for i in range(self.fitting.shards)]

    def cases(self, shard: Path) -> Path:
        """Return the file of what the finished networks see in a held-out shard."""
        return self.folder / "cases" / shard.name

    @property
    def finished_models(self) -> Path:
        """This folder holds the last round's networks, with fusion fitted to them."""
        return self.folder / "models"

    def models_before(self, round_number: int) -> Path | None:
        """Return the folder of the models that a round starts from, if there are any."""
        return self.exported_models(round_number - 1) if round_number > 1 else self.start_from
