"""The slope and intercept of the line through two examples."""

import numpy as np

from mlsteps.arrays import Vector
from mlsteps.tools.check.exercise import Exercise, Slip


def line_through(x: Vector, y: Vector, i: int, j: int) -> tuple[float, float]:
    """(w, b) of the line through examples i and j.

    Examples are counted from 1.
    """
    x_i, y_i = x[i - 1], y[i - 1]
    x_j, y_j = x[j - 1], y[j - 1]
    w = (y_j - y_i) / (x_j - x_i)
    b = y_i - w * x_i
    return w, b


X = np.array([2.5, 7.0, 4.0, 9.5, 6.0])
Y = np.array([6.0, 1.5, -2.0, 8.0, 3.5])

EXERCISE = Exercise(
    line_through,
    trials=[
        (np.array([1.0, 3.0, 4.0]), np.array([2.0, 8.0, 5.0]), 1, 2),
        (X, Y, 3, 1),
        (X, Y, 2, 5),
        # Both examples lie left of x = 0, and one is below y = 0.
        (np.array([-4.0, 0.0, -1.0]), np.array([-3.0, 2.0, 4.0]), 3, 1),
    ],
    slips=[
        Slip(
            "counted-from-zero",
            " - 1]",
            "]",
            "That line goes through the next two examples. Example i is `x[i - 1]`.",
        ),
        Slip(
            "run-over-rise",
            "(y_j - y_i) / (x_j - x_i)",
            "(x_j - x_i) / (y_j - y_i)",
            "The slope is upside down. Divide the change in y by the change in x.",
        ),
        Slip(
            "mixed-order",
            "(x_j - x_i)",
            "(x_i - x_j)",
            "The slope has the wrong sign. Subtract in the same order for y and x.",
        ),
        Slip(
            "no-brackets",
            "(y_j - y_i) / (x_j - x_i)",
            "y_j - y_i / x_j - x_i",
            "Python divides before it subtracts. Put each difference in brackets.",
        ),
        Slip(
            "intercept-at-example",
            "y_i - w * x_i",
            "y_i",
            "b is the height at x = 0, not at an example. Solve y = wx + b for b.",
        ),
        Slip(
            "intercept-added",
            "y_i - w * x_i",
            "y_i + w * x_i",
            "The slope is right. To get b from y = wx + b, subtract wx from y.",
        ),
        Slip(
            "intercept-first",
            "return w, b",
            "return b, w",
            "The two parameters are swapped. Return the slope first.",
        ),
    ],
)

if __name__ == "__main__":
    x, y = np.array([1.0, 3.0, 4.0]), np.array([2.0, 8.0, 5.0])
    print(np.array(line_through(x, y, i=1, j=2)))
