"""This module defines the two face networks and their losses.

The face finder is the index finder's YOLO network with another head, and the face reader is the
index reader's network on a larger crop. So each can start from its namesake's weights, which
already know paper, ink and the suits. `vision/faces/network_io.py` lists their outputs.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.faces import network_io
from vision.training.finder_net import FEATURE_CHANNELS, build_finder, run_body
from vision.training.reader_net import LABEL_SMOOTHING, build_classifier

_HIDDEN_UNITS = 160
_SMOOTH_L1_BETA = 0.02
# The weights of a frame's nine numbers in the loss: offset, size, stretch, edges and ends.
_FRAME_WEIGHTS = (2.0, 2.0, 1.5, 2.0, 2.0, 0.45, 0.45, 0.35, 0.35)
_SCORE_WEIGHT = 4.0


class FaceFinder(nn.Module):
    """This returns the maps that `vision/faces/finder.py` decodes."""

    def __init__(self) -> None:
        super().__init__()
        yolo: Any = build_finder()
        self.body = yolo.model[:-1]
        self.head = nn.Conv2d(FEATURE_CHANNELS, network_io.FINDER_MAPS, 1)

    def forward(self, images: Tensor) -> Tensor:
        maps: Tensor = self.head(run_body(self.body, images))
        return maps


def face_finder_loss(model: nn.Module, batch: dict[str, Tensor]) -> Tensor:
    """Return the terms of the loss on a batch from `face_finder_dataset.py`."""
    maps, scores = model(batch["img"]).float(), batch["scores"]
    score_term = functional.binary_cross_entropy_with_logits(maps[:, network_io.SCORE_MAP], scores)
    errors = functional.smooth_l1_loss(
        maps[:, network_io.FRAME_MAPS], batch["codes"], reduction="none", beta=_SMOOTH_L1_BETA
    )
    mean_errors = (errors * scores[:, None]).sum(dim=(0, 2, 3)) / (scores.sum() + 1)
    frame_term = mean_errors @ mean_errors.new_tensor(_FRAME_WEIGHTS)
    return torch.stack([score_term * _SCORE_WEIGHT, frame_term.float()])


def build_face_reader() -> nn.Module:
    """Return a face reader with random weights."""
    return build_classifier(network_io.CROP, _HIDDEN_UNITS, network_io.READER_OUTPUTS)


def face_reader_loss(model: nn.Module, batch: dict[str, Tensor]) -> Tensor:
    """Return the terms of the loss on a batch from `face_reader_dataset.py`."""
    outputs, target = model(batch["crops"]).float(), batch["target"]
    is_face = target[:, network_io.PRESENT]

    def class_loss(part: slice) -> Tensor:
        return functional.cross_entropy(
            outputs[:, part], target[:, part], reduction="none", label_smoothing=LABEL_SMOOTHING
        )

    def binary_loss(position: int) -> Tensor:
        return functional.binary_cross_entropy_with_logits(
            outputs[:, position], target[:, position], reduction="none"
        )

    corner_errors = functional.smooth_l1_loss(
        outputs[:, network_io.CORNER_OFFSETS],
        target[:, network_io.CORNER_OFFSETS],
        reduction="none",
        beta=_SMOOTH_L1_BETA,
    )
    terms = [
        class_loss(network_io.RANK) * is_face,
        class_loss(network_io.SUIT) * is_face,
        binary_loss(network_io.PRESENT),
        binary_loss(network_io.VISIBLE) * is_face * 1.5,
        binary_loss(network_io.LARGE_PRINT) * is_face * 0.3,
        corner_errors.sum(dim=1) * is_face * 1.5,
    ]
    return torch.stack(terms).mean(dim=1)
