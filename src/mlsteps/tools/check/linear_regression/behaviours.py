"""What right code computes, and what code with each known mistake computes.

A behaviour gives a result up to a constant factor, which `factors.py` then finds.
"""

import functools
import itertools
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mlsteps.tools.check.linear_regression.optimisers import Optimiser

WHOLE = slice(None)
SCORES = {
    "rmse": lambda errors, y: np.sqrt(np.mean(errors**2)),
    "mae": lambda errors, y: np.mean(np.abs(errors)),
    "r2": lambda errors, y: 1 - np.mean(errors**2) / np.var(y),
}


@dataclass(frozen=True, eq=False)
class Case:
    """One cost, gradient, step or fit that the learner's code was seen to compute."""

    kind: str
    X: np.ndarray
    y: np.ndarray
    theta: np.ndarray
    value: np.ndarray
    part: Any = field(default_factory=lambda: WHOLE)  # the parameters that it is for
    rate: float = 0.0
    strength: float = 0.0  # of a penalty
    earlier: tuple[np.ndarray, ...] = ()  # the parameters before each earlier step

    @functools.cached_property
    def ones(self) -> np.ndarray:
        """Which column is the intercept's."""
        return (self.X == 1).all(axis=0)

    @property
    def is_penalised(self) -> bool:
        """`alpha` may be found both as the rate and as the strength."""
        return self.strength not in (0, self.rate)

    @property
    def mark(self) -> tuple:
        """The same for two readings that come to the same thing."""
        arrays = self.X[:9], self.X[-1], self.y[:9], self.theta, self.value
        return *(a.tobytes() for a in arrays), self.kind, self.rate, self.part.start


@dataclass(frozen=True)
class Penalty:
    """Its slope is the strength, times a number and a power of m, times each weight."""

    number: float = 1
    power: int = -1
    has_intercept: bool = False
    is_lasso: bool = False  # which takes the weight's sign in its place

    def slope(self, case: Case, theta: np.ndarray) -> np.ndarray:
        weight = self.number * len(case.y) ** self.power * case.strength
        charged = theta * (self.has_intercept | ~case.ones)
        return weight * (np.sign(charged) if self.is_lasso else charged)


