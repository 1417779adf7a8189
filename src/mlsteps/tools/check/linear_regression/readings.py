"""The ways in which the variables in sight may be x, y and the parameters."""

import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlsteps.tools.check.linear_regression.roles import PARAMETERS, candidates, role
from mlsteps.tools.check.linear_regression.scenes import Scene, named

MOST_READINGS = 80
MOST_PARAMETERS = 3  # a longer array may be data, whatever its name
ALSO_DATA = "w", "b", "theta", "cost", "count", "steps", "rate"
MOST_FEATURES = 100  # a wider table is likelier to weigh each pair of examples


@dataclass(frozen=True)
class Reading:
    """Which variables are the features, the answers and the parameters."""

    x: tuple[str, ...]
    y: str  # "" if x holds finished errors
    parameters: tuple[str, ...]  # none, in a fit or if x holds predictions
    ones: str = ""  # where the code implies a column of ones: "first" or "last"
    is_fit: bool = False  # which starts from no parameters

    @property
    def variables(self) -> tuple[str, ...]:
        return *self.x, *filter(None, [self.y]), *self.parameters

    @property
    def words(self) -> set[str]:
        """Its parameters, as the code spells them."""
        return {re.sub(r".*\.(_[A-Z]\w*?(?=__))?|\[.*", "", n) for n in self.parameters}

    def data(self, scene: Scene) -> tuple[np.ndarray, np.ndarray]:
        """X and y."""
        y = (scene[self.y] if self.y else 0 * scene[self.x[0]]).ravel().astype(float)
        parts = [np.atleast_2d(scene[name]) for name in self.x]
        parts = [part if len(part) == len(y) else part.T for part in parts]
        first, last = ([np.ones(len(y))] * (self.ones == e) for e in ("first", "last"))
        return np.column_stack([*first, *parts, *last]).astype(float), y

    def theta(self, scene: Scene) -> np.ndarray:
        return np.hstack([scene[name].ravel() for name in self.parameters], dtype=float)

    @property
    def doubt(self) -> int:
        """How many of its variables have a name that does not say their role."""
        is_finished = not (self.parameters or self.is_fit)
        wanted: list[Any] = [
            (n, {"predictions", "y" if is_finished else "x"}) for n in self.x
        ]
        wanted += [(self.y, {"y"}), *((name, PARAMETERS) for name in self.parameters)]
        return sum(not roles & set(candidates(name)) for name, roles in wanted)


def data_sets(scene: Scene, *kinds: str | None) -> Iterator[tuple[tuple, str]]:
    """With the kind None, data may have any name, such as `size`, `weight` or `t`."""
    either = [name for name in named(scene, "theta") if "y" in candidates(name)]
    others = named(scene, *ALSO_DATA) if None in kinds else []
    others = [name for name in others if scene[name].size > MOST_PARAMETERS]
    for y in dict.fromkeys(named(scene, "y", None, "b") + either + others):
        if (m := scene[y].size) > 1 and m in scene[y].shape:
            tables = [
                n
                for n in named(scene, *kinds) + others
                if not f"{y}.".startswith(f"{n}.") and m in scene[n].shape
                if n.removesuffix(".x") not in {*scene} - {n, y.removesuffix(".y")}
            ]
            yield from (((name,), y) for name in tables)
            columns = [n for n in tables if scene[n].size == m]
            for group in ([n for n in columns if role(n) == "x"], columns):
                flat = sorted({n.rpartition(".")[2]: n for n in group}.values())
                once = {scene[n].tobytes(): n for n in [*flat, y]}  # not two copies
                flat = [name for name in once.values() if name != y]
                if len(flat) > 1:
                    yield tuple(flat), y
                    break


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


def lines_through(
    pairs: Iterable[Any], data: Scene, parameters: Scene, intercepts: set[str]
) -> list[Reading]:
    """Likeliest first. One that stays at 0 must not pass for a lack of intercept."""
    found = []
    for x, y in itertools.islice(pairs, 40):
        width = sum(data[name].size for name in x) // data[y].size
        has_ones = (data[x[0]] == 1).sum() >= data[y].size
        free = [
            n for n, a in parameters.items() if n not in (*x, y) and a.size <= width + 1
        ]
        for names, ones in parameter_sets(parameters, free, width):
            if ones or has_ones or len(names) > 1 or intercepts <= {*x, y, *names}:
                found.append(Reading(x, y, names, ones))
    found.sort(key=lambda each: (each.doubt, -len(each.parameters), not each.ones))
    return found[:MOST_READINGS]


def single_examples(data: Scene) -> Iterator[tuple[tuple, str]]:
    xs = named(data, "x")
    for y in (name for name in named(data, "y") if data[name].ndim == 0):
        yield from (((x,), y) for x in xs)
        yield from [(tuple(sorted(xs)), y)] * (len(xs) > 1)


def predictions(data: Scene) -> Iterator[Reading]:
    if len(data) == 1:
        yield from (
            Reading((n,), "", ()) for n in named(data, "errors") if data[n].size > 1
        )
    if [each.size for each in data.values()] == [1, 1]:  # of one example
        yield Reading((min(data),), max(data), ())
    pairs = [*data_sets(data, "predictions", "x", "y", None)]
    two = itertools.permutations(named(data, "predictions"), 2)  # of different fits
    for x, y in pairs or (((one,), other) for one, other in two):
        if len(x) == 1 and data[x[0]].size == data[y].size:
            yield Reading(x, y, ())


def tables(data: Scene) -> Iterator[Reading]:
    """For a fit that starts from no parameters."""
    for x, y in data_sets(data, "x", "points", None):
        if data[x[0]].size < MOST_FEATURES * data[y].size:
            yield from (Reading(x, y, (), ones, True) for ones in ("", "first", "last"))
