"""Keep slow results on disk, under a hash of everything that they depend on."""

import functools
import hashlib
import pickle
import sys
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

from lessonkit.project import FIGURE_FONT, Project
from mlsteps.tools import translation

Result = TypeVar("Result")
LIBRARIES = ("numpy", "pandas", "matplotlib", "scikit-learn")
KIT = Path(__file__).parent
TRANSLATION = Path(translation.__file__)
# The code that shapes a slow result, by the ending of the result's name. A change to
# any other code leaves it cached. The remaining results depend on the whole package.
SHAPED_BY = {
    ".run": ["catalogue.py", "recording.py", "running/*.*"],
    ".packed": [
        "browser/packing.py",
        "browser/sources.py",
        "browser/stand_ins/*.py",
        "browser/typefaces.py",
        "browser/warm_up.*",
        "export/archive.py",
    ],
}


@functools.cache
def toolchain(ending: str) -> bytes:
    """A hash of this package, Python and the libraries that shape a result."""
    digest = hashlib.sha256(repr([sys.version, *map(version, LIBRARIES)]).encode())
    own = [
        p for pattern in SHAPED_BY.get(ending, ["**/*.*"]) for p in KIT.glob(pattern)
    ]
    translating = [] if ending == ".packed" else [TRANSLATION]
    for path in [FIGURE_FONT, *translating, *sorted(own)]:
        if "__pycache__" not in path.parts:
            digest.update(path.read_bytes())
    return digest.digest()


class Slot:
    """The place of one result.

    Its file starts with one hash of the inputs and the content, so a file that is
    stale, cut short or damaged is simply a miss.
    """

    def __init__(self, project: Project, name: str, inputs: Any) -> None:
        # The browser's Python depends on no lesson, so it is kept with its downloads.
        folder = "runtime" if name.endswith(".packed") else "lessonkit"
        self.path = project.root / ".cache" / folder / name
        tools = toolchain(self.path.suffix)
        self.key = hashlib.sha256(tools + repr(inputs).encode()).digest()

    def load(self) -> Any:
        stored = self.path.read_bytes() if self.path.is_file() else b""
        is_sound = stored[:32] == hashlib.sha256(self.key + stored[32:]).digest()
        return pickle.loads(stored[32:]) if is_sound else None

    def store(self, result: Any) -> None:
        content = pickle.dumps(result)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_bytes(hashlib.sha256(self.key + content).digest() + content)


def cached(
    project: Project, name: str, inputs: Any, compute: Callable[[], Result]
) -> Result:
    """The stored result for these inputs, or else a fresh one, which is stored."""
    slot = Slot(project, name, inputs)
    result = slot.load()
    if result is None:
        slot.store(result := compute())
    return result
