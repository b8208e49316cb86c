"""This module downloads and unpacks the Debian and npm packages that hold art.

Nothing is installed, so it needs no special rights.
"""

import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from vision.training.art import ArtError

# These programs are needed, and come from these Debian packages.
_PROGRAMS = {"apt-get": "apt", "npm": "npm", "rsvg-convert": "librsvg2-bin"}


@dataclass(frozen=True)
class Package:
    """This is a package, with the credit that its art is owed. An npm name ends with a version."""

    name: str
    author: str
    licence: str

    @property
    def is_npm(self) -> bool:
        return "@" in self.name

    @property
    def credit(self) -> dict[str, str]:
        origin = f"{'npm' if self.is_npm else 'Debian'} package {self.name}"
        return {"origin": origin, "author": self.author, "licence": self.licence}


def check_programs() -> None:
    """Raise an `ArtError` that names the package of each program that is missing."""
    missing = [package for program, package in _PROGRAMS.items() if not shutil.which(program)]
    if missing:
        raise ArtError(
            "The art is built on Debian or Ubuntu, with some programs that are missing here. "
            f"Install them with: sudo apt-get install {' '.join(missing)}"
        )


def run_program(*command: str | Path, folder: Path | None = None) -> bytes:
    """Return a program's output, or raise an `ArtError` with its complaint."""
    result = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    if result.returncode:
        reason = result.stderr.decode(errors="replace").strip()
        raise ArtError(f"{' '.join(map(str, command))} failed: {reason}")
    return result.stdout


def fetch(package: Package, store: Path) -> Path:
    """Return the folder of a package's files, first downloading it if the store lacks it."""
    folder = store / package.name.replace("/", "-")
    if not folder.exists():
        store.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=store) as name:
            work = Path(name).resolve()
            if package.is_npm:
                run_program("npm", "pack", package.name, folder=work)
                run_program("tar", "--extract", "--file", next(work.iterdir()), folder=work)
            else:
                run_program("apt-get", "download", package.name, folder=work)
                run_program("dpkg-deb", "--extract", next(work.iterdir()), work / "package")
            (work / "package").rename(folder)
    return folder
