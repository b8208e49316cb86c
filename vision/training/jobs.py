"""Each network has a training job in every round. A job resumes from its checkpoint, if any."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from vision.affine import Array
from vision.training import face_nets, pretrained, shards
from vision.training.face_finder_dataset import face_tile_batches
from vision.training.face_reader_dataset import face_crop_batches
from vision.training.finder_dataset import tile_batches
from vision.training.finder_net import build_finder, finder_loss
from vision.training.randomness import Rng
from vision.training.reader_dataset import MinedScene, crop_batches
from vision.training.reader_net import build_reader, reader_loss
from vision.training.recipe import NETWORKS, Run
from vision.training.trainer import LossFunction, load_weights, train

_JOBS_AT_ONCE = 2  # Two networks train side by side, and share the cores.


@dataclass(frozen=True)
class Job:
    """This is what is particular to the training of one network."""

    build: Callable[[], nn.Module]
    loss: LossFunction
    batches: Callable[[Sequence[Any], Rng], Iterator[dict[str, Array]]]
    load_exported: Callable[[nn.Module, Path, Tensor], None]
    mined_by: str | None = None  # the finder whose false positives a reader learns to reject


JOBS = {
    "finder": Job(build_finder, finder_loss, tile_batches, pretrained.load_finder),
    "reader": Job(build_reader, reader_loss, crop_batches, pretrained.load_reader, "finder"),
    "face_finder": Job(
        face_nets.FaceFinder,
        face_nets.face_finder_loss,
        face_tile_batches,
        pretrained.load_face_finder,
    ),
    "face_reader": Job(
        face_nets.build_face_reader,
        face_nets.face_reader_loss,
        face_crop_batches,
        pretrained.load_reader,
        "face_finder",
    ),
}


def _load_scenes(run: Run, round_number: int, mined_by: str | None) -> list[Any]:
    """Return every scene so far. For a reader, each comes with its hard negatives, if any."""
    if not mined_by:
        return [scene for shard in run.shards_up_to(round_number) for scene in shards.load(shard)]
    mined_scenes: list[MinedScene] = []
    for shard in run.shards_up_to(round_number):
        scenes, mined = shards.load(shard), run.hard_negatives(mined_by, shard)
        hard_negatives = (
            shards.load(mined) if mined.exists() else [np.zeros((0, 2, 3))] * len(scenes)
        )
        mined_scenes += zip(scenes, hard_negatives, strict=True)
    return mined_scenes


def _load_starting_point(model: nn.Module, network: str, folder: Path, sample: Tensor) -> None:
    """Load a network from a folder of models. A missing face network starts from its namesake."""
    path = folder / f"{network}.onnx"
    if path.exists():
        JOBS[network].load_exported(model, path, sample)
    else:
        pretrained.load_convolutions(model, folder / path.name.removeprefix("face_"), sample)


def train_network(run: Run, network: str, round_number: int) -> None:
    """Train one network for one round."""
    torch.set_num_threads(max(1, run.cores // _JOBS_AT_ONCE))
    torch.set_flush_denormal(True)  # Denormal numbers slow a CPU down many times over.
    torch.manual_seed(run.seed)
    job = JOBS[network]
    make_batches = partial(job.batches, _load_scenes(run, round_number, job.mined_by))
    model = job.build()
    if round_number > 1:
        load_weights(model, run.checkpoint(network, round_number - 1))
    elif run.start_from:
        inputs, *_ = next(make_batches(np.random.default_rng(run.seed))).values()
        _load_starting_point(model, network, run.start_from, torch.tensor(inputs))
    this_round = run.rounds[round_number - 1]
    train(
        model,
        job.loss,
        make_batches,
        run.checkpoint(network, round_number),
        steps=this_round.steps[network],
        peak_learning_rate=this_round.peak_learning_rates[network],
        seed=[run.seed, round_number, NETWORKS.index(network)],
    )
