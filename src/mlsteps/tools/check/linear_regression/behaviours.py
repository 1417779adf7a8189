"""What right code computes, and what code with each known mistake computes."""

import functools
import itertools
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

WHOLE = slice(None)
FACTORS: dict[str, Callable[[int], float]] = {
    "1": lambda m: 1,
    "m": lambda m: m,
    "1/2": lambda m: 1 / 2,
    "2": lambda m: 2,
    "m*m": lambda m: m * m,
    "m*m/2": lambda m: m * m / 2,
    "1/m": lambda m: 1 / m,
}


@dataclass(frozen=True)
class Case:
    """One cost, gradient or step that the learner's code was seen to compute."""

    X: np.ndarray
    y: np.ndarray
    theta: np.ndarray
    value: np.ndarray
    part: Any = field(default_factory=lambda: WHOLE)  # the parameters that it is for
    rate: float = 0.0
    start: np.ndarray | None = None  # where the descent began, if at an earlier step

    @functools.cached_property
    def ones(self) -> np.ndarray:
        """Which column is the intercept's."""
        return (self.X == 1).all(axis=0)

    @property
    def mark(self) -> tuple:
        """The same for two readings that come to the same thing."""
        arrays = self.X[[0, -1]], self.y[:2], self.theta, self.value
        return *(each.tobytes() for each in arrays), self.rate, self.part.start


@dataclass(frozen=True)
class Behaviour:
    """One way to compute a cost, a gradient and a step. The defaults are right."""

    mistakes: tuple[str, ...] = ()
    scale: int = 1  # 1 for half the mean squared error, 2 for the plain mean
    intercept: bool = True
    answer_sign: int = -1
    rows: str = "all"
    factors: tuple[str, str] = ("1", "1")  # on the slopes' part, and the intercept's
    signs: tuple[int, int] = (1, 1)
    weights: str = "own"  # what the errors are multiplied by in the gradient
    square: str = "each"
    rounding: str = "none"
    order: str = "together"  # in which the parameters move
    update: str = "subtract"
    is_stale: bool = False

    @property
    def is_stochastic(self) -> bool:
        return self.rows in ("any", "any share")

    def errors(self, case: Case, theta: np.ndarray) -> tuple[np.ndarray, int]:
        """The errors, and what their sum is divided by."""
        predictions = case.X @ (theta if self.intercept else theta * ~case.ones)
        y, m = self.answer_sign * case.y, len(case.y)
        if "table" in self.rows:  # every prediction against every answer
            table = predictions[:, None] + (y if m <= 1000 else np.nan)  # else too slow
            count = m * m if "mean" in self.rows else m
            return table.T if "across" in self.rows else table, count
        kept = np.arange(m) == 0 if self.rows == "first" else 1
        return ((predictions + y) * kept)[:, None], m

    def finish(self, values: Any, ones: Any, m: int) -> np.ndarray:
        slope, intercept = (FACTORS[name](m) for name in self.factors)
        factors = np.where(ones, intercept * self.signs[1], slope * self.signs[0])
        values = self.scale * factors * values
        if self.rounding == "floor":
            return np.floor(values)
        return values * (self.rounding != "zero")

    def cost(self, case: Case) -> np.ndarray:
        errors, count = self.errors(case, case.theta)
        total = np.sum(errors**2) if self.square == "each" else np.sum(errors) ** 2
        total /= 2 * count * (count if self.square == "mean" else 1)
        return self.finish(total, [False], len(case.y))

    def gradient(self, case: Case, theta: np.ndarray | None = None) -> np.ndarray:
        errors, count = self.errors(case, case.theta if theta is None else theta)
        X, ones = case.X, case.ones
        if self.is_stochastic:  # a row for each example, or for its share of the mean
            return self.finish(errors * X, ones, 1) / count ** ("share" in self.rows)
        weights = {
            "own": lambda: X,
            "none": lambda: 1,
            "x": lambda: X[:, [ones.argmin()]],
            "swapped": lambda: X[:, ::-1],
            "mean": lambda: X.mean(axis=0),
            "sum": lambda: np.where(ones, 1, X.sum(axis=0)),
            "last": lambda: X[-1],
            "all": lambda: X.sum(axis=1, keepdims=True),
        }[self.weights]()
        sums = np.sum(errors.sum(axis=1, keepdims=True) * weights, axis=0)
        return self.finish(sums / count, ones, len(X))

    def descent(self, case: Case) -> np.ndarray:
        theta, ones, each = case.theta, case.ones, np.eye(len(case.theta), dtype=bool)
        start = theta if case.start is None else case.start
        turns: dict[str, Any] = {"w first": [~ones, ones], "b first": [ones, ~ones]}
        # `theta = temp` makes the two one array, from the second step on.
        turns |= {"each": each, "alias": [True] if case.start is None else each}
        for moving in turns.get(self.order, [True]):
            slope = self.gradient(case, start if self.is_stale else theta)
            step = case.rate * slope
            moved = {
                "subtract": theta - step,
                "step": step,
                "-step": -step,
                "slope": slope,
                "w step": np.where(ones, theta - step, step),
                "w -step": theta * ones - step,
                "only w": theta - step * ~ones,
            }[self.update]
            theta = np.where(
                moving, np.trunc(moved) if self.rounding == "cut" else moved, theta
            )
        return theta

    def fits(self, role: str, case: Case, loosely: bool = False) -> bool:
        """Loosely allows for single precision, and for a result that was rounded."""
        value, expected = case.value, getattr(self, role)(case)[..., case.part]
        size = np.abs(value - case.theta if role == "descent" else value).max()
        allowed = (1e-4 if loosely else 1e-9) * size + 1e-13 * (1 + np.abs(value))
        if loosely and (value.astype(np.float32) == value).all():
            allowed = allowed + 1e-6 * np.abs(value)
        for decimals in (5, 4, 3, 2) if loosely and role != "descent" else ():
            if (np.round(value, decimals) == value).all() and (value % 1).any():
                allowed = allowed + 0.5 / 10**decimals
        return bool((np.abs(expected - value) <= allowed).all(axis=-1).any())


