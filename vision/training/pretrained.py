"""This module loads exported ONNX models back into torch, so that they can be trained further.

Exporting loses two things, which are rebuilt here. It folds each batch normalisation into the
convolution before it, and it leaves out the finder's box head, which only training needs.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import onnx
import torch
from torch import Tensor, nn

from vision.training.quantisation import read_weights

# Batch normalisation makes a filter's scale irrelevant to the output, but a learning rate is
# relative to it. So filters are given this root mean square, whatever folding made of them.
_FILTER_RMS = 0.12
_TYPICAL_HALF_BOX_CELLS = 1.1


def _read_layers(path: Path) -> dict[str, list[Tensor]]:
    """Return the stored weights of each layer in an ONNX file, by name, in order of execution."""
    model = onnx.load(path)
    stored = {name: torch.tensor(weight) for name, weight in read_weights(model).items()}
    layers = {
        node.name: [stored[name] for name in node.input if name in stored]
        for node in model.graph.node
    }
    return {name: weights for name, weights in layers.items() if weights}


def _load_folded_convolutions(
    model: nn.Module, layers: Iterable[list[Tensor]], sample: Tensor
) -> None:
    """Fill the model's convolutions that have a batch normalisation, from the first `layers`.

    Each normalisation is set so that it changes nothing on inputs like `sample`. The model then
    gives the exported model's outputs in training mode too.
    """
    modules = list(model.modules())
    convolutions = [each for each in modules if isinstance(each, nn.Conv2d) and each.bias is None]
    norms = [each for each in modules if isinstance(each, nn.BatchNorm2d)]
    scales_and_biases = {}
    for convolution, norm, (weight, bias) in zip(convolutions, norms, layers, strict=False):
        scale = weight.square().mean(dim=(1, 2, 3)).sqrt().clamp(min=1e-8) / _FILTER_RMS
        convolution.weight.copy_(weight / scale[:, None, None, None])
        scales_and_biases[norm] = scale, bias

    def calibrate(norm: Any, inputs: tuple[Tensor]) -> None:
        scale, bias = scales_and_biases[norm]
        variance, mean = torch.var_mean(inputs[0], dim=(0, 2, 3))
        norm.running_mean.copy_(mean)
        norm.running_var.copy_(variance)
        norm.weight.copy_(scale * (variance + norm.eps).sqrt())
        norm.bias.copy_(bias + scale * mean)

    hooks = [norm.register_forward_pre_hook(calibrate) for norm in norms]
    model.eval()(sample)
    for hook in hooks:
        hook.remove()


def _copy_weights(targets: Iterable[Tensor], sources: Iterable[Tensor]) -> None:
    for target, source in zip(targets, sources, strict=True):
        target.copy_(source)


def _derive_box_head(box_head: Any, keypoint_head: Any) -> None:
    """Make the box head predict a box of typical size, centred between two keypoints.

    The loss scores a detection by its box, so a random box head would undo the finder's training.
    """
    weight, bias = keypoint_head.weight, keypoint_head.bias
    # A keypoint output of `v` lies `2 * v - 0.5` cells from the cell's centre.
    centre_weight = weight[0:2] + weight[2:4]
    centre_bias = bias[0:2] + bias[2:4] - 0.5
    # The box's outputs are the distances to its left, top, right and bottom sides.
    box_head.weight.copy_(torch.cat([-centre_weight, centre_weight]))
    box_head.bias.copy_(torch.cat([-centre_bias, centre_bias]) + _TYPICAL_HALF_BOX_CELLS)


@torch.no_grad()
def load_finder(model: Any, path: Path, sample: Tensor) -> None:
    """Fill a new finder with the weights in an ONNX file. `sample` is a batch of its inputs."""
    *body, keypoints, score, face = _read_layers(path).values()
    head = model.model[-1]
    _copy_weights(head.cv4.parameters(), keypoints)
    _copy_weights(head.cv3.parameters(), score)
    _copy_weights(head.faces.parameters(), face)
    _derive_box_head(head.cv2[0][0], head.cv4[0][0])
    _load_folded_convolutions(model, body, sample)


@torch.no_grad()
def load_face_finder(model: Any, path: Path, sample: Tensor) -> None:
    """Fill a new face finder with the weights in an ONNX file."""
    *body, head = _read_layers(path).values()
    _copy_weights(model.head.parameters(), head)
    _load_folded_convolutions(model, body, sample)


@torch.no_grad()
def load_classifier(model: Any, path: Path, sample: Tensor) -> None:
    """Fill a new classifier with the weights in an ONNX file. `sample` is a batch of its inputs."""
    *body, (hidden_weight,), norm_weights, output_weights = _read_layers(path).values()
    *_, hidden, norm, _, output = model
    hidden.weight.copy_(hidden_weight.T)
    _copy_weights([norm.weight, norm.bias, norm.running_mean, norm.running_var], norm_weights)
    _copy_weights(output.parameters(), output_weights)
    _load_folded_convolutions(model, body, sample)
