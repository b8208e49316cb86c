"""This module stores an ONNX model's weights in 8 bits, to shrink its file.

Only the storage changes. The graph casts each weight back and scales it, and onnxruntime does that
once, as it loads the model. So the networks still compute in 32 bits, on every host.
"""

import numpy as np
import onnx
from onnx import helper, numpy_helper

from vision.image.affine import Array

_MIN_QUANTISED_SIZE = 6000  # Smaller layers, such as the first and the last, are kept exact.
_INTEGERS, _SCALES = ".integers", ".scales"


def quantise(model: onnx.ModelProto) -> None:
    """Replace each large weight by integers, and a scale for each of its output channels."""
    graph = model.graph
    # A matrix product's weight has its outputs last, and every other weight has them first.
    outputs_last = {name for node in graph.node if node.op_type == "MatMul" for name in node.input}
    for stored in list(graph.initializer):
        weight, name = numpy_helper.to_array(stored), stored.name
        if weight.size < _MIN_QUANTISED_SIZE:
            continue
        input_axes = (0,) if name in outputs_last else tuple(range(1, weight.ndim))
        scales = (
            np.abs(weight).max(axis=input_axes, keepdims=True).clip(min=1e-12)
            / np.iinfo(np.int8).max
        )
        integers = (weight / scales).round().astype(np.int8)
        graph.initializer.remove(stored)
        graph.initializer.append(numpy_helper.from_array(integers, name + _INTEGERS))
        graph.initializer.append(numpy_helper.from_array(scales, name + _SCALES))
        as_floats = name + ".floats"
        graph.node.insert(0, helper.make_node("Mul", [as_floats, name + _SCALES], [name]))
        cast = helper.make_node("Cast", [name + _INTEGERS], [as_floats], to=onnx.TensorProto.FLOAT)
        graph.node.insert(0, cast)


def read_weights(model: onnx.ModelProto) -> dict[str, Array]:
    """Return a model's weights as floats, by name, whether or not they are quantised."""
    weights = {each.name: numpy_helper.to_array(each) for each in model.graph.initializer}
    for key in [key for key in weights if key.endswith(_INTEGERS)]:
        name = key.removesuffix(_INTEGERS)
        weights[name] = weights.pop(key) * weights.pop(name + _SCALES)
    return weights
