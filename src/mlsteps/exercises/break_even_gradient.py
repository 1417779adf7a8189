"""The chain rule, for a line written with its break-even point."""

import numpy as np

from mlsteps.arrays import Vector
from mlsteps.tools.check.exercise import Exercise, Slip


def break_even_gradient(
    x: Vector, y: Vector, w: float, b: float
) -> tuple[float, float]:
    """dJ/dw and dJ/db for the model w * (x - b)."""
    errors = w * (x - b) - y
    dj_dw = np.mean(errors * (x - b))
    dj_db = np.mean(errors * -w)
    return dj_dw, dj_db


EXERCISE = Exercise(
    break_even_gradient,
    trials=[
        (np.array([1.0, 2.0, 3.0]), np.array([2.0, 2.0, 5.0]), 3.0, 1.0),
        (np.array([0.5, 4.0, 2.5, 1.0]), np.array([1.0, 6.5, 2.0, 3.0]), 1.7, -0.6),
        (np.array([-1.5, 0.3, 2.0, 7.0, 3.1]), np.arange(5.0) - 2.6, -0.8, 2.3),
    ],
    slips=[
        Slip("missing-average", "np.mean", "np.sum"),
        Slip("wrong-sign", "w * (x - b) - y", "y - w * (x - b)"),
        Slip(
            "old-model",
            "w * (x - b) - y",
            "w * x + b - y",
            "The prediction here is `w * (x - b)`. Compute the residuals from that.",
        ),
        Slip(
            "old-link-for-w",
            "errors * (x - b)",
            "errors * x",
            "In this model `w` is multiplied by `x - b`, so that takes the place "
            "of `x` in the derivative for `w`.",
        ),
        Slip(
            "missing-link",
            "errors * -w",
            "errors",
            "A link of the chain is missing. When `b` grows by 1, the prediction "
            "changes by `-w`: multiply the residuals by that.",
        ),
        Slip(
            "lost-minus",
            "errors * -w",
            "errors * w",
            "The derivative for `b` has the wrong sign. The model subtracts `b`, so "
            "its link is `-w`.",
        ),
        Slip(
            "two-kept",
            "np.mean(",
            "2 * np.mean(",
            "Both are twice too large. The 2 from the square cancels the cost's half.",
        ),
        Slip(
            "swapped-derivatives",
            "return dj_dw, dj_db",
            "return dj_db, dj_dw",
            "The two are in the wrong order. Return the derivative for `w` first.",
        ),
    ],
)

if __name__ == "__main__":
    x, y = np.array([1.0, 2.0, 3.0]), np.array([2.0, 2.0, 5.0])
    print(np.array(break_even_gradient(x, y, w=3.0, b=1.0)))
