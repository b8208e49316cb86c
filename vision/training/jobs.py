"""The jobs of a run that need torch. Each is skipped, or resumed, where its output exists."""

from functools import partial

import numpy as np
import torch
from torch import nn

from vision.training import shards
from vision.training.finder_dataset import tile_batches
from vision.training.finder_net import build_finder, finder_loss
from vision.training.reader_dataset import Lesson, crop_batches
from vision.training.reader_net import build_reader, reader_loss
from vision.training.recipe import Run
from vision.training.trainer import load_weights, train


def _starting_point(run: Run, name: str, number: int) -> nn.Module:
    torch.set_num_threads(run.threads_per_job)
    torch.set_flush_denormal(True)
    torch.manual_seed(run.seed)
    model = build_finder() if name == "finder" else build_reader()
    return load_weights(model, run.checkpoint(name, number - 1)) if number > 1 else model


def train_finder(run: Run, number: int) -> None:
    scenes = [scene for shard in run.shards_up_to(number) for scene in shards.load(shard)]
    train(
        _starting_point(run, "finder", number),
        finder_loss,
        partial(tile_batches, scenes),
        run.checkpoint("finder", number),
        steps=run.rounds[number - 1].finder_steps,
        peak_rate=run.rounds[number - 1].peak_rate,
        seed=[run.seed, number, 0],
    )


def train_reader(run: Run, number: int) -> None:
    lessons: list[Lesson] = []
    for shard in run.shards_up_to(number):
        scenes, mined = shards.load(shard), run.mined(shard)
        proposals = shards.load(mined) if mined.exists() else [np.zeros((0, 2, 3))] * len(scenes)
        lessons += zip(scenes, proposals, strict=True)
    train(
        _starting_point(run, "reader", number),
        reader_loss,
        partial(crop_batches, lessons),
        run.checkpoint("reader", number),
        steps=run.rounds[number - 1].reader_steps,
        peak_rate=run.rounds[number - 1].peak_rate,
        seed=[run.seed, number, 1],
    )
