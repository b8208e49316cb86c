"""How much to render and train, and where a run keeps its files."""

import os
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Round:
    """Render more scenes, then train both networks further on all the scenes so far."""

    shards: int
    scenes_per_shard: int
    finder_steps: int
    reader_steps: int
    peak_rate: float


FULL = (Round(16, 500, 2880, 2400, 0.005), Round(24, 500, 10080, 10080, 0.004))
TOY = (Round(1, 12, 3, 3, 0.005), Round(1, 6, 2, 2, 0.003))


class RunError(ValueError):
    """A folder that holds another run's files."""


@dataclass(frozen=True)
class Run:
    folder: Path
    rounds: tuple[Round, ...]
    seed: int

    @property
    def threads_per_job(self) -> int:
        """The finder and the reader train side by side."""
        return max(1, (os.cpu_count() or 2) // 2)

    def claim_folder(self) -> None:
        """Refuse to resume from scenes and checkpoints of another seed or size."""
        self.folder.mkdir(parents=True, exist_ok=True)
        label, own = self.folder / "run.txt", f"seed {self.seed}, {self.rounds[0]}\n"
        if label.exists() and label.read_text() != own:
            raise RunError(f"{self.folder} holds a run of another seed or size. Name a new folder.")
        label.write_text(own)

    def shards(self, number: int) -> list[Path]:
        count = self.rounds[number - 1].shards
        return [self.folder / "scenes" / f"{number}-{n:03}.pickle" for n in range(count)]

    def shards_up_to(self, number: int) -> list[Path]:
        return [shard for earlier in range(1, number + 1) for shard in self.shards(earlier)]

    def mined(self, shard: Path) -> Path:
        return self.folder / "mined" / shard.name

    def checkpoint(self, network: str, number: int) -> Path:
        return self.folder / f"{network}-{number}.pt"

    def export(self, number: int) -> Path:
        return self.folder / f"models-{number}"
