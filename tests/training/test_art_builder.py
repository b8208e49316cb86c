"""These tests check the art folder that `make art` builds, and the builder's refusals."""

import json

import pytest

from vision.training.art import ArtError
from vision.training.art_builder.folder import SOURCES_FILE, build_art


def test_every_file_of_art_has_a_credit(art_folder):
    sources = json.loads((art_folder / SOURCES_FILE).read_text())
    credited = [art_folder / path for path in sources]
    files = [path for path in art_folder.glob("*/**/*") if path.is_file()]
    assert files
    assert [file for file in files if not any(map(file.is_relative_to, credited))] == []


def test_missing_programs_are_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ArtError, match=r"apt-get install .*librsvg2-bin"):
        build_art(tmp_path / "art", tmp_path / "store")


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(ArtError, match="Name a new folder"):
        build_art(tmp_path, tmp_path / "store")
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
