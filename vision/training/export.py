"""This module turns two checkpoints into a folder of models that `CardReader` can load."""

import hashlib
import io
import json
import warnings
from pathlib import Path

import onnx
import torch
from torch import nn

from vision.native.networks import shipped_folder
from vision.network_io import CROP_HEIGHT, CROP_WIDTH
from vision.networks import SETTINGS_FILE
from vision.training.finder_net import ExportedFinder, build_finder
from vision.training.reader_net import build_reader
from vision.training.trainer import load_weights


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
    onnx.checker.check_model(buffer.getvalue())
    return buffer.getvalue()


def export(finder_checkpoint: Path, reader_checkpoint: Path, folder: Path) -> None:
    """Write both models, and settings with their checksums and the shipped thresholds."""
    finder = ExportedFinder(load_weights(build_finder(), finder_checkpoint))
    reader = load_weights(build_reader(), reader_checkpoint)
    files = {
        "finder.onnx": _to_onnx(finder, (1, 3, 64, 64), {2: "rows", 3: "columns"}),
        "reader.onnx": _to_onnx(reader, (2, 3, CROP_HEIGHT, CROP_WIDTH), {0: "crops"}),
    }
    settings = json.loads((shipped_folder() / SETTINGS_FILE).read_bytes())
    settings["sha256"] = {name: hashlib.sha256(model).hexdigest() for name, model in files.items()}
    folder.mkdir(parents=True, exist_ok=True)
    for name, model in files.items():
        (folder / name).write_bytes(model)
    (folder / SETTINGS_FILE).write_text(json.dumps(settings, indent=2) + "\n")
