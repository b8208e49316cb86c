"""The finder: a small Ultralytics pose model with one class, the corner index."""

from types import SimpleNamespace
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from ultralytics.nn.tasks import PoseModel
from ultralytics.utils.loss import v8PoseLoss

from vision.affine import KEYPOINTS

_FACES_WEIGHT = 1.5
_DESIGN = {
    "nc": 1,
    "kpt_shape": [len(KEYPOINTS), 2],
    "reg_max": 1,
    "activation": "torch.nn.ReLU(inplace=True)",  # a good deal faster than SiLU on a CPU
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
        [-1, 1, "Conv", [64, 3, 1]],
        [[-1], 1, "Pose", ["nc", "kpt_shape"]],
    ],
}


class _KeypointDistance(nn.Module):
    """Unlike the stock OKS loss, this still pulls on a keypoint that is far out."""

    def forward(self, found: Tensor, true: Tensor, _visible: Tensor, area: Tensor) -> Tensor:
        squared = (found[..., :2] - true[..., :2]).square().sum(-1) / area
        return torch.log1p(2 * (squared + 1e-4).sqrt()).mean()


def build_finder() -> nn.Module:
    model: Any = PoseModel(dict(_DESIGN), verbose=False)
    head = model.model[-1]
    # With one class, the stock head's six convolutions would cost as much as the backbone.
    for name, outputs in (("cv2", 4), ("cv3", 1), ("cv4", KEYPOINTS.size)):
        setattr(head, name, nn.ModuleList([nn.Sequential(nn.Conv2d(64, outputs, 1))]))
    head.bias_init()
    head.faces = nn.Conv2d(64, 1, 1)
    model.args = SimpleNamespace(box=2.0, cls=1.0, dfl=1.0, pose=4.0, kobj=0.0)
    finder: nn.Module = model
    return finder


def finder_loss(model: nn.Module, batch: dict[str, Tensor]) -> Tensor:
    criterion: Any = v8PoseLoss(model, tal_topk=5)
    criterion.keypoint_loss = _KeypointDistance()
    criterion.assigner.beta = 2.0  # the box only locates the index, so its fit should count less
    found = model(batch["img"])
    (features,) = found.pop("feats")
    layers: Any = model.model
    faces = layers[-1].faces(features)[:, 0].float()
    # The stock loss wants only the features' shape and type, and bfloat16 is too coarse for it.
    precise = {key: part.float() for key, part in found.items()} | {"feats": [faces[:, None]]}
    with torch.autocast(faces.device.type, enabled=False):
        parts = criterion(precise, batch)[0] / len(faces)
    on_faces = functional.binary_cross_entropy_with_logits(faces, batch["faces"])
    return torch.cat([parts, on_faces[None] * _FACES_WEIGHT])


class FinderMaps(nn.Module):
    """The finder as exported.

    Per cell: a logit of an index, its keypoints as pixels from the middle, and a logit of a face.
    """

    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.layers: Any = model.model

    def forward(self, picture: Tensor) -> Tensor:
        *body, head = self.layers
        outputs = [picture]
        for layer in body:
            sources = layer.f if isinstance(layer.f, list) else None
            taken = [outputs[n + (n >= 0)] for n in sources] if sources else outputs[-1]
            outputs.append(layer(taken))
        # Ultralytics measures keypoints in half cells from the cell's corner.
        keypoints = head.cv4[0](outputs[-1]) * 16 - 4
        return torch.cat([head.cv3[0](outputs[-1]), keypoints, head.faces(outputs[-1])], 1)
