"""Python for the browser: Pyodide and NumPy, through the npm and pip clients."""

import functools
import hashlib
import io
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
import zlib
from pathlib import Path

from lessonkit.cache import cached
from lessonkit.export.archive import zipped
from lessonkit.pages.assets import RUNTIME_MANIFEST
from lessonkit.project import Project

PYODIDE = "pack pyodide@314.0.8 --fetch-retries=0 --fetch-timeout=20000"
PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
NUMPY = (
    "download numpy==2.6.0 --platform pyemscripten_2026_0_wasm32 --python-version 3.14"
    " --only-binary :all: --no-deps --retries 0 --timeout 20"
)
NUMPY_SHA256 = "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"

# The scripts are renamed, as many servers send .mjs with a type that browsers refuse.
PYODIDE_FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "python_stdlib.zip": "python_stdlib.zip",
    "pyodide-lock.json": "pyodide-lock.json",
}
NOT_NEEDED = {"tests", "include", "f2py", "_pyinstaller"}


class UnavailableError(Exception):
    """The site is then built without the runtime."""


def download(project: Project, client: list[str], arguments: str, sha256: str) -> bytes:
    """The one file that the command fetches. It is kept under its hash."""
    kept = project.root / ".cache" / "runtime" / sha256
    content = kept.read_bytes() if kept.is_file() else b""
    if hashlib.sha256(content).hexdigest() == sha256:
        return content
    with tempfile.TemporaryDirectory() as folder:
        command = [*client, *arguments.split()]
        try:
            subprocess.run(command, cwd=folder, capture_output=True, timeout=600)
        except (OSError, subprocess.TimeoutExpired):
            raise UnavailableError(f"{Path(client[0]).stem} is not working") from None
        content = b"".join(path.read_bytes() for path in Path(folder).iterdir())
    if hashlib.sha256(content).hexdigest() != sha256:
        fault = "has the wrong hash" if content else "could not be downloaded"
        raise UnavailableError(f"{arguments.split()[1]} {fault}")
    kept.parent.mkdir(parents=True, exist_ok=True)
    kept.write_bytes(content)
    return content


def unpack(pyodide: bytes, numpy: bytes) -> dict[str, bytes]:
    with tarfile.open(fileobj=io.BytesIO(pyodide)) as archive:
        files = {
            PYODIDE_FILES[name]: archive.extractfile(member).read()  # type: ignore[union-attr]
            for member in archive
            if (name := Path(member.name).name) in PYODIDE_FILES
        }
    with zipfile.ZipFile(io.BytesIO(numpy)) as wheel:
        needed = {
            name: wheel.read(name)
            for name in wheel.namelist()
            if NOT_NEEDED.isdisjoint(name.split("/"))
            and not name.endswith((".pyi", ".a", "/"))
        }
    return files | {"numpy.zip": zipped(needed)}


@functools.cache  # `mkdocs serve` tries once, not at every change
def fetch_runtime(project: Project) -> dict[str, bytes] | str:
    """The files by name, or the reason why they cannot be had."""
    try:
        npm = shutil.which("npm") or "npm"
        pyodide = download(project, [npm], PYODIDE, PYODIDE_SHA256)
        numpy = download(project, [sys.executable, "-m", "pip"], NUMPY, NUMPY_SHA256)
    except UnavailableError as error:
        return str(error)
    return cached(project, "runtime", None, lambda: unpack(pyodide, numpy))


def package_zip(project: Project) -> bytes:
    """The course's own package, for that Python to import."""
    paths = [*project.find("src/**/*.py"), *project.find("src/**/*.toml")]
    return zipped(
        {
            path.removeprefix("src/"): (project.root / path).read_bytes()
            for path in paths
            if not path.startswith("src/lessonkit/")
        }
    )


def runtime_assets(project: Project, fetched: dict[str, bytes]) -> dict[str, bytes]:
    """The files by their place in the site, with a list of their sizes and hashes."""
    files = fetched | {"course.zip": package_zip(project)}
    listed = {name: [len(c), zlib.crc32(c)] for name, c in files.items()}
    folder = RUNTIME_MANIFEST.rpartition("/")[0]
    assets = {f"{folder}/{name}": content for name, content in files.items()}
    return assets | {RUNTIME_MANIFEST: json.dumps(listed).encode()}
