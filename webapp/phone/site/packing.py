"""The site's Python, as archives of bytecode. Compiling it on the phone would slow every start.

Bytecode is particular to a version of Python, so this runs in Pyodide, under Node: see pack.mjs.
"""

import importlib.util
import marshal
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

Files = Iterator[tuple[str, bytes]]

# Nothing here is ever imported in the browser.
_UNUSED_LIBRARY = (
    "_pyrepl/* unittest/* xml/* xmlrpc/* multiprocessing/* wsgiref/* dbm/* sqlite3/* pydoc* pdb.py "
    "bdb.py doctest.py pickletools.py mailbox.py imaplib.py smtplib.py ftplib.py poplib.py "
    "optparse.py _pydecimal.py _pydatetime.py _pyio.py encodings/mac_* encodings/iso8859_* "
    "encodings/cp[!4]* encodings/euc_* encodings/iso2022_*"
)
_UNUSED_NUMPY = (
    "*/tests/* *_tests.* numpy/f2py/* numpy/random/* numpy/fft/* numpy/polynomial/* "
    "numpy/testing/* numpy/_pyinstaller/* numpy/_core/_simd.* numpy/linalg/lapack_lite.*"
)
_UNUSED_OWN = (
    "vision/native/* vision/training/* webapp/cli/* webapp/server/* webapp/phone/site/* "
    "webapp/page/static/* webapp/phone/static/* webapp/static/* */templates/*"
)
_KEPT = (".py", ".so", ".json")
_UNCHECKED = bytes(12)  # the rest of a .pyc file's header: it has no source to be checked against


def _files(root: Path, package: str) -> Files:
    for path in sorted((root / package).rglob("*")):
        if path.suffix in _KEPT:
            yield path.relative_to(root).as_posix(), path.read_bytes()


def _write(out: Path, files: Files, unused: str) -> None:
    """The same files always give the same archive, so that an update does not fetch it again."""
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in files:
            if any(fnmatch(name, pattern) for pattern in unused.split()):
                continue
            if name.endswith(".py"):
                code = compile(content, name, "exec", dont_inherit=True, optimize=2)
                content = importlib.util.MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)
                name += "c"
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


def pack_others(out: str, library: str, numpy: str, *flask_family: str) -> None:
    """Each package is named by its folder, such as flask-3.1.3/flask."""
    with zipfile.ZipFile(library) as stock:
        modules = ((name, stock.read(name)) for name in sorted(stock.namelist()))
        _write(Path(out, "python_stdlib.zip"), modules, _UNUSED_LIBRARY)
    _write(Path(out, "numpy.zip"), _files(Path(numpy).parent, "numpy"), _UNUSED_NUMPY)
    family = (file for path in map(Path, flask_family) for file in _files(path.parent, path.name))
    _write(Path(out, "flask.zip"), family, "*.so")


def _own_files(root: Path) -> Files:
    from webapp.phone.app import COMPILED_TEMPLATES, create_app

    for package in ("scorer", "vision", "webapp"):
        yield from _files(root, package)
    with tempfile.TemporaryDirectory() as work:
        folder = COMPILED_TEMPLATES.relative_to(root).as_posix()
        templates = create_app().jinja_env
        templates.compile_templates(Path(work, folder), zip=None, ignore_errors=False)
        yield from _files(Path(work), folder)


def pack_own(out: str, root: str, flask: str) -> None:
    sys.path += [flask, root]
    _write(Path(out, "cribsnap.zip"), _own_files(Path(root)), _UNUSED_OWN)