Flaw = tuple[str, dict[str, Any]]


def flaws(mistake: str, name: str, *values: Any) -> list[Flaw]:
    return [(mistake, {name: value}) for value in values]


SHARED = [
    *flaws("missing-average", "factors", ("m", "m")),
    *flaws("wrong-factor", "factors", *((f, f) for f in list(FACTORS)[2:])),
    *flaws("wrong-sign", "signs", (-1, -1)),
    *flaws("wrong-sign", "answer_sign", 1),
    *flaws("no-intercept", "intercept", False),
    *flaws("broadcast", "rows", "table", "table mean"),
    *flaws("early-return", "rows", "first"),
    *flaws("integer-arithmetic", "rounding", "floor", "zero"),
]
COST = [*SHARED, *flaws("sum-then-square", "square", "sum", "mean")]
GRADIENT = [
    *SHARED,
    *flaws("missing-average", "factors", ("m", "1"), ("1", "m")),
    *flaws(
        "wrong-factor", "factors", ("2", "1"), ("1", "2"), ("1/2", "1"), ("1", "1/2")
    ),
    *flaws("wrong-sign", "signs", (-1, 1), (1, -1)),
    *flaws("broadcast", "rows", "table across", "table across mean"),
    *flaws("wrong-column", "weights", "none", "x", "swapped", "mean", "sum", "last"),
    *flaws("sum-without-axis", "weights", "all"),
]
DESCENT = [
    *flaws("sequential-update", "order", "b first", "w first", "each", "alias"),
    *flaws("stale-gradient", "is_stale", True),
    *flaws(
        "replaces-parameter", "update", "step", "-step", "slope", "w step", "w -step"
    ),
    *flaws("no-intercept", "update", "only w"),
    ("no-intercept", {"update": "only w", "intercept": False}),
    *flaws("integer-arithmetic", "rounding", "cut"),
    *GRADIENT,
]
FLAWS = {"cost": COST, "gradient": GRADIENT, "descent": DESCENT}


@functools.cache
def behaviours(role: str, count: int) -> list[Behaviour]:
    """Every behaviour with this many different mistakes, likeliest first."""
    found = []
    for chosen, scale in itertools.product(
        itertools.combinations(FLAWS[role], count), (1, 2)
    ):
        mistakes = tuple(dict.fromkeys(mistake for mistake, _ in chosen))
        fields = [item for _, change in chosen for item in change.items()]
        if len(mistakes) == count and len(dict(fields)) == len(fields):
            found.append(Behaviour(mistakes, scale, **dict(fields)))
    if role == "descent" and not count:
        found += [replace(each, rows=r) for r in ("any", "any share") for each in found]
    return found
