"""What the browser needs, beside the page's own code, to run a lesson's blocks."""

import base64
import functools
import hashlib
import json
import posixpath
import zlib
from typing import Any

from lessonkit.pages import assets
from lessonkit.running.results import CellResult, Run


@functools.lru_cache(maxsize=1024)  # every block of a lesson asks about the same files
def version(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:8]


def code_version(cell: CellResult) -> str:
    """The same in every language, so that an edit survives a switch of language."""
    return version("".join(cell.code.values()).encode())


def as_text(content: bytes) -> str:
    return base64.b64encode(content).decode()


def handed_over(run: Run, cell: CellResult, language: str) -> dict[str, Any]:
    """What a cell made that the browser cannot make itself."""
    values = {
        name: pickled and as_text(zlib.compress(pickled))
        for name, pickled in cell.made[language].items()
    }
    files = {name: as_text(run.files[name]) for name in run.files if name in cell.files}
    return {"needs": cell.needs, "values": values, "files": files}


def lesson_json(slug: str, run: Run, language: str) -> bytes:
    folder = posixpath.dirname(assets.blocks_path(slug, language))
    data = {
        name: posixpath.relpath(assets.data_path(name), folder) + f"?v={version(file)}"
        for name, file in run.data.items()
    }
    built = {
        name: handed_over(run, cell, language)
        for name, cell in run.cells.items()
        if cell.needs
    }
    lesson = {"data": data, "built": built, "libraries": run.libraries}
    return json.dumps(lesson | {"labels": run.labels[language]}).encode()


def block_assets(runs: dict[str, Run]) -> dict[str, bytes]:
    return {
        assets.blocks_path(slug, language): lesson_json(slug, run, language)
        for slug, run in runs.items()
        for language in run.labels
    }
