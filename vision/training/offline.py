"""Keeps Ultralytics from calling home, installing packages or writing the user's settings."""

import os
from pathlib import Path


def confine_ultralytics(folder: Path) -> None:
    """Call before anything imports ultralytics."""
    folder.mkdir(parents=True, exist_ok=True)
    os.environ.update(YOLO_OFFLINE="1", YOLO_AUTOINSTALL="0", YOLO_CONFIG_DIR=str(folder.resolve()))
