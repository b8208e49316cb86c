"""This module packs the project's own source, which the AGPL has every host offer its users."""

import io
import zipfile
from functools import cache
from pathlib import Path

from vision.native.models import shipped_folder
from webapp.project import PACKAGE, PROJECT

# Files are offered by name, so that nothing else which lies among them is ever given away.
SOURCE_LIST = PACKAGE / "source.txt"


def _locate(name: str) -> Path:
    """Return where a file of the repository lies, in a checkout or an installed wheel."""
    if name.startswith("models/"):
        return shipped_folder() / name.removeprefix("models/")
    is_in_a_package = "/" in name
    return PACKAGE.parent / name if is_in_a_package else PROJECT / name


@cache
def source_zip() -> bytes:
    """Return a zip of the files that source.txt names, as they are now on this computer."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in SOURCE_LIST.read_text(encoding="utf-8").splitlines():
            path = _locate(name)
            if path.is_file():
                archive.writestr(f"cribsnap/{name}", path.read_bytes())
    return buffer.getvalue()
