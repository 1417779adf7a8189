"""The page's editor: CodeMirror, installed by npm and bundled into one script.

editor/package-lock.json pins each package, and npm checks its hash.
"""

import functools
import shutil
import subprocess
import tempfile
from pathlib import Path

from lessonkit.cache import cached
from lessonkit.project import Project

SOURCE = Path(__file__).parent / "editor"
FILES = ("editor.js", "package.json", "package-lock.json")
COMMANDS = (
    "ci --ignore-scripts --no-audit --fetch-retries=0 --fetch-timeout=20000",
    "run bundle",
)


def bundle() -> bytes:
    npm = shutil.which("npm") or "npm"
    with tempfile.TemporaryDirectory() as folder:
        for name in FILES:
            shutil.copy(SOURCE / name, folder)
        for arguments in COMMANDS:
            command = [npm, *arguments.split()]
            subprocess.run(
                command, cwd=folder, capture_output=True, timeout=600, check=True
            )
        return Path(folder, "bundle.js").read_bytes()


@functools.cache  # `mkdocs serve` tries once, not at every change
def fetch_editor(project: Project) -> bytes | None:
    """The script, if it can be had."""
    sources = [(SOURCE / name).read_bytes() for name in FILES]
    try:
        return cached(project, "editor.packed", sources, bundle)
    except (OSError, subprocess.SubprocessError):
        return None
