"""This is the interface to a folder of models, whichever runtime executes its networks.

A browser's networks can only be awaited, so everything that calls a network is a coroutine.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from vision.image.affine import Array

SETTINGS_FILE = "settings.json"
SETTINGS_VERSION = 2  # Raise it when a network's inputs or outputs change, or fusion's features.
NETWORK_NAMES = ("index_finder", "index_classifier", "face_finder", "face_classifier")
NETWORK_FILES = tuple(f"{name}.onnx" for name in NETWORK_NAMES)

# A network takes a batch of inputs, and returns a batch of outputs.
Network = Callable[[Array], Awaitable[Array]]


@dataclass(frozen=True)
class Networks:
    index_finder: Network  # detects the corner indices in an image
    index_classifier: Network  # reads a crop of one index
    face_finder: Network  # outlines the faces of whole cards in an image
    face_classifier: Network  # reads a crop of one face
