"""This module writes the site's `runtime` folder: Pyodide, onnxruntime-web and packed Python."""

import hashlib
import json
import shutil
import tempfile
from pathlib import Path

from webapp.phone.site.ingredients import PINS, run_program
from webapp.project import PACKAGE

JINJA_PACKAGES = ("jinja2", "markupsafe")
_HERE = Path(__file__).parent
_COPIED_UNCHANGED = {
    "pyodide": ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"),
    # This is the WebAssembly-only build. The default one takes so much memory that Safari crashes.
    "onnxruntime-web": ("dist/ort.wasm.bundle.min.mjs", "dist/ort-wasm-simd-threaded.wasm"),
}


def _run_in_pyodide(packages: dict[str, Path], function: str, *paths: Path) -> None:
    """Call a function of packing.py inside Pyodide, whose bytecode is what the site needs."""
    run_program("node", _HERE / "pack.mjs", packages["pyodide"], function, *paths)


def _pack_dependencies(packages: dict[str, Path], store: Path) -> Path:
    """Return a folder with the archives of the standard library, NumPy and Jinja.

    Packing them takes most of a build's time, so it is kept until the pins or packing.py change.
    """
    recipe = hashlib.sha256(PINS.read_bytes() + (_HERE / "packing.py").read_bytes())
    packed = store / f"packed-{recipe.hexdigest()[:12]}"
    if not packed.exists():
        with tempfile.TemporaryDirectory(dir=store) as work:
            out = Path(work, "out")
            out.mkdir()
            stdlib_zip = packages["pyodide"] / "python_stdlib.zip"
            folders = [packages[name] / name for name in ("numpy", *JINJA_PACKAGES)]
            _run_in_pyodide(packages, "pack_dependencies", out, stdlib_zip, *folders)
            out.rename(packed)
    return packed


def write_runtime(out: Path, packages: dict[str, Path], store: Path) -> None:
    """Create the folder `out`, with everything that runs cribsnap's Python in a browser."""
    shutil.copytree(_pack_dependencies(packages, store), out)
    for name, files in _COPIED_UNCHANGED.items():
        for file in files:
            shutil.copy(packages[name] / file, out)
    # Pyodide needs its lock file to start, but none of the packages that the file lists.
    lock = json.loads((packages["pyodide"] / "pyodide-lock.json").read_bytes())
    (out / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": {}}))
    _run_in_pyodide(packages, "pack_cribsnap", out, PACKAGE.resolve().parent, out / "jinja.zip")
