"""The page's editor: CodeMirror, installed by npm and bundled into one script.

editor/package-lock.json pins each package, and npm checks its hash.
"""

import functools
import hashlib
import shutil
import subprocess
import tempfile
from pathlib import Path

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
    """The script, if it can be had. A kept one follows a hash of it and its sources."""
    sources = b"".join((SOURCE / name).read_bytes() for name in FILES)
    kept = project.root / ".cache" / "runtime" / "editor"
    stored = kept.read_bytes() if kept.is_file() else b""
    if stored[:32] == hashlib.sha256(sources + stored[32:]).digest():
        return stored[32:]
    try:
        script = bundle()
    except (OSError, subprocess.SubprocessError):
        return None
    kept.parent.mkdir(parents=True, exist_ok=True)
    kept.write_bytes(hashlib.sha256(sources + script).digest() + script)
    return script
