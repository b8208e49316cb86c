"""The server offers its licence and all of its source, and nothing else."""

import io
import shutil
import subprocess
import sys
import zipfile

from tests.support import ROOT
from webapp.source import SOURCE_LIST

LISTED_FILES = SOURCE_LIST.read_text().splitlines()
SHIPPED_PATHS = ["scorer", "vision", "webapp", "models", "pyproject.toml", "README.md", "LICENSE"]
STRAY_FILES = ["models/.env", "models/v0.1/a.onnx", "webapp/local_secrets.py", "vision/.venv/x.py"]
# The route reads no photo, so any object will do as the reader, and no model has to load.
PRINT_SERVED_SOURCE = """
import sys
from webapp import create_app
sys.stdout.buffer.write(create_app(object()).test_client().get("/source").data)
"""


def test_the_licence_is_served(client):
    with client.get("/licence") as licence:
        assert "GNU AFFERO" in licence.text


def test_the_list_names_every_file_of_the_project():
    tracked = subprocess.check_output(["git", "ls-files", *SHIPPED_PATHS], cwd=ROOT, text=True)
    assert tracked.splitlines() == LISTED_FILES, "Run: make source-list"


def test_nothing_that_lies_among_the_source_is_offered_with_it(tmp_path):
    for name in [*LISTED_FILES, *STRAY_FILES]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    for name in LISTED_FILES:
        shutil.copy(ROOT / name, tmp_path / name)
    for name in STRAY_FILES:
        (tmp_path / name).write_text("secret")
    served = subprocess.check_output([sys.executable, "-c", PRINT_SERVED_SOURCE], cwd=tmp_path)
    offered = zipfile.ZipFile(io.BytesIO(served)).namelist()
    assert offered == [f"cribsnap/{name}" for name in LISTED_FILES]
