"""This module defines the reader, a small CNN that classifies a crop of one index, and its loss.

`vision/network_io.py` lists its outputs.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision import network_io

# Each convolution's output channels, kernel size and stride.
_CONVOLUTIONS = ((24, 5, 2), (48, 3, 2), (48, 3, 1), (96, 3, 2), (96, 3, 1), (96, 3, 2))
_TOTAL_STRIDE = 16
_HIDDEN_UNITS = 224
LABEL_SMOOTHING = 0.003
_SMOOTH_L1_BETA = 0.03  # in index heights


def build_reader() -> nn.Module:
    """Return a reader with random weights."""
    return build_classifier(network_io.CROP, _HIDDEN_UNITS, network_io.READER_OUTPUTS)


def build_classifier(crop: network_io.CropLayout, hidden_units: int, outputs: int) -> nn.Module:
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
        nn.Linear(hidden_units, outputs),
    )


def reader_loss(model: nn.Module, batch: dict[str, Tensor]) -> Tensor:
    """Return the terms of the loss on a batch from `reader_dataset.py`. Their sum is minimised."""
    outputs, target = model(batch["crops"]).float(), batch["target"]

    def class_loss(part: slice) -> Tensor:
        return functional.cross_entropy(
            outputs[:, part], target[:, part], reduction="none", label_smoothing=LABEL_SMOOTHING
        )

    def binary_loss(position: int) -> Tensor:
        return functional.binary_cross_entropy_with_logits(
            outputs[:, position], target[:, position], reduction="none"
        )

    def regression_loss(part: slice) -> Tensor:
        errors = functional.smooth_l1_loss(
            outputs[:, part], target[:, part], reduction="none", beta=_SMOOTH_L1_BETA
        )
        return errors.sum(dim=1)

    # The first three terms name the card. The fractions make the others count for less.
    terms = [
        class_loss(network_io.RANK_GLYPH) * batch["glyph_weight"],
        class_loss(network_io.SUIT) * batch["suit_weight"],
        binary_loss(network_io.PRESENT) * batch["presence_weight"],
        binary_loss(network_io.RANK_HIDDEN) * batch["attribute_weight"] * 0.7,
        binary_loss(network_io.SUIT_BESIDE_RANK) * batch["attribute_weight"] * 0.2,
        binary_loss(network_io.MIRRORED) * batch["attribute_weight"] * 0.5,
        regression_loss(network_io.FRAME_CORRECTION) * batch["attribute_weight"] * 0.5,
        regression_loss(network_io.CARD_CENTRE) * batch["suit_weight"] * 0.15,
    ]
    return torch.stack(terms).mean(dim=1)
