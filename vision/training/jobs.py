"""Each network has a training job in every round. A job resumes from its checkpoint, if any."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from vision.image.affine import Array
from vision.networks import NETWORK_NAMES
from vision.training import face_nets, pretrained, shards
from vision.training.classifier_net import build_index_classifier, index_classifier_loss
from vision.training.face_crops import face_crop_batches
from vision.training.face_tiles import face_tile_batches
from vision.training.finder_net import build_finder, finder_loss
from vision.training.index_crops import MinedScene, crop_batches
from vision.training.index_tiles import tile_batches
from vision.training.randomness import Rng
from vision.training.recipe import Run
from vision.training.trainer import LossFunction, load_weights, train

_JOBS_AT_ONCE = 2  # Two networks train side by side, and share the cores.


@dataclass(frozen=True)
class Job:
    """This is what is particular to the training of one network."""

    build: Callable[[], nn.Module]
    loss: LossFunction
    batches: Callable[[Sequence[Any], Rng], Iterator[dict[str, Array]]]
    load_exported: Callable[[nn.Module, Path, Tensor], None]
    mined_by: str | None = None  # the finder whose false positives a classifier learns to reject


JOBS = {
    "index_finder": Job(build_finder, finder_loss, tile_batches, pretrained.load_finder),
    "index_classifier": Job(
        build_index_classifier,
        index_classifier_loss,
        crop_batches,
        pretrained.load_classifier,
        "index_finder",
    ),
    "face_finder": Job(
        face_nets.FaceFinder,
        face_nets.face_finder_loss,
        face_tile_batches,
        pretrained.load_face_finder,
    ),
    "face_classifier": Job(
        face_nets.build_face_classifier,
        face_nets.face_classifier_loss,
        face_crop_batches,
        pretrained.load_classifier,
        "face_finder",
    ),
}


def _load_scenes(run: Run, round_number: int, mined_by: str | None) -> list[Any]:
    """Return every scene so far. For a classifier, each comes with its hard negatives, if any."""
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
        job.load_exported(model, run.start_from / f"{network}.onnx", torch.tensor(inputs))
    this_round = run.rounds[round_number - 1]
    train(
        model,
        job.loss,
        make_batches,
        run.checkpoint(network, round_number),
        steps=this_round.steps[network],
        peak_learning_rate=this_round.peak_learning_rates[network],
        seed=[run.seed, round_number, NETWORK_NAMES.index(network)],
    )
