"""As a process of its own, `cribsnap` starts quickly and copes with output that fails."""

import os
import subprocess
import sys
import tomllib

import pytest

from tests.support import ROOT

RUN_TYPED_COMMANDS = """
import sys
from webapp.cli import main
main(["count", "5H 5D 5S JC 5C"])
main(["peg", "5H"])
main(["discard", "5H 5D 5S JC 5C", "--pone"])
print("Loaded:", sorted({"cv2", "flask", "numpy", "onnxruntime", "PIL"} & set(sys.modules)))
"""


def run_process(line, stdout, **options):
    command = [sys.executable, "-B", "-m", "webapp", *line.split()]
    # Python buffers its output unless this is set, and a failure to write then comes late.
    options["env"] = os.environ | {"PYTHONUNBUFFERED": ""}
    return subprocess.run(
        command, cwd=ROOT, stdout=stdout, stderr=subprocess.PIPE, text=True, **options
    )


@pytest.fixture(scope="module")
def ascii_output():
    """Give what the typed commands print where the output can hold only ASCII."""
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    command = [sys.executable, "-c", RUN_TYPED_COMMANDS]
    return subprocess.check_output(command, cwd=ROOT, env=environment, text=True)


def test_typed_cards_load_no_slow_library(ascii_output):
    assert ascii_output.endswith("Loaded: []\n")


def test_suits_are_letters_where_their_symbols_cannot_be_printed(ascii_output):
    assert ascii_output.startswith("Hand 5H 5D 5S JC, starter 5C")


def test_the_version_is_printed():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert run_process("--version", subprocess.PIPE).stdout == f"cribsnap {version}\n"


@pytest.mark.parametrize(
    ("line", "status", "complaints"), [("peg 5H", 0, 0), ("peg 1X --json", 2, 1), ("--help", 0, 0)]
)
def test_a_closed_pipe_is_not_complained_of(line, status, complaints):
    read_end, write_end = os.pipe()
    os.close(read_end)
    process = run_process(line, write_end)
    os.close(write_end)
    assert process.returncode == status
    assert len(process.stderr.splitlines()) == complaints


@pytest.mark.parametrize(("line", "status"), [("peg 5H", 1), ("peg 1X --json", 2), ("--help", 1)])
def test_output_that_cannot_be_written_gets_one_line(tmp_path, line, status):
    (tmp_path / "output.txt").touch()
    with (tmp_path / "output.txt").open("rb") as read_only:
        process = run_process(line, read_only)
    assert process.returncode == status
    assert len(process.stderr.splitlines()) == 1
