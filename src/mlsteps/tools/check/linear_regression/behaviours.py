"""What right code returns, and what code with each known mistake returns."""

import functools
import itertools
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from mlsteps.tools.check.linear_regression.trials import Trial

FACTORS: dict[str, Callable[[int], float]] = {
    "1": lambda m: 1,
    "m": lambda m: m,
    "1/2": lambda m: 1 / 2,
    "2": lambda m: 2,
    "m*m": lambda m: m * m,
    "m*m/2": lambda m: m * m / 2,
    "1/m": lambda m: 1 / m,
}
LONGEST_WALK = 15  # doublings, for code that chooses its own number of steps


@dataclass(frozen=True)
class Behaviour:
    """One way to compute a cost, a gradient and a descent. The defaults are right."""

    mistakes: tuple[str, ...] = ()
    scale: int = 1  # 1 for half the mean squared error, 2 for the plain mean
    extra_steps: int = 0  # range(1, steps) and range(steps + 1) do no harm
    intercept: bool = True
    answer_sign: int = -1
    rows: str = "all"
    factors: tuple[str, str] = ("1", "1")  # on the slope's part, and the intercept's
    signs: tuple[int, int] = (1, 1)
    weights: str = "x, 1"  # what the errors are multiplied by in the gradient
    square: str = "each"
    rounding: str = "none"
    first: int | None = None  # the parameter that moves before the other looks
    update: str = "subtract"
    loop: str = "whole"

    def errors(self, trial: Trial, line: Any) -> tuple[np.ndarray, np.ndarray, float]:
        """The errors, the x beside each, and what their sum is divided by."""
        x, y, m = np.array(trial.x), self.answer_sign * np.array(trial.y), len(trial.x)
        predictions = line[0] * x + line[1] * self.intercept
        if "table" in self.rows:  # every prediction against every answer
            beside = x[:, None] if "down" in self.rows else x
            table = predictions[:, None] + y
            return table, beside, m * m if "mean" in self.rows else m
        kept = 1 if self.rows == "first" else m
        return (predictions + y)[:kept], x[:kept], m

    def finish(self, values: Any, m: int) -> np.ndarray:
        factors = [FACTORS[name](m) for name in self.factors]
        values = self.scale * np.multiply(factors, self.signs) * values
        return {"floor": np.floor(values), "zero": 0 * values}.get(
            self.rounding, values
        )

    def cost(self, trial: Trial) -> np.ndarray:
        errors, _, count = self.errors(trial, trial.line)
        squares = {
            "each": np.sum(errors**2),
            "sum": np.sum(errors) ** 2,
            "mean": np.sum(errors) ** 2 / count,
        }
        return self.finish(squares[self.square] / (2 * count), len(trial.x))[:1]

    def gradient(self, trial: Trial, line: Any = None) -> np.ndarray:
        errors, x, count = self.errors(trial, trial.line if line is None else line)
        weights = {"x": x, "1": 1, "mean": np.mean(x), "sum": np.sum(x), "last": x[-1]}
        sums = [np.sum(errors * weights[name]) for name in self.weights.split(", ")]
        return self.finish(np.array(sums) / count, len(trial.x))

    def step(self, trial: Trial, line: np.ndarray) -> np.ndarray:
        turns = [[0, 1]] if self.first is None else [[self.first], [1 - self.first]]
        line = line.copy()
        for moving in turns:
            at = trial.line if self.loop == "stale" else line
            slope = self.gradient(trial, at)
            moved = {
                "subtract": line - trial.rate * slope,
                "step": trial.rate * slope,
                "-step": -trial.rate * slope,
                "slope": slope,
                "w step": line * [0, 1] - trial.rate * slope * [-1, 1],
                "w -step": line * [0, 1] - trial.rate * slope,
                "only w": line - trial.rate * slope * [1, 0],
                "only b": line - trial.rate * slope * [0, 1],
            }[self.update]
            line[moving] = (np.trunc(moved) if self.rounding == "cut" else moved)[
                moving
            ]
        return line

    def descent(self, trial: Trial) -> np.ndarray:
        """Where it ends; with the steps unknown, a row for each place it could."""
        line = np.array(trial.line)
        steps = trial.steps and trial.steps + self.extra_steps
        steps = 1 if self.loop == "once" else steps
        if (
            self.loop == "alias" and steps != 0
        ):  # `theta = temp` joins them after a step
            line = replace(self, first=None).step(trial, line)
            steps = steps and steps - 1
        if self.rounding != "none" or (steps is not None and steps < 4):
            for _ in range(50 if steps is None else min(steps, 50)):
                line = self.step(trial, line)
            return line
        # Otherwise a step is an affine map, and its powers are quick to find.
        origin, *units = (self.step(trial, point) for point in np.eye(3, 2, -1))
        jump = np.column_stack(
            [[*(unit - origin for unit in units), origin], [0, 0, 1]]
        )
        walk = np.array([[*line, 1]]) @ jump
        if steps is not None:
            return (walk @ np.linalg.matrix_power(jump, steps - 1))[0, :2]
        for _ in range(LONGEST_WALK):
            walk, jump = np.vstack([walk, walk @ jump]), jump @ jump
            if not np.abs(walk[-1] - walk[-2]).max() > 1e-13:  # settled, or overflowed
                break
        return walk[:, :2]


Flaw = tuple[str, dict[str, Any]]


def flaws(mistake: str, field: str, *values: Any) -> list[Flaw]:
    return [(mistake, {field: value}) for value in values]


SHARED = [
    *flaws("missing-average", "factors", ("m", "m")),
    *flaws(
        "wrong-factor",
        "factors",
        *((f, f) for f in ("m*m", "1/2", "2", "m*m/2", "1/m")),
    ),
    *flaws("wrong-sign", "signs", (-1, -1)),
    *flaws("wrong-sign", "answer_sign", 1),
    *flaws("no-intercept", "intercept", False),
    *flaws("broadcast", "rows", "table down", "table down mean"),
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
    *flaws(
        "wrong-column",
        "weights",
        "1, 1",
        "x, x",
        "1, x",
        "mean, 1",
        "sum, 1",
        "last, 1",
    ),
]
DESCENT = [
    *flaws("sequential-update", "first", 1, 0),
    ("sequential-update", {"first": 1, "loop": "alias"}),
    *flaws("stale-gradient", "loop", "stale"),
    *flaws("early-return", "loop", "once"),
    ("early-return", {"loop": "once", "update": "only b"}),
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
    extras = (0, -1, 1) if role == "descent" and count < 2 else (0,)
    for extra, scale in itertools.product(extras, (1, 2)):
        for chosen in itertools.combinations(FLAWS[role], count):
            mistakes = tuple(dict.fromkeys(mistake for mistake, _ in chosen))
            changes = {k: v for _, change in chosen for k, v in change.items()}
            if len(mistakes) == count and len(changes) == sum(
                len(c) for _, c in chosen
            ):
                found.append(replace(Behaviour(mistakes, scale, extra), **changes))
    return found


def predicted(behaviour: Behaviour, role: str, trial: Trial) -> np.ndarray:
    """A table: one row for each result that this behaviour allows."""
    return np.atleast_2d(getattr(behaviour, role)(trial))
