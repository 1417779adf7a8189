"""Other calls in the form of a recorded one; and guesses, for what is never called."""

import ast
import copy
import functools
import importlib.util
import inspect
import itertools
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from mlsteps.tools.check.calling import attempt
from mlsteps.tools.check.linear_regression import roles
from mlsteps.tools.check.linear_regression.pieces import Piece, find
from mlsteps.tools.check.linear_regression.roles import PARAMETERS, role
from mlsteps.tools.check.linear_regression.scenes import Reading, numbers
from mlsteps.tools.check.linear_regression.surroundings import made_up_table
from mlsteps.tools.check.linear_regression.watching import Call, Watcher, visible
from mlsteps.tools.check.loading import is_definition
from mlsteps.tools.check.stand_ins import StandIn

TINY = np.array([[1.0, 3], [2, 2], [4, 7]])  # small enough to work by hand
SHAPES = {"flat": (-1,), "column": (-1, 1), "row": (1, -1)}
# The forms of x, y and the parameters. "ones" is a table with a first column of ones.
PAIRS = [("flat", "flat"), ("column", "column"), ("column", "row"), ("flat", "column")]
PAIRS += [("column", "flat"), ("flat", "row")]
TOGETHER = [(x, *pair) for x in ("ones", "flat", "column") for pair in PAIRS]
TOGETHER += [("ones on top", y, theta) for y in ("flat", "row") for theta in SHAPES]
APART = [("flat", "flat", "number"), ("column", "flat", "flat"), ("column",) * 3]
APART += [(x, y, w) for x in SHAPES for y in (x, "flat") for w in ("number", *SHAPES)]
SETTINGS: dict[str, Any] = {"b": 1.5, "rate": 0.01, "steps": 20, "tolerance": 1e-6}
SETTINGS |= {"penalty": 0.5, "switch": False, "file": "a.txt"}
USUAL_ORDERS = ["x y w b rate steps", "x y theta rate steps", "x y rate steps"]
COUNTS = ("m", "n", "N")


def shifted(name: str, value: Any, kinds: frozenset[Any] = PARAMETERS) -> Any:
    """Other numbers in the same form: mistakes hide at zero, and in centred data."""
    array = numbers(value)
    possible = {*roles.candidates(name), role(name) or type(value)}
    if name in COUNTS and isinstance(value, float) and value > 1 and value.is_integer():
        return value  # as in `m = float(len(y))`
    if is_definition(type(value)) and hasattr(value, "__dict__"):
        value = copy.copy(value)
        vars(value).update({key: shifted(key, v) for key, v in vars(value).items()})
    elif array is not None and kinds & possible:
        rng = np.random.default_rng(list(name.encode()))
        noise = rng.uniform(0.2, 1, array.shape).round(2)
        for axis in (0, 1) if array.ndim == 2 and role(name) in ("x", None) else ():
            noise *= ~((array == 1).all(axis, keepdims=True) & (array.shape[axis] > 1))
        if isinstance(value, np.ndarray):
            noise = np.ceil(2 * noise) if value.dtype.kind in "iu" else noise
            return value + noise.astype(value.dtype)
        if isinstance(value, list | float) or (isinstance(value, int) and not value):
            return (array + noise).tolist()
    return value


def elsewhere(call: Call) -> Call:
    unnamed = [np.ndarray] if call.origin == "guessed" else []  # these are ours
    kinds = frozenset([*PARAMETERS, "x", "y", *unnamed])
    arguments = {name: shifted(name, v, kinds) for name, v in call.arguments.items()}
    outside = {name: shifted(name, value) for name, value in call.globals.items()}
    data = {n: v for n, v in arguments.items() if role(n) in ("x", "y")}
    is_pair = [isinstance(v, np.ndarray) and v.shape[:1] == (2,) for v in data.values()]
    sees_size = {*COUNTS} & {*arguments, *outside} or "x" in map(role, outside)
    if is_pair == [True, True] and not sees_size:  # with m = 2, half a sum is the mean
        arguments |= {n: np.concatenate([v, v[:1]]) for n, v in data.items()}
    return replace(call, arguments=arguments, globals=outside)


def widened(call: Call, reading: Reading) -> Call | None:
    """The call with one more feature, if it is given a table of them."""
    arguments = elsewhere(call).arguments
    X, y = arguments.get(reading.x[0]), arguments.get(reading.y, ())
    if not isinstance(X, np.ndarray) or X.ndim != 2 or len(X) != np.size(y):
        return None
    arguments[reading.x[0]] = np.hstack([X, made_up_table(len(X), 2)[:, :1]])
    old = arguments.get(reading.parameters[0])
    if isinstance(old, np.ndarray) and old.ndim:
        axis = int(np.argmax(old.shape))
        more = np.concatenate([old, old.take([0], axis) + 0.3], axis)
        arguments[reading.parameters[0]] = more
    return replace(call, arguments=arguments, origin="guessed")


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
    sizes += [3, *(int(n) for n in piece.numbers if n % 1 == 0 and 10 < n < 1000)]
    for width, size in itertools.product((2, 3), list(dict.fromkeys(sizes))[:3]):
        yield TINY if (size, width) == (3, 2) else made_up_table(size, width)


def forms(piece: Piece, ways: list[dict[str, Any]], absent: set[Any]) -> Iterator[Any]:
    has_pandas = importlib.util.find_spec("pandas")
    is_framed = has_pandas and piece.mentions("i?loc|values|to_numpy|iterrows|apply")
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


def guesses(watcher: Watcher, piece: Piece) -> Iterator[Call]:
    function, owner = watcher.functions[piece], piece.name.rpartition(".")[0]
    model = function.__globals__.get(owner) if "self" in piece.arguments else None
    own, setup = required_by(function), required_by(model) if model else {}
    outside = dict.fromkeys(watcher.declared, StandIn("")) | visible(
        piece, function.__globals__
    )
    lacking = [n for n in piece.globals if isinstance(outside.get(n), StandIn)]
    called = {ast.unparse(each.func) for each in find(piece.node, ast.Call)}
    absent = {n: "count" if n in COUNTS else role(n) for n in {*lacking} - called}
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
    for table in tables(piece, outside):
        for kind, binding, layout in forms(piece, ways[:4], {*absent.values()}):
            given = values(table, layout, kind)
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
                arguments["self"] = attempt(watcher, build, {}, 1).result
            bound = inspect.signature(function).bind_partial(**arguments)
            bound.apply_defaults()
            yield Call(function, bound.arguments, supplied, "guessed")
