"""These tests build their own art, from the packages in vision/training/art-packages.txt."""

import pytest

from vision.training.art_builder.folder import build_art


@pytest.fixture(scope="session")
def art_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("art")
    build_art(folder)
    return folder
