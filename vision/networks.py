"""The two networks and their thresholds, wherever they run.

A browser's networks can only be awaited, so all that is above them is a coroutine.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from vision.affine import Array
from vision.thresholds import Thresholds

SETTINGS_FILE = "settings.json"
NETWORK_FILES = ("finder.onnx", "reader.onnx")

Network = Callable[[Array], Awaitable[Array]]


@dataclass(frozen=True)
class Models:
    finder: Network
    reader: Network
    thresholds: Thresholds
