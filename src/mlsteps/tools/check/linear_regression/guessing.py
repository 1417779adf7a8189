"""Guess how to call a function that the program never calls."""

import ast
import functools
import importlib.util
import inspect
import itertools
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from mlsteps.tools.check.calling import attempt
from mlsteps.tools.check.linear_regression import roles
from mlsteps.tools.check.linear_regression.pieces import Piece
from mlsteps.tools.check.linear_regression.roles import COUNTS, PARAMETERS, role
from mlsteps.tools.check.linear_regression.scenes import numbers
from mlsteps.tools.check.linear_regression.surroundings import made_up_table
from mlsteps.tools.check.linear_regression.syntax import (
    attributes_set_in,
    find,
    words_in,
)
from mlsteps.tools.check.linear_regression.watching import Call, Watcher, visible
from mlsteps.tools.check.stand_ins import StandIn

TINY = np.array([[1.0, 3], [2, 2], [4, 7]])  # small enough to work by hand
SHAPES = {"flat": (-1,), "column": (-1, 1), "row": (1, -1)}
# The forms of x, y and the parameters. "ones" is a table with a first column of ones.
PAIRS = [("flat", "flat"), ("column", "column"), ("column", "row"), ("flat", "column")]
PAIRS += [("column", "flat"), ("flat", "row"), ("row", "column")]
TOGETHER = [(x, *pair) for x in ("ones", "flat", "column") for pair in PAIRS]
TOGETHER += [("ones on top", y, theta) for y in ("flat", "row") for theta in SHAPES]
APART = [("flat", "flat", "number"), ("column", "flat", "flat"), ("column",) * 3]
APART += [(x, y, w) for x in SHAPES for y in (x, "flat") for w in ("number", *SHAPES)]
SETTINGS: dict[str, Any] = {"b": 1.5, "rate": 0.01, "steps": 20, "tolerance": 1e-6}
SETTINGS |= {"penalty": 0.5, "batch": 4, "w2": -0.7, "switch": False, "file": "a.txt"}
FRAMED = r"\.(i?loc|values|to_numpy|iterrows|apply|columns)\b|\.(sample\(\)|insert\(\d)"
FRAMED += r"|(data|df|points)\['"
USUAL_ORDERS = ["x y w b rate steps", "x y theta rate steps", "x y rate steps"]


def bindings(required: dict[str, bool], outside: set[Any]) -> Iterator[dict[str, Any]]:
    """Roles for the arguments. A name that says nothing gets one that is missing."""
    options: list[Any] = [roles.candidates(name) or [None] for name in required]
    for chosen, order in itertools.product(itertools.product(*options), USUAL_ORDERS):
        taken = {*chosen, *outside} | ({"x", "y"} if "points" in chosen else set())
        taken |= {"w", "theta"} if taken & {"w", "theta"} else set()
        missing = (each for each in order.split() if each not in taken)
        binding: dict[str, Any] = {}
        for name, each in zip(required, chosen, strict=True):
            keeps_default = {None, "cost", "gradient", *binding.values()}
            if required[name] or each not in keeps_default:
                binding[name] = each or next(missing, "other")
        found = [each for each in binding.values() if each not in ("other", "switch")]
        found = [*{*found} & {"x", "y"}, *(e for e in found if e not in ("x", "y"))]
        line, has_slope = PARAMETERS & {*found}, "w" in map(role, binding)
        fits = line in (set(), {"theta"}, {"w", "b"}) or (line == {"w"} and has_slope)
        if fits and len({*found}) == len(found) and not {"points", "y"} <= {*found}:
            yield binding


def values(table: np.ndarray, layout: tuple[str, ...], kind: str) -> dict[str, Any]:
    """One for each role."""
    (x, y, theta), features = layout, table[:, :-1]
    slopes = [0.5, -0.7][: features.shape[1]]
    X = np.column_stack([np.ones(len(table)), features])
    tables = {"ones": X, "ones on top": X.T, "row": features.T, "column": features}
    found: dict[str, Any] = {
        "x": tables.get(x, features[:, 0]),
        "y": table[:, -1].reshape(SHAPES[y]),
        "predictions": (features @ slopes + 1.5).reshape(SHAPES[y]),
        "points": np.column_stack([X, table[:, -1]]) if x == "ones" else table,
        "theta": np.reshape([1.5, *slopes], SHAPES.get(theta, -1)),
        "w": np.reshape(slopes, SHAPES.get(theta, -1)),
    }
    for name, array in found.items():
        if kind in ("matrix", "list"):
            found[name] = np.asmatrix(array) if kind == "matrix" else array.tolist()
        elif kind == "pandas" and name not in PARAMETERS:
            import pandas as pd

            found[name] = pd.Series(array) if array.ndim == 1 else pd.DataFrame(array)
    found |= {"count": len(table), "other": len(slopes)}
    return found | SETTINGS | ({"w": 0.5} if theta == "number" else {})


def need(name: str) -> Any:
    return "count" if name in COUNTS else role(name)


def required_by(function: Any) -> dict[str, bool]:
    return {
        name: each.default is each.empty or isinstance(each.default, StandIn)
        for name, each in inspect.signature(function).parameters.items()
        if name != "self" and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    }


