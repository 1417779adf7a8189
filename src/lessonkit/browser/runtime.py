"""The files that give a page its Python: Pyodide, NumPy, matplotlib and the course."""

import functools
import json
import zlib
from pathlib import Path

from lessonkit.browser.packing import Files, bundle, pack
from lessonkit.browser.sources import (
    UnavailableError,
    download_pyodide,
    download_wheels,
)
from lessonkit.cache import cached
from lessonkit.pages.assets import RUNTIME_MANIFEST
from lessonkit.project import Project

KIT = Path(__file__).parent.parent
SHARED_WITH_THE_BUILD = [
    "running/svg.py",
    "running/dark.py",
    "running/figures.mplstyle",
]


@functools.cache  # `mkdocs serve` tries once, not at every change
def fetch_runtime(project: Project) -> Files | str:
    """The files by name, or the reason why they cannot be had."""
    try:
        return cached(
            project,
            "python.packed",
            None,
            lambda: pack(download_pyodide(project), download_wheels(project)),
        )
    except UnavailableError as error:
        return str(error)


def package_zip(project: Project) -> bytes:
    """The course's own package, for that Python to import."""
    paths = [*project.find("src/**/*.py"), *project.find("src/**/*.toml")]
    return bundle(
        {
            path.removeprefix("src/"): (project.root / path).read_bytes()
            for path in paths
            if not path.startswith("src/lessonkit/")
        }
    )


def drawing_zip() -> bytes:
    """The code that turns the page's figures into pictures like the built ones."""
    files = {f"lessonkit/{p}": (KIT / p).read_bytes() for p in SHARED_WITH_THE_BUILD}
    own = (KIT / "browser" / "page_figures.py").read_bytes()
    return bundle(files | {"page_figures.py": own})


def runtime_assets(project: Project, fetched: Files) -> Files:
    """The files by their place in the site, with a list of their sizes and hashes.

    `boot.js` leaves those whose names start with "matplotlib" until a figure is due.
    """
    own = {"course.zip": package_zip(project), "matplotlib-style.zip": drawing_zip()}
    files = fetched | own
    listed = {name: [len(c), zlib.crc32(c)] for name, c in files.items()}
    folder = RUNTIME_MANIFEST.rpartition("/")[0]
    assets = {f"{folder}/{name}": content for name, content in files.items()}
    return assets | {RUNTIME_MANIFEST: json.dumps(listed).encode()}
