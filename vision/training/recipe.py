"""This module says how much to render and to train, and where a run keeps its files.

A run has rounds, numbered from 1. Each renders more scenes, trains both networks further on all
the scenes so far, and exports them.
"""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Round:
    """These are the amounts of work in one round. A shard is one file of rendered scenes."""

    shards: int
    scenes_per_shard: int
    finder_steps: int
    reader_steps: int
    peak_learning_rate: float


FROM_SCRATCH = (Round(16, 500, 2880, 2400, 0.005), Round(24, 500, 10080, 10080, 0.004))
FINE_TUNING = (
    Round(16, 500, 2880, 2400, 0.002),
    Round(8, 500, 4800, 4800, 0.0015),
    Round(4, 500, 3120, 3120, 0.0008),
)
TOY = (Round(1, 12, 3, 3, 0.005), Round(1, 6, 2, 2, 0.003))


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

    def claim_folder(self) -> None:
        """Make the folder, or raise `RunError` if its checkpoints are from other settings."""
        self.folder.mkdir(parents=True, exist_ok=True)
        settings_file = self.folder / "run.txt"
        settings = f"seed {self.seed}, {self.rounds[0]}\n"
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

    def hard_negatives(self, shard: Path) -> Path:
        """Return the file of the finder's false positives in a shard's scenes."""
        return self.folder / "mined" / shard.name

    def checkpoint(self, network: str, round_number: int) -> Path:
        """Return the checkpoint of the "finder" or the "reader" in a round."""
        return self.folder / f"{network}-{round_number}.pt"

    def exported_models(self, round_number: int) -> Path:
        """Return the folder of the models that a round exports."""
        return self.folder / f"models-{round_number}"

    def models_before(self, round_number: int) -> Path | None:
        """Return the folder of the models that a round starts from, if there are any."""
        return self.exported_models(round_number - 1) if round_number > 1 else self.start_from
