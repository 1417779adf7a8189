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
from mlsteps.tools.check.linear_regression.detaching import detach
from mlsteps.tools.check.linear_regression.pieces import Piece
from mlsteps.tools.check.linear_regression.roles import COUNTS, PARAMETERS, role
from mlsteps.tools.check.linear_regression.scenes import numbers
from mlsteps.tools.check.linear_regression.surroundings import (
    column_labels,
    made_up_table,
)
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
FRAMED = r"\.(i?loc|ix|index|values|to_numpy|iterrows|apply|columns)\b"
FRAMED += r"|\.(sample\(\)|insert\(\d)"
FRAMED += r"|(data|df|points)(\['|\.(?!shape|size|T\b)\w+\b[^(])"
ONLY_ONE = PARAMETERS | {"w2", "points", "count", "steps"}
USUAL_ORDERS = ["x y w b rate steps", "x y theta rate steps", "x y rate steps"]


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
        found = [*binding.values()]
        found = [*{*found} - ONLY_ONE, *(each for each in found if each in ONLY_ONE)]
        line, has_slope = PARAMETERS & {*found}, "w" in map(role, binding)
        fits = line in (set(), {"theta"}, {"w", "b"}) or (line == {"w"} and has_slope)
        rates = {name.rstrip("_012") for name in binding if binding[name] == "rate"}
        if (
            fits
            and len(rates) < 2
            and len({*found}) == len(found)
            and not {"points", "y"} <= {*found}
        ):
            yield binding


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


def is_blank(value: Any) -> bool:
    """Like `0` or `[]`, which a fit will replace."""
    return (array := numbers(value)) is not None and array.size < 2 and not array.any()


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
    written = [int(n) for n in piece.numbers if n % 1 == 0 and 10 < n < 1000]
    sizes += [*(2 * n for n in written[:1]), 9] if batches else [3, *written]
    lengths = [a.size + 1 for n, a in arrays.items() if role(n) in ("w", "theta")]
    has_three = sum(role(name) in PARAMETERS for name in piece.arguments) > 2
    widths = dict.fromkeys(
        [2 + has_three, 3, *lengths, *(n - 1 for n in lengths if n > 2)]
    )
    for size, width in itertools.product([*dict.fromkeys([*sizes, 20])][:3], widths):
        size += 2 * (size == width)  # a square table would hide wrong shapes
        yield TINY if (size, width) == (3, 2) else made_up_table(size, width)


def forms(piece: Piece, ways: list[dict[str, Any]], absent: set[Any]) -> Iterator[Any]:
    text = " ".join(map(ast.unparse, piece.reach()))
    is_framed = re.search(FRAMED, text) and importlib.util.find_spec("pandas")
    for kind in ["pandas"] * bool(is_framed) + ["array", "matrix", "list"]:
        for binding in ways:
            line = PARAMETERS & {*binding.values(), *absent}
            usual = TOGETHER if "theta" in line else APART
            layouts = list(
                dict.fromkeys(usual if line else APART[:3] + TOGETHER + [("row",) * 3])
            )
            if kind == "matrix":  # NumPy can crash on one that is taken for a seed
                is_safe = all(map(role, binding))
                layouts = [each for each in layouts if is_safe and "flat" not in each]
            elif kind != "array":
                layouts = layouts[:8]
            yield from ((kind, binding, layout) for layout in layouts)


def direct_guesses(watcher: Watcher, piece: Piece) -> Iterator[Call]:
    function = watcher.functions[piece]
    model = function.__globals__.get(piece.owner) if "self" in piece.arguments else None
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
    # The constructor may be given the same things as the method, or keep a default.
    twins = {
        n: role(n) for n in setup if setup[n] and role(n) in {*map(role, own)} - {None}
    }
    free = {n: r for n, r in setup.items() if r or role(n) not in PARAMETERS}
    free = {name: r for name, r in free.items() if name not in twins}
    every = bindings(own | free, set(map(role, outside)) - {"w", "b"})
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
    read = find(ast.Tuple(list[Any](piece.reach())), ast.Attribute)
    attributes = attributes_set_in(watcher.tree) & {
        each.attr for each in read if isinstance(each.ctx, ast.Load)
    }
    needs = {name: need(name) for name in attributes}
    if "b" in needs.values():  # then `coef_` holds the slopes alone
        needs |= {name: "w" for name in needs if needs[name] == "theta"}
    for table in tables(piece, outside):
        for kind, binding, layout in forms(piece, ways[:4], {*absent.values()}):
            given = usual = values(table, layout, kind)
            labels = column_labels(*piece.reach()) if kind == "pandas" else []
            if len(labels) == np.shape(given["points"])[1]:
                given["points"].columns = sorted(labels, key=lambda n: role(n) == "y")
            supplied = {n: given[r] for n, r in absent.items() if r in given}
            given = {name: (helpers | given)[each] for name, each in binding.items()}
            arguments = {name: given[name] for name in own if name in given}
            if model:
                given = {n: usual.get(r or "") for n, r in twins.items()} | given
                build = functools.partial(
                    model, **{n: given[n] for n in setup if n in given}
                )
                built = attempt(watcher, build, {}, 1).result or object.__new__(model)
                arguments["self"] = built
                for name in attributes:
                    value = getattr(built, name, None)
                    is_unset = value is None or (
                        needs[name] == "theta" and not piece.trains and is_blank(value)
                    )
                    if is_unset and needs[name] in usual:
                        setattr(built, name, usual[needs[name]])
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
    if piece not in watcher.functions:
        detach(watcher, piece)
    if piece in watcher.functions:
        yield from direct_guesses(watcher, piece)
