"""The many shapes in which learners hold the same numbers."""

import itertools
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from mlsteps.tools.check.linear_regression.trials import Pair, Trial

SHAPES = {"flat": (-1,), "column": (-1, 1), "row": (1, -1)}
FORMS = list(SHAPES)


@dataclass(frozen=True)
class Layout:
    x: str  # a form; or a table: "ones first", "ones last" or "ones on top"
    y: str
    theta: str  # a form; for w and b apart, the form of w, which may be "number"
    container: str = "array"  # or "matrix", "list", "pandas"
    slope_first: bool = False
    columns: tuple[str, ...] | None = None  # the names of x and y in a table of points
    integers: bool = False  # theta is an array of integers

    def hold(self, array: np.ndarray, is_data: bool = True) -> Any:
        if self.container == "pandas" and is_data:
            import pandas as pd

            return (
                pd.Series(array)
                if array.ndim == 1
                else pd.DataFrame(array, columns=self.columns)
            )
        if self.container == "list":
            return array.tolist()
        is_matrix = self.container == "matrix" and array.ndim == 2
        return np.asmatrix(array) if is_matrix else array

    def features(self, x: tuple[float, ...]) -> np.ndarray:
        if self.x in SHAPES:
            return np.reshape(x, SHAPES[self.x])
        table = np.column_stack([np.ones(len(x)), x])[
            :, :: -1 if self.slope_first else 1
        ]
        return table.T.copy() if self.x == "ones on top" else table.copy()

    def parameters(self, values: Any) -> Any:
        array = np.reshape(values, SHAPES.get(self.theta, -1))
        return self.hold(array.astype(int if self.integers else float), is_data=False)

    def as_line(self, theta: np.ndarray) -> Pair:
        first, second = theta.ravel()
        return (first, second) if self.slope_first else (second, first)

    def value(self, role: str, trial: Trial) -> Any:
        """A fresh argument for this role."""
        w, b = trial.line
        match role:
            case "x":
                return self.hold(self.features(trial.x))
            case "y":
                return self.hold(np.reshape(trial.y, SHAPES[self.y]))
            case "predictions":
                return self.hold(np.reshape(trial.x, SHAPES[self.y]) * w + b)
            case "points":
                return self.hold(np.column_stack([self.features(trial.x), trial.y]))
            case "theta":
                return self.parameters([w, b] if self.slope_first else [b, w])
            case "w":
                return w if self.theta == "number" else self.parameters([w])
        return {
            "b": b,
            "rate": trial.rate,
            "steps": trial.steps,
            "count": len(trial.x),
            "columns": 1 if self.x in SHAPES else 2,
            "tolerance": 1e-7 if trial.steps else 1e-4,
            "penalty": 0.0,
            "switch": False,
        }[role]


def apart() -> list[Layout]:
    """For w and b as two arguments."""
    arrays = [("flat", "flat", "number"), ("column", "flat", "flat")]
    arrays += itertools.product(["column", "flat", "row"], FORMS, ["number", *FORMS])
    others = [Layout("flat", "flat", "number", kind) for kind in ("list", "pandas")]
    others.insert(0, Layout("column", "column", "column", "matrix"))
    return [*(Layout(*forms) for forms in arrays), *others]


def together() -> list[Layout]:
    """For one theta that holds both."""
    pairs = [
        ("flat", "flat"),
        ("column", "column"),
        ("column", "row"),
        ("flat", "column"),
    ]
    pairs += [("column", "flat"), ("flat", "row")]
    found = [
        Layout(x, y, theta, container, slope_first)
        for x, slope_first in [
            ("ones first", False),
            ("flat", False),
            ("column", False),
            ("flat", True),
            ("column", True),
            ("ones last", True),
        ]
        for y, theta in pairs
        for container in (["array", "matrix"] if y == "column" else ["array"])
    ]
    found += [Layout("ones on top", y, t) for y in ("flat", "row") for t in FORMS]
    found += [
        Layout(x, "flat", "flat", kind)
        for kind in ("list", "pandas")
        for x in ("ones first", "flat")
    ]
    return found


def layouts(roles: set[str]) -> list[Layout]:
    """Those that make a difference to a function with these roles."""
    found = together() if "theta" in roles else apart()
    if not roles & {"theta", "w"}:
        found = [
            replace(each, theta="flat") for each in apart()[:1] + together() + apart()
        ]
        found = [each for each in found if not each.slope_first]
    if "w" in roles and "b" not in roles:  # else it may be a theta by another name
        found = [each for each in found if each.theta == "number"]
    if "points" in roles:
        found = [e for e in found if e.y == "flat" and e.x in ("flat", "ones first")]
    return list(dict.fromkeys(found))
