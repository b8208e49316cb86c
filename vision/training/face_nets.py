"""This module defines the two face networks and their losses.

The face finder is the index finder's YOLO network with another head, and the face classifier is the
index classifier's network on a larger crop. So each can start from its namesake's weights, which
already know paper, ink and the suits. `vision/faces/outputs.py` lists their outputs.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.faces import outputs
from vision.training.classifier_net import LABEL_SMOOTHING, build_classifier
from vision.training.finder_net import FEATURE_CHANNELS, build_finder, run_body

_HIDDEN_UNITS = 160
_SMOOTH_L1_BETA = 0.02
# The weights of a patch's nine numbers in the loss: offset, size, stretch, edges and ends.
_PATCH_WEIGHTS = (2.0, 2.0, 1.5, 2.0, 2.0, 0.45, 0.45, 0.35, 0.35)
_SCORE_WEIGHT = 4.0


class FaceFinder(nn.Module):
    """This returns the maps that `vision/faces/finder.py` decodes."""

    def __init__(self) -> None:
        super().__init__()
        yolo: Any = build_finder()
        self.body = yolo.model[:-1]
        self.head = nn.Conv2d(FEATURE_CHANNELS, outputs.FINDER_MAPS, 1)

    def forward(self, images: Tensor) -> Tensor:
        maps: Tensor = self.head(run_body(self.body, images))
        return maps


def face_finder_loss(model: nn.Module, batch: dict[str, Tensor]) -> Tensor:
    """Return the terms of the loss on a batch from `face_tiles.py`."""
    maps, scores = model(batch["img"]).float(), batch["scores"]
    score_term = functional.binary_cross_entropy_with_logits(maps[:, outputs.SCORE_MAP], scores)
    errors = functional.smooth_l1_loss(
        maps[:, outputs.PATCH_MAPS], batch["codes"], reduction="none", beta=_SMOOTH_L1_BETA
    )
    mean_errors = (errors * scores[:, None]).sum(dim=(0, 2, 3)) / (scores.sum() + 1)
    patch_term = mean_errors @ mean_errors.new_tensor(_PATCH_WEIGHTS)
    return torch.stack([score_term * _SCORE_WEIGHT, patch_term.float()])


def build_face_classifier() -> nn.Module:
    """Return a face classifier with random weights."""
    return build_classifier(outputs.CROP, _HIDDEN_UNITS, outputs.CLASSIFIER_OUTPUTS)


def face_classifier_loss(model: nn.Module, batch: dict[str, Tensor]) -> Tensor:
    """Return the terms of the loss on a batch from `face_crops.py`."""
    predicted, target = model(batch["crops"]).float(), batch["target"]
    is_face = target[:, outputs.PRESENT]

    def class_loss(part: slice) -> Tensor:
        return functional.cross_entropy(
            predicted[:, part], target[:, part], reduction="none", label_smoothing=LABEL_SMOOTHING
        )

    def binary_loss(position: int) -> Tensor:
        return functional.binary_cross_entropy_with_logits(
            predicted[:, position], target[:, position], reduction="none"
        )

    corner_errors = functional.smooth_l1_loss(
        predicted[:, outputs.CORNER_OFFSETS],
        target[:, outputs.CORNER_OFFSETS],
        reduction="none",
        beta=_SMOOTH_L1_BETA,
    )
    terms = [
        class_loss(outputs.RANK) * is_face,
        class_loss(outputs.SUIT) * is_face,
        binary_loss(outputs.PRESENT),
        binary_loss(outputs.VISIBLE) * is_face * 1.5,
        binary_loss(outputs.LARGE_PRINT) * is_face * 0.3,
        binary_loss(outputs.SIDEWAYS) * 0.5,
        corner_errors.sum(dim=1) * is_face * 1.5,
    ]
    return torch.stack(terms).mean(dim=1)
