"""Fit a user's lists, arrays or pandas objects, a block at a time."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from mlsteps.arrays import Matrix, Vector
from mlsteps.tools.fit.solving import EPSILON, Fit, solve
from mlsteps.tools.fit.summary import Summary, block_rows
from mlsteps.tools.guard import as_floats


def length(name: str, values: Any) -> int:
    try:
        count = len(values) if not isinstance(values, str | dict | set) else None
    except TypeError:
        count = None
    if not count:
        raise ValueError(f"{name} must be a list, an array or a table, and not empty")
    return count


def column_names(name: str, values: Any, count: int) -> list[str]:
    if hasattr(values, "columns"):
        return [f"{name} column {label!r}" for label in values.columns]
    return [f"{name} column {j}" for j in range(count)] if count > 1 else [name]


def first_fault(name: str, part: Any, start: int) -> ValueError | None:
    """Name the first entry that is not a finite number. Too slow for sound rows."""
    cells: Any = np.ma.asarray(part, dtype=object).filled(np.nan).reshape(len(part), -1)
    names = column_names(name, part, cells.shape[1])
    for (i, j), cell in np.ndenumerate(cells):
        try:
            is_finite = np.isfinite(float(cell))
        except (TypeError, ValueError, OverflowError):
            is_finite = False
        if not is_finite:
            where = f"{names[j]}, row {start + i} (counting from 0)"
            return ValueError(f"{where} is {cell!r:.40}, not a finite number")
    return None


def as_block(name: str, part: Any, start: int) -> Matrix:
    try:
        block = as_floats(name, part)
    except ValueError as error:
        raise first_fault(name, part, start) or error from None
    if block.ndim > 2:
        raise ValueError(
            f"{name} must have one row an example, not shape {block.shape}"
        )
    return block.reshape(len(block), -1)


def precision_of(part: Any) -> float:
    types = part.dtypes if hasattr(part, "columns") else [getattr(part, "dtype", None)]
    coarse = [t for t in types if getattr(t, "char", "") in ("e", "f")]
    return max((float(np.finfo(t).eps) for t in coarse), default=EPSILON)


def parts(x: Any, y: Any, n: int) -> Iterator[tuple[int, Any, Any]]:
    """Slices of the user's own objects, so that no whole table is ever converted."""
    size = block_rows(n)
    if len(x) <= size:
        yield 0, x, y
        return
    for start in range(0, len(x), size):
        rows = slice(start, start + size)
        yield start, getattr(x, "iloc", x)[rows], getattr(y, "iloc", y)[rows]


def as_examples(start: int, x: Any, y: Any, n: int) -> tuple[Matrix, Vector]:
    features, answers = as_block("x", x, start), as_block("y", y, start)
    if features.shape[1] != n or answers.shape[1] != 1:
        raise ValueError("each row needs the same number of x values, and one y")
    return features, answers[:, 0]


def fit_rows(x: Any, y: Any) -> Fit:
    if length("x", x) != length("y", y):
        raise ValueError(f"x has {len(x)} rows but y has {len(y)}")
    n = x.shape[1] if getattr(x, "ndim", 0) > 1 else np.size(next(iter(x)))
    summary = Summary(n)
    for start, x_part, y_part in parts(x, y, n):
        summary.add(*as_examples(start, x_part, y_part, n))
        if not np.isfinite(summary.triangle).all() and (
            fault := first_fault("x", x_part, start) or first_fault("y", y_part, start)
        ):
            raise fault
    again = (as_examples(*part, n) for part in parts(x, y, n))
    return solve(summary, column_names("x", x, n), precision_of(x), again)
