"""The licence and the running source, which the AGPL has a server offer to its users."""

import io
import zipfile
from functools import cache
from pathlib import Path

from flask import Blueprint, Response, send_file

from vision.networks import shipped_folder

about = Blueprint("about", __name__)

_PACKAGE = Path(__file__).parent
# A wheel carries the project's top-level files inside this package.
_PROJECT = _PACKAGE / "project" if (_PACKAGE / "project").is_dir() else _PACKAGE.parent
_SOURCE_KINDS = ("*.py", "py.typed", "*.html", "*.css", "*.js", "*.svg", "sample.jpg")


@cache
def _source_zip() -> bytes:
    files = {name: _PROJECT / name for name in ("pyproject.toml", "README.md", "LICENSE")}
    files |= {f"models/{path.name}": path for path in shipped_folder().glob("*.*")}
    for package in ("scorer", "vision", "webapp"):
        for kind in _SOURCE_KINDS:
            found = (_PACKAGE.parent / package).rglob(kind)
            files |= {path.relative_to(_PACKAGE.parent).as_posix(): path for path in found}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, path in sorted(files.items()):
            archive.writestr(f"cribsnap/{name}", path.read_bytes())
    return buffer.getvalue()


@about.get("/licence")
def licence() -> Response:
    return send_file(_PROJECT / "LICENSE", "text/plain")


@about.get("/source")
def source() -> Response:
    return send_file(io.BytesIO(_source_zip()), as_attachment=True, download_name="cribsnap.zip")
