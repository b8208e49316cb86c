"""This is the interface to the two neural networks, whichever runtime executes them.

A browser's networks can only be awaited, so everything that calls a network is a coroutine.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from vision.affine import Array
from vision.thresholds import Thresholds

SETTINGS_FILE = "settings.json"
NETWORK_FILES = ("finder.onnx", "reader.onnx")

# A network takes a batch of inputs, and returns a batch of outputs.
Network = Callable[[Array], Awaitable[Array]]


@dataclass(frozen=True)
class Models:
    """These are the two loaded networks, and the thresholds that go with them."""

    finder: Network  # detects the corner indices in an image
    reader: Network  # classifies a crop of one index
    thresholds: Thresholds
