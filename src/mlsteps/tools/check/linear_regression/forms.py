"""The forms in which learners' functions take their data, likeliest first."""

import importlib.util
import itertools
import re
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from mlsteps.tools.check.linear_regression import roles
from mlsteps.tools.check.linear_regression.made_up import column_labels, made_up_table
from mlsteps.tools.check.linear_regression.pieces import Piece
from mlsteps.tools.check.linear_regression.roles import COUNTS, PARAMETERS, role
from mlsteps.tools.check.linear_regression.scenes import numbers
from mlsteps.tools.check.linear_regression.syntax import (
    words_in,
)

TINY = np.array([[1.0, 3], [2, 2], [4, 7]])  # small enough to work by hand
SHAPES = {"flat": (-1,), "column": (-1, 1), "row": (1, -1)}
# The forms of x, y and the parameters. "ones" is a table with a first column of ones.
PAIRS = [("flat", "flat"), ("column", "column"), ("column", "row"), ("flat", "column")]
PAIRS += [("column", "flat"), ("flat", "row"), ("row", "column")]
TOGETHER = [(x, *pair) for x in ("ones", "flat", "column") for pair in PAIRS]
TOGETHER += [("ones on top", y, theta) for y in ("flat", "row") for theta in SHAPES]
APART = [("flat", "flat", "number"), ("column", "flat", "flat"), ("column",) * 3]
APART += [(x, y, w) for x in SHAPES for y in (x, "flat") for w in ("number", *SHAPES)]
SETTINGS: dict[str, Any] = {"b": 1.5, "rate": 0.01, "steps": 12, "tolerance": 1e-6}
SETTINGS |= {"penalty": 0.5, "batch": 4, "w2": -0.7, "switch": True, "file": "a.txt"}
FRAMED = r"\.(i?loc|ix|index|values|to_numpy|iterrows|apply|columns)\b"
FRAMED += r"|\.(sample\(\)|insert\(\d)"
FRAMED += r"|(data|df|points)(\['|\.(?!shape|size|T\b)\w+\b[^(])"
COUNTS_ROWS = r"(?i)len\(y\)|\by\.shape\[0\]"  # and would find one example in a row
MIXES = r"mat(rix)?\((np\.)?(zeros|ones)"  # which it may multiply with its arguments
ONLY_ONE = PARAMETERS | {"w2", "points", "count", "steps"}
USUAL_ORDERS = ["x y w b rate steps", "x y theta rate steps", "x y rate steps"]
USUAL_ORDERS += ["theta x y rate steps", "x y"]


def is_whole(binding: dict[str, Any]) -> bool:
    """Whether the roles make up one line, one set of data and one rate."""
    found = [*binding.values()]
    line, has_slope = PARAMETERS & {*found}, "w" in map(role, binding)
    rates = {name.rstrip("_012") for name in binding if binding[name] == "rate"}
    return (
        (line in (set(), {"theta"}, {"w", "b"}) or (line == {"w"} and has_slope))
        and all(found.count(each) < 2 for each in ONLY_ONE)
        and len(rates) < 2
        and not {"points", "y"} <= {*found}
    )


def bindings(required: dict[str, bool], outside: set[Any]) -> Iterator[dict[str, Any]]:
    """Roles for the arguments. A name that says nothing gets one that is missing."""
    options: list[Any] = [roles.candidates(name) or [None] for name in required]
    for chosen, order in itertools.product(itertools.product(*options), USUAL_ORDERS):
        taken = {*chosen, *outside} | ({"x", "y"} if "points" in chosen else set())
        taken |= {"w", "theta"} if taken & {"w", "theta"} else set()
        taken |= {"x", *PARAMETERS} if "predictions" in chosen else set()
        missing = (each for each in order.split() if each not in taken)
        binding: dict[str, Any] = {}
        for name, each in zip(required, chosen, strict=True):
            keeps_default = {None, "cost", "gradient", *binding.values()}
            if required[name] or each not in keeps_default:
                binding[name] = each or next(missing, "other")
        yield from [binding] * is_whole(binding)


