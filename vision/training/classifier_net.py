"""This module defines the index classifier, a small CNN for a crop of one index, and its loss.

`vision/indices/outputs.py` lists its outputs.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.image.network_input import CropLayout
from vision.indices import outputs

# Each convolution's output channels, kernel size and stride.
_CONVOLUTIONS = ((24, 5, 2), (48, 3, 2), (48, 3, 1), (96, 3, 2), (96, 3, 1), (96, 3, 2), (96, 3, 1))
_TOTAL_STRIDE = 16
_HIDDEN_UNITS = 224
LABEL_SMOOTHING = 0.003
_SMOOTH_L1_BETA = 0.03  # in index heights


def build_index_classifier() -> nn.Module:
    """Return an index classifier with random weights."""
    return build_classifier(outputs.CROP, _HIDDEN_UNITS, outputs.CLASSIFIER_OUTPUTS)


def build_classifier(crop: CropLayout, hidden_units: int, output_count: int) -> nn.Module:
    """Return a network that takes crops of one size, with random weights."""
    layers: list[nn.Module] = []
    channels = 3
    for out_channels, kernel, stride in _CONVOLUTIONS:
        convolution = nn.Conv2d(channels, out_channels, kernel, stride, kernel // 2, bias=False)
        layers += [convolution, nn.BatchNorm2d(out_channels), nn.ReLU(inplace=True)]
        channels = out_channels
    cells = (crop.width // _TOTAL_STRIDE) * (crop.height // _TOTAL_STRIDE)
    return nn.Sequential(
        *layers,
        nn.Flatten(),
        nn.Linear(channels * cells, hidden_units, bias=False),
        nn.BatchNorm1d(hidden_units),
        nn.ReLU(inplace=True),
        nn.Linear(hidden_units, output_count),
    )


def index_classifier_loss(model: nn.Module, batch: dict[str, Tensor]) -> Tensor:
    """Return the terms of the loss on a batch from `index_crops.py`. Their sum is minimised."""
    predicted, target = model(batch["crops"]).float(), batch["target"]

    def class_loss(part: slice) -> Tensor:
        return functional.cross_entropy(
            predicted[:, part], target[:, part], reduction="none", label_smoothing=LABEL_SMOOTHING
        )

    def binary_loss(position: int) -> Tensor:
        return functional.binary_cross_entropy_with_logits(
            predicted[:, position], target[:, position], reduction="none"
        )

    def regression_loss(part: slice) -> Tensor:
        errors = functional.smooth_l1_loss(
            predicted[:, part], target[:, part], reduction="none", beta=_SMOOTH_L1_BETA
        )
        return errors.sum(dim=1)

    # The first three terms name the card. The fractions make the others count for less.
    terms = [
        class_loss(outputs.GLYPH) * batch["glyph_weight"],
        class_loss(outputs.SUIT) * batch["suit_weight"],
        binary_loss(outputs.PRESENT) * batch["presence_weight"],
        binary_loss(outputs.RANK_HIDDEN) * batch["attribute_weight"] * 0.7,
        binary_loss(outputs.SUIT_HIDDEN) * batch["attribute_weight"] * 0.4,
        binary_loss(outputs.SLIVER) * batch["suit_weight"] * 0.7,
        class_loss(outputs.TURNS) * 0.5,
        binary_loss(outputs.SUIT_BESIDE_RANK) * batch["attribute_weight"] * 0.2,
        binary_loss(outputs.MIRRORED) * batch["attribute_weight"] * 0.5,
        regression_loss(outputs.PATCH_CORRECTION) * batch["attribute_weight"] * 0.5,
        regression_loss(outputs.CARD_CENTRE) * batch["suit_weight"] * 0.2,
        regression_loss(slice(outputs.LOG_CARD_HEIGHT, None)) * batch["suit_weight"] * 0.6,
    ]
    return torch.stack(terms).mean(dim=1)
