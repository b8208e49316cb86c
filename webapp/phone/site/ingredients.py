"""This module fetches the pinned npm and PyPI packages that the site is made from."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

PINS = Path(__file__).with_name("ingredients.toml")
STORE = Path("build/ingredients")  # Downloads are kept here between builds.
_PYODIDE_PYTHON_VERSION = "3.14"
_BROWSER_PLATFORM = "pyemscripten_2026_0_wasm32"
_LINUX_PLATFORM = "manylinux_2_28_x86_64"
_MAX_ERROR_CHARACTERS = 2000


class BuildError(RuntimeError):
    """The site cannot be built, for the reason that the message gives."""


def run_program(*command: object, folder: Path | None = None) -> None:
    """Run a program quietly, or raise BuildError with the end of what it complained of."""
    name, *arguments = map(str, command)
    if not (program := shutil.which(name)):
        raise BuildError(f"Building the site needs {name}. Install Node.js 20 or later.")
    process = subprocess.run([program, *arguments], cwd=folder, capture_output=True, text=True)
    if process.returncode != 0:
        raise BuildError(f"{name} failed:\n{process.stderr[-_MAX_ERROR_CHARACTERS:]}")


def _download(registry: str, name: str, version: str, folder: Path) -> Path:
    """Download one package into an empty folder with its registry's client, and return the file."""
    if registry == "npm":
        run_program("npm", "pack", f"{name}@{version}", folder=folder)
    else:
        # Only NumPy's compiled parts are used, so any platform's wheel will do for the others.
        platform = _BROWSER_PLATFORM if name == "numpy" else _LINUX_PLATFORM
        pip_download = (sys.executable, "-m", "pip", "download", "--no-deps")
        options = ("--python-version", _PYODIDE_PYTHON_VERSION, "--platform", platform)
        run_program(*pip_download, *options, f"{name}=={version}", folder=folder)
    return next(folder.iterdir())


def _unpack(file: Path, folder: Path) -> Path:
    """Unpack a wheel or an npm tarball, and return the folder that holds the package's files."""
    is_wheel = file.suffix == ".whl"
    # The file has matched its pinned hash, so it needs no tar filter, which Python 3.11.2 lacks.
    shutil.unpack_archive(file, folder, "zip" if is_wheel else "gztar")
    return folder if is_wheel else folder / "package"


def fetch(store: Path) -> dict[str, Path]:
    """Return each pinned package's folder by name, first downloading any that the store lacks."""
    folders = {}
    store.mkdir(parents=True, exist_ok=True)
    for registry, pins in tomllib.loads(PINS.read_text(encoding="utf-8")).items():
        for name, pin in pins.items():
            folders[name] = store / f"{name}-{pin['version']}"
            if folders[name].exists():
                continue
            with tempfile.TemporaryDirectory(dir=store) as work:
                file = _download(registry, name, pin["version"], Path(work))
                if hashlib.sha256(file.read_bytes()).hexdigest() != pin["sha256"]:
                    raise BuildError(f"{file.name} is not the file that {PINS.name} pins.")
                _unpack(file, Path(work) / "unpacked").rename(folders[name])
    return folders
