"""Gradient descent for a model that is not a straight line."""

import numpy as np

from mlsteps.arrays import Vector
from mlsteps.tools.check.exercise import Exercise, Slip


def fit_trip_time(
    x: Vector, y: Vector, w: float, b: float, rate: float, steps: int
) -> tuple[float, float]:
    """Descend from (w, b) for the model w / x + b. Return the last w, b."""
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
    ],
    slips=[
        Slip("wrong-sign", "- rate", "+ rate"),
        Slip("missing-average", "np.mean", "np.sum"),
        Slip("wrong-factor", "np.mean", "2 * np.mean"),
        Slip("early-return", "    return w, b", "        return w, b"),
        Slip(
            "replaces-parameter",
            "w - rate * dj_dw\n        b = b - ",
            "-rate * dj_dw\n        b = -",
        ),
        Slip("sequential-update", "* dj_db", "* np.mean(w / x + b - y)"),
        Slip(
            "stale-gradient",
            "for _ in range(steps):\n        errors = w / x + b - y",
            "errors = w / x + b - y\n    for _ in range(steps):",
        ),
        Slip(
            "gradient-of-a-line",
            "errors / x",
            "errors * x",
            "That is the line's formula. Here a nudge of h to w raises the prediction "
            "by h / x, so divide each residual by x.",
        ),
        Slip(
            "nudged-x",
            "errors / x",
            "errors * -w / x**2",
            "That comes from nudging x. The data stay still and w is nudged, "
            "so divide each residual by x.",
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
