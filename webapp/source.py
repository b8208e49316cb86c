"""The project's own source, which the AGPL has every host offer to its users."""

import io
import zipfile
from functools import cache
from pathlib import Path

from vision.native.networks import shipped_folder
from webapp.project import PACKAGE, PROJECT

# Files are offered by name, so that nothing else which lies among them is ever given away.
SOURCE_LIST = PACKAGE / "source.txt"


def _path_of(name: str) -> Path:
    folder, _, rest = name.partition("/")
    if folder == "models":
        return shipped_folder() / rest
    return PACKAGE.parent / name if rest else PROJECT / name


@cache
def source_zip() -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in SOURCE_LIST.read_text(encoding="utf-8").splitlines():
            if _path_of(name).is_file():
                archive.writestr(f"cribsnap/{name}", _path_of(name).read_bytes())
    return buffer.getvalue()
