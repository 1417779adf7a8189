"""Gradient descent for a model that is not a straight line."""

import numpy as np

from mlsteps.arrays import Vector
from mlsteps.tools.check.exercise import Exercise, Slip


def fit_trip_time(
    x: Vector, y: Vector, w: float, b: float, rate: float, steps: int
) -> tuple[float, float]:
    """Gradient descent for the model w / x + b.

    Start from (w, b), and return the last w, b.
    """
    for _ in range(steps):
        errors = w / x + b - y
        dj_dw = np.mean(errors / x)
        dj_db = np.mean(errors)
        w = w - rate * dj_dw
        b = b - rate * dj_db
    return w, b


EXERCISE = Exercise(
    fit_trip_time,
    trials=[
        (np.array([1.0, 2.0]), np.array([6.0, 4.0]), 1.0, 1.0, 0.4, 1),
        (np.array([1.0, 2.0]), np.array([6.0, 4.0]), 1.0, 1.0, 0.4, 2),
        (np.array([1.5, 0.5, 4.0]), np.array([3.0, 7.5, 1.2]), 0.3, -0.7, 0.05, 6),
        # A long run of tiny steps, for answers that stop early by themselves.
        (
            np.array([2.0, 0.8, 5.0, 1.0, 3.0]),
            np.array([3.0, 5.5, 1.5, 4.0, 2.0]),
            2.0,
            1.4,
            0.002,
            1200,
        ),
    ],
    slips=[
        Slip("wrong-sign", "- rate", "+ rate"),
        Slip("missing-average", "np.mean", "np.sum"),
        Slip(
            "wrong-factor",
            "np.mean",
            "2 * np.mean",
            "Each step is twice too long. The 2 from the square cancels the half in "
            "the cost, so each derivative is a plain mean.",
        ),
        Slip("early-return", "    return w, b", "        return w, b"),
        Slip(
            "replaces-parameter",
            "w - rate * dj_dw\n        b = b - ",
            "-rate * dj_dw\n        b = -",
        ),
        Slip(
            "sequential-update",
            "* dj_db",
            "* np.mean(w / x + b - y)",
            "One parameter moves before the other's derivative is computed. Compute "
            "both derivatives first, and only then update w and b.",
        ),
        Slip(
            "stale-gradient",
            "for _ in range(steps):\n        errors = w / x + b - y",
            "errors = w / x + b - y\n    for _ in range(steps):",
        ),
        Slip(
            "gradient-of-a-line",
            "errors / x",
            "errors * x",
            "That is the derivative for a straight line. Here adding h to w raises "
            "the prediction by h / x, so divide each residual by x.",
        ),
        Slip(
            "nudged-x",
            "errors / x",
            "errors * -w / x**2",
            "That is the derivative with respect to x. The data stay fixed and w "
            "changes, so divide each residual by x.",
        ),
        Slip(
            "still-a-line",
            "/ x",
            "* x",
            "This fits a straight line. The prediction should be w / x + b.",
        ),
    ],
)

if __name__ == "__main__":
    x, y = np.array([1.0, 2.0]), np.array([6.0, 4.0])
    for steps in [1, 2, 2000]:
        print(steps, np.array(fit_trip_time(x, y, 1.0, 1.0, 0.4, steps)))
