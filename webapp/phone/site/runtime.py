"""This module writes the site's `runtime` folder: Pyodide, onnxruntime-web and packed Python."""

import hashlib
import json
import shutil
import tempfile
from pathlib import Path

from webapp.phone.site.ingredients import PINS, BuildError, run_program
from webapp.project import PACKAGE

JINJA_PACKAGES = ("jinja2", "markupsafe")
_HERE = Path(__file__).parent
_RECIPE_FILES = (PINS, _HERE / "packing.py", _HERE / "pack.mjs")
_COPIED_UNCHANGED = {
    "pyodide": ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"),
    # This is the WebAssembly-only build. The default one takes so much memory that Safari crashes.
    "onnxruntime-web": ("dist/ort-wasm-simd-threaded.wasm",),
}
_ONNXRUNTIME_SCRIPT = "ort.wasm.bundle.min.mjs"
# onnxruntime-web reserves 4 GB of shared memory, which iOS can refuse, and has no setting for that.
# These sizes are in WebAssembly's pages of 64 kB, so the cap is 512 MB.
_ONNXRUNTIME_MEMORY = b"maximum:65536,shared:!0"
_CAPPED_MEMORY = b"maximum:8192,shared:!0"


def _run_in_pyodide(packages: dict[str, Path], function: str, *paths: Path) -> None:
    """Call a function of packing.py inside Pyodide, whose bytecode is what the site needs."""
    run_program("node", _HERE / "pack.mjs", packages["pyodide"], function, *paths)


def _pack_dependencies(packages: dict[str, Path], store: Path) -> Path:
    """Return a folder with the archives of the standard library, NumPy and Jinja.

    Packing them takes most of a build's time, so it is kept until its recipe changes.
    """
    recipe = hashlib.sha256(b"".join(file.read_bytes() for file in _RECIPE_FILES))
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


def _cap_memory(script: bytes) -> bytes:
    """Return onnxruntime-web's script, changed to reserve less memory."""
    if script.count(_ONNXRUNTIME_MEMORY) != 1:
        raise BuildError(f"{_ONNXRUNTIME_SCRIPT} has changed how it reserves its memory.")
    return script.replace(_ONNXRUNTIME_MEMORY, _CAPPED_MEMORY)


def write_runtime(out: Path, packages: dict[str, Path], store: Path) -> None:
    """Create the folder `out`, with everything that runs cribsnap's Python in a browser."""
    shutil.copytree(_pack_dependencies(packages, store), out)
    for name, files in _COPIED_UNCHANGED.items():
        for file in files:
            shutil.copy(packages[name] / file, out)
    script = (packages["onnxruntime-web"] / "dist" / _ONNXRUNTIME_SCRIPT).read_bytes()
    (out / _ONNXRUNTIME_SCRIPT).write_bytes(_cap_memory(script))
    # Pyodide needs its lock file to start, but none of the packages that the file lists.
    lock = json.loads((packages["pyodide"] / "pyodide-lock.json").read_bytes())
    (out / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": {}}))
    _run_in_pyodide(packages, "pack_cribsnap", out, PACKAGE.resolve().parent, out / "jinja.zip.zst")
