"""Cut Pyodide and the wheels down to the files that the browser fetches."""

import io
import re
import shutil
import subprocess
import tarfile
import tempfile
import zipfile
from pathlib import Path

from lessonkit.browser.sources import UnavailableError
from lessonkit.browser.typefaces import typefaces
from lessonkit.export.archive import zipped

HERE = Path(__file__).parent
STANDARD_LIBRARY = "python_stdlib.zip"
# The scripts are renamed, as many servers send .mjs with a type that browsers refuse.
PYODIDE_FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
    STANDARD_LIBRARY: STANDARD_LIBRARY,
}
NOT_NEEDED = re.compile(
    r"""(/|\.pyi|\.pyd|\.a|\.pxd|\.pyx|\.pth)$
    | /(tests|include|f2py|_pyinstaller|_examples)/
    | ^matplotlib/(testing|sphinxext)/
    | ^matplotlib/mpl-data/(fonts|images|sample_data|plot_directive)/
    | ^matplotlib/backends/(?!(__init__|registry|backend_(svg|mixed|agg))\.py)
    | \.dist-info/RECORD
    | ^contourpy/util/""",
    re.VERBOSE,
)
NOTICE = re.compile(r"licen[cs]e|copying", re.IGNORECASE)

Files = dict[str, bytes]


def unzipped(archive: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def stored(files: Files) -> bytes:
    """A zip file with no compression, and no dates."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def bundle(files: Files) -> bytes:
    """A zip in a zip: compressed as one piece, it is smaller and quicker to open."""
    return zipped({"files.zip": stored(files)})


def pyodide_files(package: bytes) -> Files:
    with tarfile.open(fileobj=io.BytesIO(package)) as archive:
        return {
            name: archive.extractfile(member).read()  # type: ignore[union-attr]
            for member in archive
            if (name := Path(member.name).name) in PYODIDE_FILES
        }


def needed(wheel: Files) -> Files:
    return {
        name: content
        for name, content in wheel.items()
        if NOTICE.search(name) or not NOT_NEEDED.search(name)
    }


def stand_ins() -> Files:
    return {
        f"lessonkit/browser/stand_ins/{path.name}": path.read_bytes()
        for path in sorted(HERE.glob("stand_ins/*.py"))
    }


def compile_in_pyodide(pyodide: Files, packages: Files) -> Files:
    """The bytecode that `warm_up.py` makes, by the path of its source.

    Only the same Python can make it, so Node runs that.
    """
    with tempfile.TemporaryDirectory() as folder:
        for name, content in (pyodide | {"in.zip": stored(packages)}).items():
            Path(folder, name).write_bytes(content)
        command = [shutil.which("node") or "node", str(HERE / "warm_up.mjs")]
        try:
            result = subprocess.run(
                command, cwd=folder, capture_output=True, timeout=900
            )
        except (OSError, subprocess.TimeoutExpired):
            raise UnavailableError("node is not working") from None
        if result.returncode:
            reason = result.stderr.decode(errors="replace").strip()[-600:]
            raise UnavailableError(f"node could not run Pyodide: {reason}")
        return unzipped(Path(folder, "out.zip").read_bytes())


def pack(package: bytes, wheels: Files, with_bytecode: bool = True) -> Files:
    """The files by name. Only the benchmark's baseline goes without bytecode."""
    pyodide = pyodide_files(package)
    opened = {name: unzipped(wheel) for name, wheel in wheels.items()}
    numpy = needed(opened.pop("numpy"))
    plotting = typefaces(opened["matplotlib"]) | stand_ins()
    for wheel in opened.values():
        plotting |= needed(wheel)
    bytecode = compile_in_pyodide(pyodide, numpy | plotting) if with_bytecode else {}

    def archive(files: Files) -> bytes:
        """Bytecode takes its source's place, so that the download hardly grows."""
        swapped = (
            (f"{name}c", bytecode[name]) if name in bytecode else (name, content)
            for name, content in files.items()
        )
        return bundle(dict(swapped))

    return {PYODIDE_FILES[name]: content for name, content in pyodide.items()} | {
        STANDARD_LIBRARY: archive(unzipped(pyodide[STANDARD_LIBRARY])),
        "numpy.zip": archive(numpy),
        "matplotlib.zip": archive(plotting),
    }
