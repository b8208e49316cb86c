"""This module defines the finder and its loss.

The finder is a small Ultralytics YOLO pose model with one class, the index, and three keypoints.
It has one more head than the stock model, which says whether each cell is on a card's face.
"""

from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from ultralytics.nn.tasks import PoseModel
from ultralytics.utils.loss import v8PoseLoss

from vision.image.affine import KEYPOINTS
from vision.image.network_input import CELL_PIXELS

FEATURE_CHANNELS = 64  # Every head takes these.
_FACE_LOSS_WEIGHT = 1.5
_CELLS_PER_INDEX = 5  # The loss assigns this many cells to each true index.
_PREVIOUS_LAYER = -1
# This is Ultralytics' format, in which a layer is [inputs, repeats, module, arguments].
_ARCHITECTURE = {
    "nc": 1,
    "kpt_shape": [len(KEYPOINTS), 2],
    "reg_max": 1,
    "activation": "torch.nn.ReLU(inplace=True)",  # This is a good deal faster than SiLU on a CPU.
    "backbone": [
        [-1, 1, "Conv", [16, 3, 2]],
        [-1, 1, "Conv", [32, 3, 2]],
        [-1, 1, "Conv", [48, 3, 2]],
        [-1, 1, "Bottleneck", [48, True, 1, [3, 3], 0.67]],
        [-1, 1, "Conv", [64, 3, 2]],
        [-1, 2, "Bottleneck", [64, True, 1, [3, 3], 1.0]],
    ],
    "head": [
        [-1, 1, "nn.Upsample", [None, 2, "nearest"]],
        [[-1, 3], 1, "Concat", [1]],
        [-1, 1, "Conv", [48, 1, 1]],
        [-1, 1, "Conv", [FEATURE_CHANNELS, 3, 1]],
        [[-1], 1, "Pose", ["nc", "kpt_shape"]],
    ],
}


class _KeypointLoss(nn.Module):
    """This loss, unlike the stock OKS loss, still pulls on a keypoint that is far out."""

    def forward(self, predicted: Tensor, true: Tensor, _visible: Tensor, area: Tensor) -> Tensor:
        squared_errors = (predicted[..., :2] - true[..., :2]).square().sum(dim=-1) / area
        return torch.log1p(2 * (squared_errors + 1e-4).sqrt()).mean()


def _one_layer_head(outputs: int) -> nn.Module:
    return nn.ModuleList([nn.Sequential(nn.Conv2d(FEATURE_CHANNELS, outputs, 1))])


def build_finder() -> nn.Module:
    """Return a finder with random weights."""
    model: Any = PoseModel(dict(_ARCHITECTURE), verbose=False)
    head = model.model[-1]
    # With one class, the stock heads' six convolutions would cost as much as the backbone.
    head.cv2 = _one_layer_head(4)  # the box
    head.cv3 = _one_layer_head(1)  # the score
    head.cv4 = _one_layer_head(KEYPOINTS.size)
    head.bias_init()
    head.faces = nn.Conv2d(FEATURE_CHANNELS, 1, 1)
    # The stock loss reads the weights of its terms from here.
    model.args = SimpleNamespace(box=2.0, cls=1.0, dfl=1.0, pose=4.0, kobj=0.0)
    finder: nn.Module = model
    return finder


def finder_loss(model: nn.Module, batch: dict[str, Tensor]) -> Tensor:
    """Return the terms of the loss on a batch from `index_tiles.py`. Their sum is minimised."""
    criterion: Any = v8PoseLoss(model, tal_topk=_CELLS_PER_INDEX)
    criterion.keypoint_loss = _KeypointLoss()
    criterion.assigner.beta = 2.0  # The box only locates the index, so its fit should count less.

    outputs = model(batch["img"])
    (features,) = outputs.pop("feats")
    layers: Any = model.model
    face_logits = layers[-1].faces(features)[:, 0].float()
    # Bfloat16 is too coarse for the stock loss. That takes only a shape and a type from "feats", so
    # the face logits stand in for the features, which would be slow to convert.
    float32_outputs = {name: output.float() for name, output in outputs.items()}
    float32_outputs["feats"] = [face_logits[:, None]]
    with torch.autocast(face_logits.device.type, enabled=False):
        pose_terms = criterion(float32_outputs, batch)[0] / len(face_logits)
    face_term = functional.binary_cross_entropy_with_logits(face_logits, batch["faces"])
    return torch.cat([pose_terms, face_term[None] * _FACE_LOSS_WEIGHT])


def run_body(layers: Iterable[Any], images: Tensor) -> Tensor:
    """Return the features that the layers before the head make of some images."""
    features = images
    outputs: list[Tensor] = []
    for layer in layers:
        if layer.f == _PREVIOUS_LAYER:
            features = layer(features)
        else:
            features = layer([outputs[source] for source in layer.f])
        outputs.append(features)
    return features


class ExportedFinder(nn.Module):
    """This wraps a finder so that it returns the maps that `vision/indices/finder.py` decodes."""

    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.layers: Any = model.model

    def forward(self, images: Tensor) -> Tensor:
        *body, head = self.layers
        features = run_body(body, images)
        # Ultralytics measures keypoints in pairs of cells from a cell's corner. The maps give them
        # in pixels from its centre.
        keypoints = head.cv4[0](features) * (2 * CELL_PIXELS) - CELL_PIXELS // 2
        return torch.cat([head.cv3[0](features), keypoints, head.faces(features)], dim=1)
