"""The site's `runtime` folder: Pyodide, onnxruntime-web and the packed Python."""

import hashlib
import json
import shutil
import tempfile
from pathlib import Path

from webapp.phone.site.ingredients import PINS, run
from webapp.project import PACKAGE

FLASK_FAMILY = ("flask", "werkzeug", "jinja2", "markupsafe", "itsdangerous", "click", "blinker")
_HERE = Path(__file__).parent
_AS_THEY_COME = {
    "pyodide": ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"),
    # Its default build balloons and crashes Safari.
    "onnxruntime-web": ("dist/ort.wasm.bundle.min.mjs", "dist/ort-wasm-simd-threaded.wasm"),
}


def _pack(packages: dict[str, Path], function: str, *paths: Path) -> None:
    run("node", _HERE / "pack.mjs", packages["pyodide"], function, *paths)


def _packed_others(packages: dict[str, Path], store: Path) -> Path:
    """This takes most of a build's time, so it is kept until the pins or the packing change."""
    recipe = hashlib.sha256(PINS.read_bytes() + (_HERE / "packing.py").read_bytes())
    packed = store / f"packed-{recipe.hexdigest()[:12]}"
    if not packed.exists():
        with tempfile.TemporaryDirectory(dir=store) as work:
            (out := Path(work, "out")).mkdir()
            folders = [packages[name] / name for name in ("numpy", *FLASK_FAMILY)]
            _pack(packages, "pack_others", out, packages["pyodide"] / "python_stdlib.zip", *folders)
            out.rename(packed)
    return packed


def write_runtime(out: Path, packages: dict[str, Path], store: Path) -> None:
    shutil.copytree(_packed_others(packages, store), out)
    for name, files in _AS_THEY_COME.items():
        for file in files:
            shutil.copy(packages[name] / file, out)
    lock = json.loads((packages["pyodide"] / "pyodide-lock.json").read_bytes())
    (out / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": {}}))
    _pack(packages, "pack_own", out, PACKAGE.resolve().parent, out / "flask.zip")
