import io
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.support import ROOT
from webapp.source import SOURCE_LIST

LISTED = SOURCE_LIST.read_text().splitlines()
SHIPPED = ["scorer", "vision", "webapp", "models", "pyproject.toml", "README.md", "LICENSE"]
FETCH = """
import sys
from tests.support import StagedReader
from webapp import create_app
sys.stdout.buffer.write(create_app(StagedReader()).test_client().get("/source").data)
"""


def test_the_licence_is_served(client):
    with client.get("/licence") as licence:
        assert "GNU AFFERO" in licence.text


def test_the_list_names_every_file_of_the_project():
    if not (ROOT / ".git").exists():
        pytest.skip("needs a clone")
    tracked = subprocess.check_output(["git", "ls-files", *SHIPPED], cwd=ROOT, text=True)
    assert tracked.splitlines() == LISTED, "Run: make source-list"


def test_nothing_that_lies_among_the_source_is_offered_with_it(tmp_path):
    strays = ["models/.env", "models/v0.1/a.onnx", "webapp/local_secrets.py", "vision/.venv/x.py"]
    for name in [*LISTED, "tests/__init__.py", "tests/support.py", *strays]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / ("README.md" if name in strays else name), tmp_path / name)
    served = subprocess.check_output([sys.executable, "-c", FETCH], cwd=tmp_path)
    assert zipfile.ZipFile(io.BytesIO(served)).namelist() == [f"cribsnap/{n}" for n in LISTED]
