"""`mlsteps check` as a whole process, on one file and on a class."""

import json
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.measure import MLSTEPS, ROOT, Row, best, run

CLASS_SIZE = 40
# What stands for `error * x[i]` in the course's own loops, and the exit status.
KINDS = {
    "right code": ("error * x[i]", 0),
    "a known mistake": ("error", 1),
    "an unknown mistake": ("error * y[i]", 1),
}


def write_program(path: Path, term: str) -> Path:
    code = (ROOT / "src/mlsteps/loops.py").read_text(encoding="utf-8")
    path.write_text(code.replace("error * x[i]", term), encoding="utf-8")
    return path


def class_row(folder: Path) -> Row:
    kinds = (list(KINDS.values()) * CLASS_SIZE)[:CLASS_SIZE]
    statuses = {
        write_program(folder / f"{number:02}.py", term): status
        for number, (term, status) in enumerate(kinds)
    }

    def together() -> None:
        files = json.loads(run(MLSTEPS, "check", folder, "--json", allowed=1))["files"]
        assert [file["status"] for file in files] == list(statuses.values())

    def one_by_one() -> None:
        for path, status in statuses.items():
            run(MLSTEPS, "check", path, allowed=status)

    ours, singly = best(1, together, one_by_one)
    work = f"`mlsteps check`, {CLASS_SIZE} files"
    return Row(work, ours, "s", singly, "one run a file", "3x")


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        for name, (term, status) in KINDS.items():
            path = write_program(Path(scratch, "one.py"), term)
            (ours,) = best(3, partial(run, MLSTEPS, "check", path, allowed=status))
            yield Row(f"`mlsteps check`, {name}", ours, "s", target="under 1 s")
    with tempfile.TemporaryDirectory() as scratch:
        yield class_row(Path(scratch))
