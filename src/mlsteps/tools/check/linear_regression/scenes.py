"""The numbers that code can see at one moment, and the ways to read them as a fit."""

import contextlib
import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlsteps.tools.check.linear_regression.roles import PARAMETERS, candidates, role
from mlsteps.tools.check.loading import is_definition

Scene = dict[str, np.ndarray]
MOST_READINGS = 80
MOST_NUMBERS = 200_000  # in an array; a larger one would take too long


def numbers(value: Any) -> np.ndarray | None:
    if isinstance(value, int | float | list | tuple) or hasattr(type(value), "shape"):
        with contextlib.suppress(Exception):
            is_whole = isinstance(value, np.ndarray) and value.dtype.kind == "i"
            return np.array(value, dtype=int if is_whole else float)
    return None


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
        if prefix.count(".") < 2:
            if isinstance(value, dict) or hasattr(type(value), "columns"):
                scene |= scene_of(dict(value.items()), f"{name}.")
            elif is_definition(type(value)):
                scene |= scene_of(getattr(value, "__dict__", {}), f"{name}.")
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


@dataclass(frozen=True)
class Reading:
    """Which variables are the features, the answers and the parameters."""

    x: tuple[str, ...]
    y: str
    parameters: tuple[str, ...]  # none, if x holds finished predictions
    ones: str = ""  # where the code implies a column of ones: "first" or "last"

    @property
    def variables(self) -> tuple[str, ...]:
        return *self.x, self.y, *self.parameters

    def data(self, scene: Scene) -> tuple[np.ndarray, np.ndarray]:
        """X and y."""
        y = scene[self.y].ravel().astype(float)
        parts = [np.atleast_2d(scene[name]) for name in self.x]
        parts = [part if len(part) == len(y) else part.T for part in parts]
        first, last = ([np.ones(len(y))] * (self.ones == e) for e in ("first", "last"))
        return np.column_stack([*first, *parts, *last]).astype(float), y

    def theta(self, scene: Scene) -> np.ndarray:
        return np.hstack([scene[name].ravel() for name in self.parameters], dtype=float)

    @property
    def doubt(self) -> int:
        """How many of its variables have a name that does not say their role."""
        wanted: list[Any] = [(name, {"x", "predictions"}) for name in self.x]
        wanted += [(self.y, {"y"}), *((name, PARAMETERS) for name in self.parameters)]
        return sum(not roles & set(candidates(name)) for name, roles in wanted)


def named(scene: Scene, *roles: str | None) -> list[str]:
    """The variables with these roles, in that order. None stands for no role."""
    return [name for each in roles for name in scene if role(name) == each]


def data_sets(scene: Scene, *kinds: str | None) -> Iterator[tuple[tuple, str]]:
    for y in named(scene, "y", None, "b"):
        if (m := scene[y].size) > 1 and m in scene[y].shape:
            tables = [n for n in named(scene, *kinds) if n != y and m in scene[n].shape]
            yield from (((name,), y) for name in tables)
            flat = sorted(n for n in tables if scene[n].size == m and role(n) == "x")
            yield from [(tuple(flat), y)] * (len(flat) > 1)


def parameter_sets(scene: Scene, names: list[str], width: int) -> Iterator[tuple]:
    """Each with the place of the ones that it implies."""

    for count in range(1, min(width + 1, 4) + 1):
        for chosen in itertools.permutations(names[: 9 - count], count):
            sizes = [scene[name].size for name in chosen]
            if count > 1 and max(sizes[1:]) > 1:
                continue
            if sum(sizes) == width:
                yield chosen, ""
            elif sum(sizes) == width + 1 and count == 1:
                yield from [(chosen, "first"), (chosen, "last")]
            elif sum(sizes) == width + 1 and candidates(chosen[-1]) != ["w", "theta"]:
                yield chosen, "last"


def readings(
    pairs: Iterable[Any], data: Scene, scene: Scene, names: list[str]
) -> list[Reading]:
    """Likeliest first. `names` are the variables of `scene` that may be parameters."""
    found = []
    for x, y in itertools.islice(pairs, 40):
        width = sum(data[name].size for name in x) // data[y].size
        free = [n for n in names if n not in (*x, y) and scene[n].size <= width + 1]
        found += [Reading(x, y, *each) for each in parameter_sets(scene, free, width)]
    found.sort(key=lambda each: (each.doubt, -len(each.parameters), not each.ones))
    return found[:MOST_READINGS]
