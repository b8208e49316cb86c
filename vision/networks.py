"""This is the interface to the neural networks, whichever runtime executes them.

A browser's networks can only be awaited, so everything that calls a network is a coroutine.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from vision.affine import Array
from vision.thresholds import Thresholds

SETTINGS_FILE = "settings.json"
INDEX_NETWORK_FILES = ("finder.onnx", "reader.onnx")
FACE_NETWORK_FILES = ("face_finder.onnx", "face_reader.onnx")
NETWORK_FILES = INDEX_NETWORK_FILES + FACE_NETWORK_FILES

# A network takes a batch of inputs, and returns a batch of outputs.
Network = Callable[[Array], Awaitable[Array]]


@dataclass(frozen=True)
class Models:
    """These are the loaded networks, and the thresholds that go with them."""

    finder: Network  # detects the corner indices in an image
    reader: Network  # classifies a crop of one index
    thresholds: Thresholds
    # A user's own older folder of models lacks these two, and then only indices are read.
    face_finder: Network | None = None  # outlines the faces of whole cards in an image
    face_reader: Network | None = None  # classifies a crop of one face
