"""These tests build their own art, from a few packages that the builder downloads."""

import subprocess
import sys

import pytest

from tests.support import ROOT
from vision.training.art import load_art


@pytest.fixture(scope="session")
def art_folder(tmp_path_factory):
    """Return a folder of art, built as `make art` builds one, but smaller."""
    folder = tmp_path_factory.mktemp("art")
    command = [sys.executable, "-m", "vision.training.art_builder", folder, "--few"]
    subprocess.run(command, cwd=ROOT, check=True)
    return folder


@pytest.fixture(scope="session")
def art(art_folder):
    """Return the part of that art which is trained on."""
    return load_art(art_folder)
