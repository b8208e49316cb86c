"""Fetching the pinned npm and PyPI packages that the site is made from."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
import zipfile
from pathlib import Path

PINS = Path(__file__).with_name("ingredients.toml")
STORE = Path("build/ingredients")
_PYTHON = "3.14"
_BROWSER, _LINUX = "pyemscripten_2026_0_wasm32", "manylinux_2_28_x86_64"


class BuildError(RuntimeError):
    """Why the site cannot be built."""


def run(*command: object, folder: Path | None = None) -> None:
    name, *arguments = map(str, command)
    if not (program := shutil.which(name)):
        raise BuildError(f"Building the site needs {name}. Install Node.js 20 or later.")
    done = subprocess.run([program, *arguments], cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise BuildError(f"{name} failed:\n{done.stderr[-2000:]}")


def _download(registry: str, name: str, version: str, folder: Path) -> Path:
    if registry == "npm":
        run("npm", "pack", f"{name}@{version}", folder=folder)
    else:
        platform = _BROWSER if name == "numpy" else _LINUX  # the others' compiled parts are unused
        options = "--no-deps", "--python-version", _PYTHON, "--platform", platform
        run(sys.executable, "-m", "pip", "download", *options, f"{name}=={version}", folder=folder)
    return next(folder.iterdir())


def _unpack(file: Path, folder: Path) -> Path:
    if file.suffix == ".whl":
        with zipfile.ZipFile(file) as wheel:
            wheel.extractall(folder)
        return folder
    with tarfile.open(file) as package:
        package.extractall(folder, filter="data")
    return folder / "package"


def fetch(store: Path) -> dict[str, Path]:
    """Each package, unpacked in a folder of the store. It is fetched only once."""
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
