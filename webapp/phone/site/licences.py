"""The licences of all that the site ships, as one text."""

from pathlib import Path

from webapp.phone.site.runtime import FLASK_FAMILY
from webapp.project import PROJECT

_PYODIDE = """Pyodide, unchanged, whose source is at https://github.com/pyodide/pyodide.
It is built with Emscripten (MIT and NCSA), and holds CPython with the libraries that
https://docs.python.org/3/license.html lists"""


def _in_wheel(folder: Path) -> list[Path]:
    found = sorted(folder.glob("*.dist-info/**/*"))
    return [
        path
        for path in found
        if path.is_file() and "licen" in str(path.relative_to(folder)).lower()
    ]


def licences_text(packages: dict[str, Path]) -> str:
    runtime = packages["onnxruntime"] / "onnxruntime"
    parts = {
        "cribsnap and its models": [PROJECT / "LICENSE"],
        _PYODIDE: _in_wheel(packages["pathspec"]),  # the Mozilla Public License 2.0
        "CPython": _in_wheel(packages["typing_extensions"]),
        "onnxruntime-web": [runtime / "LICENSE", runtime / "ThirdPartyNotices.txt"],
        **{packages[name].name: _in_wheel(packages[name]) for name in ("numpy", *FLASK_FAMILY)},
    }
    rule = "=" * 79
    return "\n\n".join(
        "\n".join([rule, title, rule, *(file.read_text(encoding="utf-8") for file in files)])
        for title, files in parts.items()
    )
