"""The pinned packages that the browser's Python is made of, through npm and pip."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lessonkit.project import Project

PYODIDE = "pack pyodide@314.0.8 --fetch-retries=0 --fetch-timeout=20000"
PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
WASM = "pyemscripten_2026_0_wasm32"
# Each wheel's version, platform and SHA-256.
WHEELS = {
    "numpy": (
        "2.6.0",
        WASM,
        "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    ),
    # It has no wheel for the browser. Any platform's will do, less the compiled files.
    "matplotlib": (
        "3.11.2",
        "win_amd64",
        "ecea603dd2fbf8242fd31a305a8b12a4ece2de28096870c65fdd0d1e35b8d9a6",
    ),
    "contourpy": (
        "1.4.0",
        WASM,
        "fa1b787362a3856e63dd2b89449f6c384d55ee1beb8f94f4bcc871b40f02462c",
    ),
    "cycler": (
        "0.12.1",
        WASM,
        "85cef7cff222d8644161529808465972e51340599459b8ac3ccbac5a854e0d30",
    ),
    "packaging": (
        "26.4",
        WASM,
        "81383611a09c1bc0b08b76e0fd5829d7c6824c65b27a6aee339da133f4233ea2",
    ),
    "pyparsing": (
        "3.3.4",
        WASM,
        "908d480b884e4c8418067f47abf4c4a90ac920b2b4e9436d6ca18080337b2dac",
    ),
    "python-dateutil": (
        "4.0.0",
        WASM,
        "a5e246f79eb80475e691bf93862cead98decd8a498cf53ba0516fcdc0f50dc1c",
    ),
}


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


def download_pyodide(project: Project) -> bytes:
    return download(project, [shutil.which("npm") or "npm"], PYODIDE, PYODIDE_SHA256)


def download_wheels(project: Project) -> dict[str, bytes]:
    def fetch(name: str) -> bytes:
        version, platform, sha256 = WHEELS[name]
        arguments = (
            f"download {name}=={version} --platform {platform} --python-version 3.14"
            " --only-binary :all: --no-deps --retries 0 --timeout 20"
        )
        return download(project, [sys.executable, "-m", "pip"], arguments, sha256)

    with ThreadPoolExecutor(len(WHEELS)) as pool:
        return dict(zip(WHEELS, pool.map(fetch, WHEELS), strict=True))
