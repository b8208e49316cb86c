"""These are the two training jobs of a round. Each resumes from its checkpoint, if it has one."""

from functools import partial

import numpy as np
import torch

from vision.training import pretrained, shards
from vision.training.finder_dataset import tile_batches
from vision.training.finder_net import build_finder, finder_loss
from vision.training.reader_dataset import MinedScene, crop_batches
from vision.training.reader_net import build_reader, reader_loss
from vision.training.recipe import Run
from vision.training.trainer import load_weights, train

_JOBS_AT_ONCE = 2  # The finder and the reader train side by side, and share the cores.


def _set_up_torch(run: Run) -> None:
    torch.set_num_threads(max(1, run.cores // _JOBS_AT_ONCE))
    torch.set_flush_denormal(True)  # Denormal numbers slow a CPU down many times over.
    torch.manual_seed(run.seed)


def _load_mined_scenes(run: Run, round_number: int) -> list[MinedScene]:
    """Return every scene so far with its hard negatives, of which an unmined scene has none."""
    mined_scenes: list[MinedScene] = []
    for shard in run.shards_up_to(round_number):
        scenes = shards.load(shard)
        if run.hard_negatives(shard).exists():
            hard_negatives = shards.load(run.hard_negatives(shard))
        else:
            hard_negatives = [np.zeros((0, 2, 3))] * len(scenes)
        mined_scenes += zip(scenes, hard_negatives, strict=True)
    return mined_scenes


def train_finder(run: Run, round_number: int) -> None:
    """Train the finder for one round."""
    _set_up_torch(run)
    scenes = [scene for shard in run.shards_up_to(round_number) for scene in shards.load(shard)]
    make_batches = partial(tile_batches, scenes)
    model = build_finder()
    if round_number > 1:
        load_weights(model, run.checkpoint("finder", round_number - 1))
    elif run.start_from:
        sample = next(make_batches(np.random.default_rng(run.seed)))["img"]
        pretrained.load_finder(model, run.start_from / "finder.onnx", torch.tensor(sample))
    this_round = run.rounds[round_number - 1]
    train(
        model,
        finder_loss,
        make_batches,
        run.checkpoint("finder", round_number),
        steps=this_round.finder_steps,
        peak_learning_rate=this_round.peak_learning_rate,
        seed=[run.seed, round_number, 0],
    )


def train_reader(run: Run, round_number: int) -> None:
    """Train the reader for one round."""
    _set_up_torch(run)
    make_batches = partial(crop_batches, _load_mined_scenes(run, round_number))
    model = build_reader()
    if round_number > 1:
        load_weights(model, run.checkpoint("reader", round_number - 1))
    elif run.start_from:
        sample = next(make_batches(np.random.default_rng(run.seed)))["crops"]
        pretrained.load_reader(model, run.start_from / "reader.onnx", torch.tensor(sample))
    this_round = run.rounds[round_number - 1]
    train(
        model,
        reader_loss,
        make_batches,
        run.checkpoint("reader", round_number),
        steps=this_round.reader_steps,
        peak_learning_rate=this_round.peak_learning_rate,
        seed=[run.seed, round_number, 1],
    )
