"""These fixtures reach the web app as a user does, through its routes and its command line."""

import io
import json
from dataclasses import dataclass

import pytest

from tests.support import SAMPLE, StagedReader
from webapp import create_app
from webapp.cli import main


@pytest.fixture(scope="session")
def client(reader):
    """Give a test client of an app that has the real card reader."""
    return create_app(reader).test_client()


@pytest.fixture(scope="session")
def staged_reader():
    return StagedReader()


@pytest.fixture(scope="session")
def staged_client(staged_reader):
    """Give a test client of an app that finds whatever `staged_reader` has staged in any photo."""
    return create_app(staged_reader).test_client()


@pytest.fixture(scope="session")
def upload():
    """Give a function that makes a form of a photo's bytes, or the sample's, and other fields."""

    def make_form(photo=None, **fields):
        content = SAMPLE.read_bytes() if photo is None else photo
        return {"photo": (io.BytesIO(content), "photo.jpg"), **fields}

    return make_form


@dataclass(frozen=True)
class CommandResult:
    """A command's exit status, and what it printed."""

    status: int
    stdout: str
    stderr: str

    @property
    def json(self):
        return json.loads(self.stdout)


@pytest.fixture
def run(capsys):
    """Give a function that runs `cribsnap` with its arguments, in this process."""

    def run_command(*words):
        status = main([str(word) for word in words])
        return CommandResult(status, *capsys.readouterr())

    return run_command
