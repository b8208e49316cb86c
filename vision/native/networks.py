"""This module loads a folder of trained models, and runs them with onnxruntime."""

import hashlib
import json
import os
from pathlib import Path

import numpy as np

from vision.affine import Array
from vision.errors import ModelError
from vision.networks import FACE_NETWORK_FILES, INDEX_NETWORK_FILES, SETTINGS_FILE, Models
from vision.thresholds import Thresholds

# This must be set before onnxruntime is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

onnxruntime.disable_telemetry_events()  # Some releases do not know the variable.

_DEFAULT_THREADS = 2
_HOW_TO_RESTORE = "Restore it, or install cribsnap again."


class _OnnxNetwork:
    """This runs one ONNX model. Several threads may call it at once."""

    def __init__(self, model: bytes, threads: int) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.enable_cpu_mem_arena = False  # It would keep the largest photo's memory for good.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])

    async def __call__(self, batch: Array) -> Array:
        return np.asarray(self._session.run(None, {"input": batch})[0])


def shipped_folder() -> Path:
    """Return the shipped models' folder: inside this package in a wheel, beside it in a clone."""
    package = Path(__file__).parent.parent
    if (package / "models").is_dir():
        return package / "models"
    return package.parent / "models"


def load_models(folder: Path, threads: int = _DEFAULT_THREADS) -> Models:
    """Load the networks and their thresholds, or raise a `ModelError` that names the bad file."""
    path = folder / SETTINGS_FILE
    try:
        settings = json.loads(path.read_bytes())
        values = {name: float(value) for name, value in settings["thresholds"].items()}
        thresholds = Thresholds(**values)
        face_files = [name for name in FACE_NETWORK_FILES if name in settings["sha256"]]
        checksums = {name: settings["sha256"][name] for name in (*INDEX_NETWORK_FILES, *face_files)}
        networks = []
        for name, checksum in checksums.items():
            path = folder / name
            model = path.read_bytes()
            if hashlib.sha256(model).hexdigest() != checksum:
                raise ValueError("wrong checksum")
            networks.append(_OnnxNetwork(model, threads))
    except OSError as error:
        message = f"The model file {path} is missing or unreadable. {_HOW_TO_RESTORE}"
        raise ModelError(message) from error
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise ModelError(f"The model file {path} is damaged. {_HOW_TO_RESTORE}") from error
    finder, reader, *face_networks = networks
    return Models(finder, reader, thresholds, *face_networks)
