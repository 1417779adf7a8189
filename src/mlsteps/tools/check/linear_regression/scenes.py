"""The numbers that code can see at one moment."""

import contextlib
from typing import Any

import numpy as np

from mlsteps.tools.check.linear_regression.roles import role
from mlsteps.tools.check.loading import is_definition

Scene = dict[str, np.ndarray]
MOST_NUMBERS = 200_000  # in an array; a larger one would take too long


def numbers(value: Any) -> np.ndarray | None:
    if isinstance(value, int | float | list | tuple) or hasattr(type(value), "shape"):
        with contextlib.suppress(Exception):
            is_whole = isinstance(value, np.ndarray) and value.dtype.kind == "i"
            return np.array(value, dtype=int if is_whole else float)
    return None


def columns_of(records: Any) -> dict[Any, Any]:
    """Of a list of dictionaries, or of named tuples."""
    first: Any = records[0] if isinstance(records, list) and records else None
    with contextlib.suppress(Exception):
        if type(first) is dict:
            return {key: [each[key] for each in records] for key in first}
        if isinstance(first, tuple):
            return dict(
                zip(
                    vars(type(first))["_fields"],
                    zip(*records, strict=True),
                    strict=True,
                )
            )
    return {}


def scene_of(variables: dict[Any, Any], prefix: str = "") -> Scene:
    """Also looks inside dictionaries, the learner's objects, and tables of points."""
    scene = {}
    for key, value in list(variables.items())[:200]:
        name, array = f"{prefix}{key}", numbers(value)
        if array is not None and 0 < array.size < MOST_NUMBERS and array.ndim < 3:
            scene[name] = array
            is_table = array.ndim == 2 and array.shape[1] > 1
            if is_table and role(name) in (None, "points"):
                scene |= {f"{name}.x": array[:, :-1], f"{name}.y": array[:, -1]}
        is_flat = isinstance(value, int | float | np.ndarray)
        if not is_flat and prefix.removeprefix("global.").count(".") < 2:
            if isinstance(value, dict) or hasattr(type(value), "columns"):
                scene |= scene_of(dict(value.items()), f"{name}.")
            elif columns := columns_of(value):
                scene |= scene_of(columns, f"{name}.")
            elif is_definition(type(value)):
                own = {**vars(type(value)), **getattr(value, "__dict__", {})}
                scene |= scene_of(own, f"{name}.")
            elif array is None and isinstance(value, list | tuple) and len(value) < 4:
                scene |= scene_of(dict(enumerate(value)), f"{name}.")
    return scene


def unchanged(first: Scene, *later: Scene) -> set[str]:
    return {
        name
        for name, array in first.items()
        if all(np.array_equal(array, scene.get(name, ())) for scene in later)
    }


def leaves(result: Any) -> list[np.ndarray]:
    """The arrays and numbers in a function's result."""
    if isinstance(result, dict):
        result = tuple(result.values())
    if isinstance(result, tuple) or (isinstance(result, list) and len(result) < 5):
        return [leaf for item in result for leaf in leaves(item)]
    return [] if (array := numbers(result)) is None else [array]


def named(scene: Scene, *roles: str | None) -> list[str]:
    """The variables with these roles, in that order. None stands for no role."""
    return [name for each in roles for name in scene if role(name) == each]
