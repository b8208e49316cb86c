"""This module packs the site's Python as bytecode, which a phone need not compile at each start.

Bytecode is particular to a version of Python, so this runs in Pyodide, under Node: see pack.mjs.
"""

import importlib.util
import io
import marshal
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

from compression import zstd

Files = Iterator[tuple[str, bytes]]  # Each file's name in an archive, and its content.

# These are patterns, with spaces between them, for files that the browser never imports.
_UNUSED_STDLIB = (
    "_pyrepl/* unittest/* xml/* xmlrpc/* multiprocessing/* wsgiref/* dbm/* sqlite3/* pydoc* pdb.py "
    "bdb.py doctest.py pickletools.py mailbox.py imaplib.py smtplib.py ftplib.py poplib.py "
    "optparse.py _pydecimal.py _pydatetime.py _pyio.py encodings/mac_* encodings/iso8859_* "
    "encodings/cp[!4]* encodings/euc_* encodings/iso2022_* encodings/koi8_* encodings/shift_* "
    "encodings/big5* encodings/gb* encodings/*_codec.py email/* http/[!_]* urllib/request.py "
    "urllib/robotparser.py logging/[!_]* importlib/metadata/* concurrent/interpreters/* "
    "concurrent/futures/[ip]* asyncio/windows_* asyncio/proactor_events.py asyncio/tools.py "
    "*/__main__.py ctypes/[!_]* html/parser.py _markupbase.py tomllib/* tarfile.py argparse.py "
    "configparser.py plistlib.py pstats.py profile.py cProfile.py trace.py tracemalloc.py "
    "modulefinder.py wave.py socketserver.py compileall.py py_compile.py symtable.py cmd.py "
    "fileinput.py runpy.py pyclbr.py tabnanny.py filecmp.py timeit.py zipapp.py netrc.py "
    "getpass.py quopri.py shelve.py getopt.py rlcompleter.py pty.py mimetypes.py"
)
_UNUSED_NUMPY = (
    "*/tests/* *_tests.* numpy/f2py/* numpy/random/* numpy/fft/* numpy/polynomial/* "
    "numpy/testing/* numpy/_pyinstaller/* numpy/_core/_simd.* numpy/linalg/lapack_lite.* "
    "numpy/conftest.py numpy/ctypeslib/* numpy/lib/recfunctions.py numpy/ma/mrecords.py "
    "numpy/ma/testutils.py"
)
_UNUSED_JINJA = "*.so jinja2/ext.py jinja2/nativetypes.py jinja2/sandbox.py"
_UNUSED_CRIBSNAP = (
    "vision/native/* vision/image/opencv_pixels.py vision/training/* webapp/cli/* webapp/server/* "
    "webapp/phone/site/* "
    "webapp/page/static/* webapp/phone/static/* webapp/static/* */templates/* "
    "webapp/__main__.py webapp/project.py webapp/source.py"
)
_ZSTANDARD_LEVEL = 17  # Higher levels save little, and slow every build.
_PACKED_SUFFIXES = (".py", ".so", ".json")
# A .pyc header goes on with flags, and the source's date and size. There is no source to check.
_BLANK_PYC_FIELDS = bytes(12)


def _read_package(root: Path, package: str) -> Files:
    """Yield the files of a package that Python needs to run it, named from `root`."""
    for path in sorted((root / package).rglob("*")):
        if path.suffix in _PACKED_SUFFIXES:
            yield path.relative_to(root).as_posix(), path.read_bytes()


def _zip(files: Files, unused: str, compression: int) -> bytes:
    """Zip the files that match no `unused` pattern, compiling the Python among them.

    The same files always give the same archive, so that an update does not fetch it again.
    """
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in files:
            if any(fnmatch(name, pattern) for pattern in unused.split()):
                continue
            if name.endswith(".py"):
                code = compile(content, name, "exec", dont_inherit=True, optimize=2)
                content = importlib.util.MAGIC_NUMBER + _BLANK_PYC_FIELDS + marshal.dumps(code)
                name += "c"
            archive.writestr(zipfile.ZipInfo(name), content, compression)
    return out.getvalue()


def _write_compressed(out: Path, files: Files, unused: str) -> None:
    """Write an archive that is compressed as a whole, which saves a third over file by file."""
    out.write_bytes(zstd.compress(_zip(files, unused, zipfile.ZIP_STORED), _ZSTANDARD_LEVEL))


def pack_dependencies(out: str, stdlib_zip: str, numpy: str, *jinja_packages: str) -> None:
    """Write the archives of the standard library, NumPy and Jinja into the folder `out`.

    Each package is given as its folder, such as jinja2-3.1.6/jinja2.
    """
    with zipfile.ZipFile(stdlib_zip) as stdlib:
        modules = ((name, stdlib.read(name)) for name in sorted(stdlib.namelist()))
        # Python needs this archive to start, and so to decompress the others.
        archive = _zip(modules, _UNUSED_STDLIB, zipfile.ZIP_DEFLATED)
    Path(out, "python_stdlib.zip").write_bytes(archive)
    numpy_files = _read_package(Path(numpy).parent, "numpy")
    _write_compressed(Path(out, "numpy.zip.zst"), numpy_files, _UNUSED_NUMPY)
    jinja = (
        file for path in map(Path, jinja_packages) for file in _read_package(path.parent, path.name)
    )
    _write_compressed(Path(out, "jinja.zip.zst"), jinja, _UNUSED_JINJA)


def _read_cribsnap(root: Path) -> Files:
    """Yield cribsnap's own modules, and its templates compiled to Python."""
    from webapp.page.rendering import create_environment, template_files
    from webapp.phone.host import COMPILED_TEMPLATES

    for package in ("scorer", "vision", "webapp"):
        yield from _read_package(root, package)
    with tempfile.TemporaryDirectory() as work:
        folder = COMPILED_TEMPLATES.relative_to(root).as_posix()
        templates = create_environment(template_files(root / "webapp" / "phone" / "templates"))
        templates.compile_templates(Path(work, folder), zip=None, ignore_errors=False)
        yield from _read_package(Path(work), folder)


def pack_cribsnap(out: str, root: str, jinja_archive: str) -> None:
    """Write cribsnap's own archive into the folder `out`. Compiling its templates needs Jinja."""
    Path("/jinja.zip").write_bytes(zstd.decompress(Path(jinja_archive).read_bytes()))
    sys.path += ["/jinja.zip", root]
    _write_compressed(Path(out, "cribsnap.zip.zst"), _read_cribsnap(Path(root)), _UNUSED_CRIBSNAP)
