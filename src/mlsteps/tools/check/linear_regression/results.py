"""The numbers in a function's result that could be its answer."""

import contextlib
from typing import Any

import numpy as np

from mlsteps.tools.check.linear_regression.argument_shapes import Layout
from mlsteps.tools.check.stand_ins import UnavailableError

# By place in the result. A key that ends in "w" or "b" holds only that half of a pair.
Readings = dict[str, np.ndarray]


def leaves(result: Any) -> list[np.ndarray]:
    if isinstance(result, dict):
        result = tuple(result.values())
    if isinstance(result, tuple) or (isinstance(result, list) and len(result) < 5):
        return [leaf for item in result for leaf in leaves(item)]
    with contextlib.suppress(TypeError, ValueError, OverflowError, UnavailableError):
        if result is not None and not isinstance(result, str):
            return [np.array(result, dtype=float)]
    return []


def numbers(result: Any) -> Readings:
    found = leaves(result)
    return {f"{i}": leaf.ravel() for i, leaf in enumerate(found) if leaf.size == 1}


def pairs(result: Any, layout: Layout, any_order: bool) -> Readings:
    """Each as (slope, intercept). Places are also counted from the end, since a
    history that comes first has a different length at each call."""
    found, readings = leaves(result), {}
    for i, leaf in enumerate(found):
        both = found[i : i + 2]
        if leaf.size == 2 or (leaf.ndim == 2 and leaf.shape[1] == 2 and leaf.size):
            pair, place = leaf.ravel()[-2:], "array"
        elif [item.size for item in both] == [1, 1]:
            pair, place = np.array([item.item() for item in both]), "numbers"
        else:
            continue
        for index in (i, i - len(found)):
            readings[f"{index} {place}"] = np.array(layout.as_line(pair))
            if any_order:
                readings[f"{index} {place} swapped"] = np.array(
                    layout.as_line(pair[::-1])
                )
    return readings


def halves(result: Any, names: str) -> Readings:
    """A lone number, as the slope's or the intercept's part of a pair."""
    first = list(numbers(result).items())[:1]
    if len(names) > 1 and len(leaves(result)) > 1:
        return {}
    return {f"{place} {name}": value for place, value in first for name in names}


def columns(key: str) -> slice:
    return {"w": slice(0, 1), "b": slice(1, 2)}.get(key.split()[-1], slice(None))


def has_grown(result: Any, m: int) -> bool:
    """A parameter for each example: the mark of broadcasting."""
    return any(leaf.shape in ((2, m), (m, m)) for leaf in leaves(result)[:1])
