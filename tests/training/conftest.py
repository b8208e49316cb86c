"""These tests build their own art, from the packages in vision/training/art-packages.txt."""

import subprocess
import sys

import pytest

from tests.support import ROOT
from vision.training.art import load_art


@pytest.fixture(scope="session")
def art_folder(tmp_path_factory):
    """Return a folder of art, built by the command that `make art` runs."""
    folder = tmp_path_factory.mktemp("art")
    command = [sys.executable, "-m", "vision.training.art_builder", folder]
    subprocess.run(command, cwd=ROOT, check=True)
    return folder


@pytest.fixture(scope="session")
def art(art_folder):
    """Return the part of that art which is trained on."""
    return load_art(art_folder)
