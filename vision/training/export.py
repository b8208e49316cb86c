"""This module turns a round's checkpoints into a folder of networks."""

import hashlib
import io
import json
import warnings

import onnx
import torch
from torch import nn

from vision.faces.outputs import CROP as FACE_CROP
from vision.indices.outputs import CROP
from vision.networks import NETWORK_NAMES, SETTINGS_FILE, SETTINGS_VERSION
from vision.training.finder_net import ExportedFinder
from vision.training.jobs import JOBS
from vision.training.quantisation import quantise
from vision.training.recipe import Run
from vision.training.trainer import load_weights

# Each network is traced on an input of this shape. These axes may then have any length.
_IMAGE_INPUT = (1, 3, 64, 64), {2: "rows", 3: "columns"}
_INPUTS = {
    "index_finder": _IMAGE_INPUT,
    "index_classifier": ((2, 3, CROP.height, CROP.width), {0: "crops"}),
    "face_finder": _IMAGE_INPUT,
    "face_classifier": ((2, 3, FACE_CROP.height, FACE_CROP.width), {0: "crops"}),
}


def _to_onnx(model: nn.Module, shape: tuple[int, ...], free_axes: dict[int, str]) -> bytes:
    """Return a model as an ONNX file. Its input has this shape, except along `free_axes`."""
    buffer = io.BytesIO()
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        # The tracing exporter writes plain operators, and no paths or stack traces.
        torch.onnx.export(
            model.eval(),
            (torch.zeros(shape),),
            buffer,  # type: ignore[arg-type]
            input_names=["input"],
            output_names=["output"],
            dynamic_axes={"input": free_axes},
            opset_version=17,
            dynamo=False,
        )
    exported = onnx.load_from_string(buffer.getvalue())
    quantise(exported)
    onnx.checker.check_model(exported)
    return bytes(exported.SerializeToString())


def _export_network(run: Run, network: str, round_number: int) -> bytes:
    """Return a network's ONNX file. One that the run does not train is copied as it was."""
    if network not in run.networks and run.start_from:
        return (run.start_from / f"{network}.onnx").read_bytes()
    model = load_weights(JOBS[network].build(), run.checkpoint(network, round_number))
    if network == "index_finder":
        model = ExportedFinder(model)
    return _to_onnx(model, *_INPUTS[network])


def export(run: Run, round_number: int) -> None:
    """Write the models, and settings with their checksums alone."""
    folder = run.exported_models(round_number)
    files = {f"{name}.onnx": _export_network(run, name, round_number) for name in NETWORK_NAMES}
    checksums = {name: hashlib.sha256(model).hexdigest() for name, model in files.items()}
    settings = {"version": SETTINGS_VERSION, "sha256": checksums}
    folder.mkdir(parents=True, exist_ok=True)
    for name, model in files.items():
        (folder / name).write_bytes(model)
    (folder / SETTINGS_FILE).write_text(json.dumps(settings, indent=2) + "\n")