@dataclass(frozen=True)
class Behaviour:
    """One way to compute a cost, a gradient and a step. The defaults are right."""

    mistake: str | None = None  # "" for one that has no name
    intercept: bool = True
    answer_sign: int = -1
    rows: str = "all"
    weights: str = "own"  # what the errors are multiplied by in the gradient
    square: str = "each"
    rounding: str = "none"
    order: str = "together"  # in which the parameters move
    replaced: str = "none"  # the parameters that a step overwrites
    is_stale: bool = False
    penalty: Penalty | None = None
    is_stochastic: bool = False
    optimiser: Optimiser | None = None

    def errors(self, case: Case, theta: np.ndarray) -> np.ndarray:
        predictions = case.X @ (theta if self.intercept else theta * ~case.ones)
        y, m = self.answer_sign * case.y, len(case.y)
        if "table" in self.rows:  # every prediction against every answer
            table = predictions[:, None] + (y if m <= 1000 else np.nan)  # else too slow
            return table.T if "across" in self.rows else table
        only = {"first": 0, "last": m - 1}.get(self.rows)
        return ((predictions + y) * (only is None or np.arange(m) == only))[:, None]

    def shrinking(self, case: Case, theta: np.ndarray) -> np.ndarray:
        return self.penalty.slope(case, theta) if self.penalty else 0 * theta

    def cost(self, case: Case) -> np.ndarray:
        errors, m = self.errors(case, case.theta), len(case.y)
        if self.square in SCORES:
            return np.array(SCORES[self.square](errors, case.y))
        total = np.sum(errors**2) if self.square == "each" else np.sum(errors) ** 2
        mean = errors**2 if self.is_stochastic else total / m
        mean = mean / (m if self.square == "mean" else 1)
        power = 1 if self.penalty and self.penalty.is_lasso else 2
        return mean / 2 + self.shrinking(case, case.theta) @ case.theta / power

    def gradient(self, case: Case, theta: np.ndarray | None = None) -> np.ndarray:
        X, ones, theta = case.X, case.ones, case.theta if theta is None else theta
        weights = {
            "own": lambda: X,
            "none": lambda: np.ones_like(X),
            "x": lambda: X[:, [ones.argmin()] * len(ones)],
            "swapped": lambda: X[:, ::-1],
            "mean": lambda: X.mean(axis=0),
            "sum": lambda: np.where(ones, 1, X.sum(axis=0)),
            "last": lambda: X[-1],
            "all": lambda: X.sum(axis=1, keepdims=True) + 0 * X,
            "features": lambda: np.where(ones, 1, (X @ ~ones)[:, None]),
        }[self.weights]()
        each = self.errors(case, theta).sum(axis=1, keepdims=True) * weights
        mean = each if self.is_stochastic else each.sum(axis=0) / len(X)
        return mean + self.shrinking(case, theta)

    def descent(self, case: Case) -> np.ndarray:
        """The step, before it is subtracted."""
        if self.optimiser:
            slopes = [self.gradient(case, each) for each in (*case.earlier, case.theta)]
            return case.rate * self.optimiser(np.array(slopes))
        theta, ones, each = case.theta, case.ones, np.eye(len(case.theta), dtype=bool)
        turns: dict[str, Any] = {"w first": [~ones, ones], "b first": [ones, ~ones]}
        # `theta = temp` makes the two one array, from the second step on.
        turns |= {"each": each, "alias": each if case.earlier else [True]}
        theta = case.earlier[0] if self.is_stale and case.earlier else theta
        slope: Any = 0
        for moving in turns.get(self.order, [True]):
            slope = slope + self.gradient(case, theta) * moving
            theta = np.where(moving, case.value, theta)
        return case.rate * slope

    def solution(self, case: Case) -> np.ndarray:
        extra = np.diag(np.sqrt(len(case.y) * self.shrinking(case, case.theta)))
        rows, answers = np.vstack([case.X, extra]), np.append(case.y, 0 * case.theta)
        return np.linalg.lstsq(rows, answers)[0]

    def results(self, case: Case, factors: Any) -> np.ndarray:
        """By factor, then by the example that was picked, then by parameter."""
        plain = np.atleast_2d(getattr(self, case.kind)(case))[:, case.part]
        values = np.multiply.outer(factors, plain)
        if case.kind == "descent":
            kept = {"none": True, "w": case.ones, "all": False}[self.replaced]
            values = case.theta * kept - values
        rounded: dict[str, Any] = {
            "floor": np.floor,
            "cut": np.trunc,
            "zero": np.zeros_like,
        }
        return rounded.get(self.rounding, np.asarray)(values)


def flaws(mistake: str | None, name: str, *values: Any) -> list[Behaviour]:
    return [Behaviour(mistake, **{name: value}) for value in values]


WEIGHTS = [*itertools.product((1, 2, 0.5), (-1, 0), (False, True))]
RIDGES = flaws(None, "penalty", *(Penalty(*each) for each in WEIGHTS))
LASSOS = flaws(None, "penalty", *(Penalty(*each, is_lasso=True) for each in WEIGHTS))
SHARED = [
    *flaws("wrong-sign", "answer_sign", 1),
    *flaws("no-intercept", "intercept", False),
    *flaws("broadcast", "rows", "table"),
    *flaws("early-return", "rows", "first"),
    *flaws("", "rows", "last"),
]
GRADIENT = [
    *SHARED,
    *flaws("broadcast", "rows", "table across"),
    *flaws("wrong-column", "weights", "none", "x", "swapped", "mean", "sum", "last"),
    *flaws("sum-without-axis", "weights", "all", "features"),
]
FLAWS = {
    "cost": [*SHARED, *flaws("sum-then-square", "square", "sum", "mean")],
    "gradient": GRADIENT,
    "descent": [
        *flaws("sequential-update", "order", "b first", "w first", "each", "alias"),
        *flaws("stale-gradient", "is_stale", True),
        *flaws("replaces-parameter", "replaced", "all", "w"),
        *GRADIENT,
    ],
    "solution": [],
}
FLOORS = flaws("integer-arithmetic", "rounding", "floor", "zero")
CUT = Behaviour("integer-arithmetic", rounding="cut")