def values(table: np.ndarray, layout: tuple[str, ...], kind: str) -> dict[str, Any]:
    """One for each role."""
    (x, y, theta), features = layout, table[:, :-1]
    slopes = np.resize([0.5, -0.7, 0.2], features.shape[1])
    X = np.column_stack([np.ones(len(table)), features])
    tables = {"ones": X, "ones on top": X.T, "row": features.T, "column": features}
    found: dict[str, Any] = {
        "x": tables.get(x, features[:, 0]),
        "y": table[:, -1].reshape(SHAPES[y]),
        "predictions": (features @ slopes + 1.5).reshape(SHAPES[y]),
        "errors": (table[:, -1] - table[:, -1].mean() + 0.5).reshape(SHAPES[y]),
        "points": np.column_stack([X, table[:, -1]]) if x == "ones" else table,
        "theta": np.reshape([1.5, *slopes], SHAPES.get(theta, -1)),
        "w": np.reshape(slopes, SHAPES.get(theta, -1)),
    }
    for name, array in found.items():
        if kind == "list" or (kind == "matrix" and array.ndim > 1):
            found[name] = np.asmatrix(array) if kind == "matrix" else array.tolist()
        elif kind == "pandas" and name not in PARAMETERS:
            import pandas as pd

            found[name] = pd.Series(array) if array.ndim == 1 else pd.DataFrame(array)
    found |= {"count": len(table), "other": len(slopes)}
    found["generator"] = np.random.default_rng(0)
    return found | SETTINGS | ({"w": 0.5} if theta == "number" else {})


def tables(piece: Piece, outside: dict[str, Any]) -> Iterator[np.ndarray]:
    """With as many examples as the function's globals have, or as it has written in."""
    arrays = {n: a for n, v in outside.items() if (a := numbers(v)) is not None}
    sizes = [len(a) for n, a in arrays.items() if a.ndim and role(n) in ("x", "y")]
    sizes += [int(a) for n, a in arrays.items() if not a.ndim and n in COUNTS and a > 2]
    batches = any(
        re.search("batch|^choice$", word) for word in words_in(*piece.reach())
    )
    sizes = [size for size in sizes if size > 1]
    written = [int(n) for n in piece.numbers if n % 1 == 0 and 10 < n < 1000]
    sizes += [*(2 * n for n in written[:1]), 9, 20] if batches else [3, *written]
    lengths = [a.size + 1 for n, a in arrays.items() if role(n) in ("w", "theta")]
    lengths += [
        a.shape[1] + 1 for n, a in arrays.items() if role(n) == "x" and a.ndim > 1
    ]
    has_three = sum(role(name) in PARAMETERS for name in piece.arguments) > 2
    widths = dict.fromkeys(
        [2 + has_three, 3, *lengths, *(n - 1 for n in lengths if n > 2)]
    )
    for size, width in itertools.product([*dict.fromkeys(sizes)][:3], widths):
        size += 2 * (size == width)  # a square table would hide wrong shapes
        yield TINY if (size, width) == (3, 2) else made_up_table(size, width)


def layouts(kind: str, binding: dict[str, Any], absent: set[Any]) -> list[Any]:
    line = PARAMETERS & {*binding.values(), *absent}
    usual = TOGETHER if "theta" in line else APART
    found = [*dict.fromkeys(usual if line else [*APART[:3], *TOGETHER, ("row",) * 3])]
    if kind == "matrix":  # NumPy can crash on one that is taken for a seed
        found = [each for each in found if "flat" not in each[::2]]
        return sorted(found, key=lambda e: "flat" in e) * all(map(role, binding))
    return found if kind == "array" else found[:8]


def forms(
    piece: Piece, ways: Iterable[Any], outside: dict[str, Any], absent: set[Any]
) -> Iterator[tuple[dict[str, Any], dict[Any, Any]]]:
    """A role for each argument, and a value for each role."""
    ways = [*{str(binding): binding for binding in ways}.values()]
    ways.sort(key=lambda binding: PARAMETERS & {*binding.values()} == {"w"})
    text = piece.whole_text
    is_framed = re.search(FRAMED, text) and importlib.util.find_spec("pandas")
    labels = column_labels(*piece.reach()) if is_framed else []
    kinds = ["pandas"] * bool(is_framed) + ["array", "matrix", "list"]
    kinds.sort(key=lambda kind: not (kind == "matrix" and re.search(MIXES, text)))
    for table in tables(piece, outside):
        for kind, binding in itertools.product(kinds, ways[:5]):
            for layout in layouts(kind, binding, absent):
                if layout[1] == "row" and re.search(COUNTS_ROWS, text):
                    continue
                given = values(table, layout, kind)
                if kind == "pandas" and len(labels) == given["points"].shape[1]:
                    given["points"].columns = sorted(
                        labels, key=lambda n: role(n) == "y"
                    )
                yield binding, given