def tables(piece: Piece, outside: dict[str, Any]) -> Iterator[np.ndarray]:
    """With as many examples as the function's globals have, or as it has written in."""
    arrays = {n: a for n, v in outside.items() if (a := numbers(v)) is not None}
    sizes = [len(a) for n, a in arrays.items() if a.ndim and role(n) in ("x", "y")]
    sizes += [int(a) for n, a in arrays.items() if not a.ndim and n in COUNTS and a > 2]
    batches = any("batch" in word for word in words_in(*piece.reach()))
    sizes += [
        9 if batches else 3,
        *(int(n) for n in piece.numbers if n % 1 == 0 and 10 < n < 1000),
    ]
    for width, size in itertools.product((2, 3), list(dict.fromkeys(sizes))[:3]):
        size += 2 * (size == width)  # a square table would hide wrong shapes
        yield TINY if (size, width) == (3, 2) else made_up_table(size, width)


def forms(piece: Piece, ways: list[dict[str, Any]], absent: set[Any]) -> Iterator[Any]:
    text = " ".join(map(ast.unparse, piece.reach()))
    is_framed = re.search(FRAMED, text) and importlib.util.find_spec("pandas")
    for kind in ["pandas"] * bool(is_framed) + ["array", "matrix", "list"]:
        for binding in ways:
            line = PARAMETERS & {*binding.values(), *absent}
            usual = TOGETHER if "theta" in line else APART
            layouts = list(dict.fromkeys(usual if line else APART[:3] + TOGETHER))
            if kind == "matrix":  # NumPy can crash on one that is taken for a seed
                is_safe = all(map(role, binding))
                layouts = [each for each in layouts if is_safe and "flat" not in each]
            elif kind != "array":
                layouts = layouts[:8]
            yield from ((kind, binding, layout) for layout in layouts)


def direct_guesses(watcher: Watcher, piece: Piece) -> Iterator[Call]:
    function, owner = watcher.functions[piece], piece.name.rpartition(".")[0]
    model = function.__globals__.get(owner) if "self" in piece.arguments else None
    own, setup = required_by(function), dict[str, bool]()
    for each in getattr(model, "__mro__", [])[
        :-1
    ]:  # `**options` may go to a base class
        setup |= required_by(each)
        if not inspect.getfullargspec(each.__init__).varkw:
            break
    outside = dict.fromkeys(watcher.declared, StandIn("")) | visible(
        piece, function.__globals__
    )
    lacking = [n for n in piece.globals if isinstance(outside.get(n), StandIn)]
    called = {ast.unparse(each.func) for each in find(piece.node, ast.Call)}
    absent = {name: need(name) for name in {*lacking} - called}
    every = bindings(own | setup, set(map(role, outside)) - {"w", "b"})
    ways = list({str(binding): binding for binding in every}.values())
    ways.sort(key=lambda binding: PARAMETERS & {*binding.values()} == {"w"})
    # A descent may be handed the program's own cost and gradient.
    helpers: dict[Any, Any] = {
        "cost": lambda *args: np.nan,
        "gradient": StandIn("gradient"),
    }
    for other in watcher.pieces:
        if roles.hint(other.name) in helpers and other.name in watcher.namespace:
            helpers[roles.hint(other.name)] = watcher.namespace[other.name]
    # Another method may be meant to set these first.
    attributes = attributes_set_in(watcher.tree) & words_in(*piece.reach())
    for table in tables(piece, outside):
        for kind, binding, layout in forms(piece, ways[:4], {*absent.values()}):
            given = usual = values(table, layout, kind)
            labels = watcher.surroundings.labels() if kind == "pandas" else []
            if len(labels) == np.shape(given["points"])[1]:
                given["points"].columns = sorted(labels, key=lambda n: role(n) == "y")
            supplied = {n: given[r] for n, r in absent.items() if r in given}
            given = {name: (helpers | given)[each] for name, each in binding.items()}
            arguments = {name: given[name] for name in own if name in given}
            if model:
                build = functools.partial(
                    model, **{n: given[n] for n in setup if n in given}
                )
                built = attempt(watcher, build, {}, 1).result or object.__new__(model)
                arguments["self"] = built
                for name in attributes:
                    if getattr(built, name, None) is None and need(name) in usual:
                        setattr(built, name, usual[need(name)])
                    elif not hasattr(built, name):
                        setattr(built, name, StandIn(name))
            bound = inspect.signature(function).bind_partial(**arguments)
            bound.apply_defaults()
            yield Call(function, bound.arguments, supplied, "guessed")


def guesses(watcher: Watcher, piece: Piece) -> Iterator[Call]:
    """First the calls that an unused `main()`, or `fit(X, y)`, would make to it."""
    for driver in list(watcher.functions):
        is_simple = {*driver.arguments} <= {"self"} or driver.roles >= {"x", "y"}
        if is_simple and not driver.claim and piece.node in driver.reach()[1:]:
            for call in itertools.islice(
                direct_guesses(watcher, driver), 12 if driver.arguments else 1
            ):
                yield from watcher.replay(driver, call).calls.get(piece, {}).values()
    if piece in watcher.functions:
        yield from direct_guesses(watcher, piece)
