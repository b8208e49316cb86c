"""This stops Ultralytics from calling home, installing packages or writing a user's settings."""

import os
from pathlib import Path


def confine_ultralytics(folder: Path) -> None:
    """Keep Ultralytics offline, with its files in `folder`. Call this before it is imported."""
    folder.mkdir(parents=True, exist_ok=True)
    os.environ.update(YOLO_OFFLINE="1", YOLO_AUTOINSTALL="0", YOLO_CONFIG_DIR=str(folder.resolve()))
