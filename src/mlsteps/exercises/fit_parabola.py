"""The normal equation fits a curve, given the right columns."""

import numpy as np

from mlsteps.arrays import Vector
from mlsteps.tools.check.exercise import Exercise, Slip


def fit_parabola(x: Vector, y: Vector) -> Vector:
    """The least-squares theta for the parabola.

    It is theta[0] + theta[1] * x + theta[2] * x**2.
    """
    ones = np.ones(len(x))
    X = np.column_stack([ones, x, x**2])
    return np.linalg.solve(X.T @ X, X.T @ y)


SOLVE = "np.linalg.solve(X.T @ X, X.T @ y)"

EXERCISE = Exercise(
    fit_parabola,
    trials=[
        (np.array([-1.0, 0.0, 1.0]), np.array([2.0, 1.0, 6.0])),
        (np.array([0.5, 1.0, 2.0, 2.5, 4.0]), np.array([3.1, 5.2, 6.4, 6.0, 0.7])),
        # Out of order, on both sides of zero, and bending upwards.
        (
            np.array([3.0, -2.0, 0.5, 6.0, -1.0, 4.5, 2.0]),
            np.array([1.0, 7.5, -1.2, 9.0, 2.0, 6.1, -2.5]),
        ),
    ],
    slips=[
        Slip(
            "no-ones",
            "ones, x",
            "x",
            "X has no column for the intercept. Put a column of ones first.",
        ),
        Slip(
            "straight-line",
            ", x**2]",
            "]",
            "That is the best straight line. Give X a third column, `x**2`.",
        ),
        Slip(
            "reversed-columns",
            "ones, x, x**2",
            "x**2, x, ones",
            "theta is back to front. It follows X's columns: ones, x, then `x**2`.",
        ),
        Slip(
            "elementwise-inverse",
            SOLVE,
            "(X.T @ X) ** -1 @ X.T @ y",
            "`** -1` takes one over each entry. Use `np.linalg.solve` instead.",
        ),
        Slip(
            "through-every-point",
            "X.T @ X, X.T @ y",
            "X, y",
            "`solve(X, y)` asks for a curve through every point, and works only "
            "for three points. Multiply both sides by `X.T` first.",
        ),
        Slip(
            "reversed-product",
            "X.T @ X",
            "X @ X.T",
            "`X @ X.T` has a row for each example. You need `X.T @ X`, "
            "with a row for each parameter.",
        ),
        Slip(
            "whole-lstsq",
            SOLVE,
            "np.linalg.lstsq(X, y)",
            "`lstsq` returns four things. theta is the first: add `[0]`.",
        ),
    ],
)

if __name__ == "__main__":
    seconds = np.array([0.0, 0.5, 1.0, 1.5, 2.0])
    metres = np.array([1.5, 5.3, 6.5, 5.5, 1.9])  # the height of a thrown ball
    print(fit_parabola(seconds, metres))
