"""The reader: a small CNN that names one upright index, and says how it really lies."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision import network_io

# Channels and stride of each convolution after the first.
_LAYERS = ((48, 2), (48, 1), (96, 2), (96, 1), (96, 2))
_HIDDEN = 224
_SMOOTHING = 0.003


def build_reader() -> nn.Module:
    channels = 24
    first = nn.Conv2d(3, channels, 5, 2, 2, bias=False)
    layers: list[nn.Module] = [first, nn.BatchNorm2d(channels), nn.ReLU(True)]
    for width, stride in _LAYERS:
        convolution = nn.Conv2d(channels, width, 3, stride, 1, bias=False)
        layers += [convolution, nn.BatchNorm2d(width), nn.ReLU(True)]
        channels = width
    cells = (network_io.CROP_WIDTH // 16) * (network_io.CROP_HEIGHT // 16)
    return nn.Sequential(
        *layers,
        nn.Flatten(),
        nn.Linear(channels * cells, _HIDDEN, bias=False),
        nn.BatchNorm1d(_HIDDEN),
        nn.ReLU(True),
        nn.Linear(_HIDDEN, network_io.READER_OUTPUTS),
    )


def reader_loss(model: nn.Module, batch: dict[str, Tensor]) -> Tensor:
    out, target = model(batch["crops"]).float(), batch["target"]

    def choice(part: slice) -> Tensor:
        return functional.cross_entropy(
            out[:, part], target[:, part], reduction="none", label_smoothing=_SMOOTHING
        )

    def yes_or_no(at: int) -> Tensor:
        return functional.binary_cross_entropy_with_logits(
            out[:, at], target[:, at], reduction="none"
        )

    def distance(part: slice) -> Tensor:
        errors = functional.smooth_l1_loss(
            out[:, part], target[:, part], reduction="none", beta=0.03
        )
        return errors.sum(1)

    named, judge, placed, spelt = batch["weights"].T
    parts = [
        choice(network_io.RANK_GLYPH) * spelt,
        choice(network_io.SUIT) * named,
        yes_or_no(network_io.PRESENT) * judge,
        yes_or_no(network_io.RANK_HIDDEN) * placed * 0.7,
        yes_or_no(network_io.SUIT_BESIDE_RANK) * placed * 0.2,
        yes_or_no(network_io.MIRRORED) * placed * 0.5,
        distance(network_io.FRAME_CORRECTION) * placed * 0.5,
        distance(network_io.CARD_CENTRE) * named * 0.15,
    ]
    return torch.stack(parts).mean(1)
