"""These tests hold the reader to the accuracy that docs/figures.md reports.

A reading is *exact* if it has every card and no other, *sure* if it raises no doubt, and *silently
wrong* if it is sure and names a card that is not there. Every limit is a percentage of the photos.

Each set may have one silently wrong photo. The limits on exact readings lie below the reported
figures by 3 photos, except that it is 13 for the covered set and 1 for the French one. The limits
on sure readings lie below them by 6 photos as taken, and by 9 rough ones.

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


def grade(photos, *, min_exact, max_silently_wrong, min_sure=0):
    """Read a folder of labelled photos through the command line, and check the limits."""
    run_python(
        shared("tools/grade_photos.py"),
        photos,
        f"--command={shlex.quote(sys.executable)} -m webapp",
        f"--min-exact={min_exact}",
        f"--max-silent={max_silently_wrong}",
        f"--min-sure={min_sure}",
    )


def test_photos_as_taken():
    grade(shared("photos"), min_exact=98, max_silently_wrong=0.4, min_sure=94)


def test_photos_of_french_decks():
    grade(shared("photos-french"), min_exact=80, max_silently_wrong=9.1)


def test_photos_made_dim_shaken_glaring_distant_tilted_or_compressed(tmp_path):
    run_python(shared("tools/roughen.py"), shared("photos"), tmp_path)
    grade(tmp_path, min_exact=97, max_silently_wrong=0.5, min_sure=92)


def test_photos_with_a_rank_covered_and_photos_recoloured_as_black_decks(tmp_path):
    """One script writes both sets, so one test grades both."""
    corners = shared("cases/corners.json")
    run_python(shared("tools/disguise.py"), shared("photos"), corners, tmp_path)
    grade(tmp_path / "covered", min_exact=62, max_silently_wrong=0.5)
    grade(tmp_path / "black", min_exact=95, max_silently_wrong=1.4)


def test_rendered_scenes(tmp_path):
    """The limits for each kind of scene are in benchmarks/scenes.py."""
    run_python("-m", "benchmarks.scenes", shared("art"), tmp_path, "--scenes", 200)
