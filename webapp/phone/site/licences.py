"""This module gathers the licences of all that the site ships into one text."""

from pathlib import Path

from webapp.phone.site.runtime import JINJA_PACKAGES
from webapp.project import PROJECT

_PYODIDE_TITLE = """Pyodide, unchanged, whose source is at https://github.com/pyodide/pyodide.
It is built with Emscripten (MIT and NCSA), and holds CPython with the libraries that
https://docs.python.org/3/license.html lists"""


def _find_licences(folder: Path) -> list[Path]:
    """Return the licence files of an unpacked wheel, however the word is spelt."""
    metadata = sorted(folder.glob("*.dist-info/**/*"))
    return [
        path
        for path in metadata
        if path.is_file() and "licen" in str(path.relative_to(folder)).lower()
    ]


def licences_text(packages: dict[str, Path]) -> str:
    """Return every licence under its title. `packages` gives each unpacked package's folder."""
    runtime = packages["onnxruntime"] / "onnxruntime"
    files_by_title = {
        "cribsnap and its models": [PROJECT / "LICENSE"],
        # Pyodide's package lacks these two texts, so they come from wheels under the same terms:
        # the Mozilla Public License 2.0, and Python's own licence.
        _PYODIDE_TITLE: _find_licences(packages["pathspec"]),
        "CPython": _find_licences(packages["typing_extensions"]),
        "onnxruntime-web, changed only to reserve less memory": [
            runtime / "LICENSE",
            runtime / "ThirdPartyNotices.txt",
        ],
        **{
            packages[name].name: _find_licences(packages[name])
            for name in ("numpy", *JINJA_PACKAGES)
        },
    }
    rule = "=" * 79
    sections = []
    for title, files in files_by_title.items():
        texts = [file.read_text(encoding="utf-8") for file in files]
        sections.append("\n".join([rule, title, rule, *texts]))
    return "\n\n".join(sections)
