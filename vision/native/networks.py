"""Loading the trained models and the settings that go with them."""

import hashlib
import json
import os
from pathlib import Path

import numpy as np

from vision.affine import Array
from vision.errors import ModelError
from vision.networks import NETWORK_FILES, SETTINGS_FILE, Models
from vision.thresholds import Thresholds

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

onnxruntime.disable_telemetry_events()  # for releases that do not know the variable

_THREADS = 2


class _Network:
    """One ONNX model. Calls from several threads are safe."""

    def __init__(self, model: bytes, threads: int) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.enable_cpu_mem_arena = False  # it would keep the largest photo's memory for good
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])

    async def __call__(self, batch: Array) -> Array:
        return np.asarray(self._session.run(None, {"input": batch})[0])


def shipped_folder() -> Path:
    """Inside the package when installed from a wheel, and beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / "models" if (package / "models").is_dir() else package.parent / "models"


def load_models(folder: Path, threads: int = _THREADS) -> Models:
    way_on = "Restore it, or install cribsnap again."
    path = folder / SETTINGS_FILE
    try:
        settings = json.loads(path.read_bytes())
        thresholds = Thresholds(**{name: float(v) for name, v in settings["thresholds"].items()})
        checksums = [(name, settings["sha256"][name]) for name in NETWORK_FILES]
        networks = []
        for name, checksum in checksums:
            path = folder / name
            model = path.read_bytes()
            if hashlib.sha256(model).hexdigest() != checksum:
                raise ValueError("wrong checksum")
            networks.append(_Network(model, threads))
    except OSError as error:
        raise ModelError(f"The model file {path} is missing or unreadable. {way_on}") from error
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise ModelError(f"The model file {path} is damaged. {way_on}") from error
    return Models(networks[0], networks[1], thresholds)
