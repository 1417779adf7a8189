"""`mlsteps check`, as a whole process."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.measure import MLSTEPS, ROOT, Row, best, run


def check_row(name: str, path: Path, status: int) -> Row:
    (ours,) = best(3, partial(run, MLSTEPS, "check", path, allowed=status))
    return Row(f"`mlsteps check`, {name}", ours, "s", target="under 1 s")


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        right, wrong = ROOT / "src/mlsteps/loops.py", Path(scratch, "wrong.py")
        yield check_row("right code", right, 0)
        for name, slip in [("a known", "error"), ("an unknown", "error * y[i]")]:
            code = right.read_text(encoding="utf-8").replace("error * x[i]", slip)
            wrong.write_text(code, encoding="utf-8")
            yield check_row(f"{name} mistake", wrong, 1)
