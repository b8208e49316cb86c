"""These tests hold the reader to the accuracy that docs/figures.md reports.

A reading is *exact* if it has every card and no other, *sure* if it raises no doubt, and *silently
wrong* if it is sure and names a card that is not there. Every limit is a percentage of the photos.

No photo of any set may be silently wrong. The other limits lie up to three photos below the
reported figures, because another processor or JPEG library can tip a close call.

To see the figures as well as the verdicts, run: make accuracy ARGS=-rP
"""

import shlex
import subprocess
import sys

from tests.support import ROOT, shared


def run_python(*arguments):
    """Run a script that prints its figures, and that exits with an error if one misses a limit."""
    result = subprocess.run([sys.executable, *map(str, arguments)], cwd=ROOT, check=False)
    assert result.returncode == 0, "The captured output below says why."


def grade(photos, *, min_exact, min_sure):
    """Read a folder of labelled photos through the command line, and check the limits."""
    run_python(
        shared("tools/grade_photos.py"),
        photos,
        f"--command={shlex.quote(sys.executable)} -m webapp",
        f"--min-exact={min_exact}",
        "--max-silent=0",
        f"--min-sure={min_sure}",
    )


def test_photos_as_taken():
    grade(shared("photos"), min_exact=98.4, min_sure=96.8)


def test_photos_of_french_decks():
    grade(shared("photos-french"), min_exact=80, min_sure=80)


def test_photos_made_dim_shaken_glaring_distant_tilted_or_compressed(tmp_path):
    run_python(shared("tools/roughen.py"), shared("photos"), tmp_path)
    grade(tmp_path, min_exact=97.6, min_sure=96.7)


def test_photos_with_a_rank_covered_and_photos_recoloured_as_black_decks(tmp_path):
    """One script writes both sets, so one test grades both."""
    corners = shared("cases/corners.json")
    run_python(shared("tools/disguise.py"), shared("photos"), corners, tmp_path)
    grade(tmp_path / "covered", min_exact=93.2, min_sure=69.8)
    grade(tmp_path / "black", min_exact=95.9, min_sure=95.9)


def test_rendered_scenes(tmp_path):
    """The limits for each kind of scene are in benchmarks/scenes.py."""
    run_python("-m", "benchmarks.scenes", shared("art"), tmp_path, "--scenes", 100)
