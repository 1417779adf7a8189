"""What a lesson script tells the build about itself."""

import atexit
import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

# One lesson runs in one process, so these hold that lesson's results.
VALUES: dict[str, Any] = {}
TIMINGS: dict[str, Any] = {}
SHARED: dict[str, Any] = {}


def plain(value: Any) -> Any:
    """A copy made of Python's own numbers, strings, lists and dicts."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, str):
        return str(value)
    if isinstance(value, int | float):
        return value
    raise TypeError(f"cannot record a {type(value).__name__}")


def store(table: dict[str, Any], values: dict[str, Any]) -> None:
    for name, value in values.items():
        if name in VALUES or name in TIMINGS:
            raise ValueError(f"{name} is recorded twice")
        table[name] = plain(value)


def record(**values: Any) -> None:
    """Name results, for pages to quote as `{{ name }}` and for tests to assert."""
    store(VALUES, values)


def record_timing(**values: Any) -> None:
    """Name results that differ from run to run, so need no expected value."""
    store(TIMINGS, values)


def share(**values: Any) -> None:
    """Hand data to the page's playground."""
    SHARED.update(plain(values))


def use_data(*names: str) -> None:
    """Declare the files in data/ that the lesson opens by their bare names.

    The build reads this call without running it. Under `python lessons/x.py` it
    moves to a scratch folder that holds the files, as a reader's folder would.
    """
    data = Path(sys.argv[0]).resolve().parent.parent / "data"
    folder = tempfile.mkdtemp(prefix="lesson-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    atexit.register(os.chdir, Path.cwd())  # Windows cannot remove the current folder
    for name in names:
        shutil.copy(data / name, folder)
    os.chdir(folder)
