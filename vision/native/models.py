"""This module loads a folder of trained models, and runs them with onnxruntime."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from vision.errors import ModelError
from vision.fusion.settings import FusionSettings
from vision.image.affine import Array
from vision.networks import NETWORK_FILES, SETTINGS_FILE, SETTINGS_VERSION, Networks

# This must be set before onnxruntime is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

onnxruntime.disable_telemetry_events()  # Some releases do not know the variable.

_DEFAULT_THREADS = 2
_HOW_TO_RESTORE = "Check the name of its folder, restore it, or install cribsnap again."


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


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """Turn a failure to use a file into a `ModelError` that names it."""
    try:
        yield
    except OSError as error:
        message = f"The model file {path} is missing or unreadable. {_HOW_TO_RESTORE}"
        raise ModelError(message) from error
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise ModelError(f"The model file {path} is damaged. {_HOW_TO_RESTORE}") from error


def _read_settings(folder: Path) -> Any:
    with _blaming(folder / SETTINGS_FILE):
        settings = json.loads((folder / SETTINGS_FILE).read_bytes())
        version = settings.get("version")
    if version != SETTINGS_VERSION:
        raise ModelError(
            f"The models in {folder} are for another version of cribsnap. Use the shipped "
            "models, or train new ones with `make models`."
        )
    return settings


def load_networks(folder: Path, threads: int = _DEFAULT_THREADS) -> Networks:
    """Load the networks, or raise a `ModelError` that names the bad file."""
    settings, networks = _read_settings(folder), []
    for name in NETWORK_FILES:
        with _blaming(folder / SETTINGS_FILE):
            checksum = settings["sha256"][name]
        with _blaming(folder / name):
            model = (folder / name).read_bytes()
            if hashlib.sha256(model).hexdigest() != checksum:
                raise ValueError("wrong checksum")
        networks.append(_OnnxNetwork(model, threads))
    return Networks(*networks)


def load_fusion(folder: Path) -> FusionSettings:
    """Load the weights and thresholds that were fitted to a folder's networks."""
    settings = _read_settings(folder)
    with _blaming(folder / SETTINGS_FILE):
        return FusionSettings.from_json(settings["fusion"])
