"""The cost of several lines that share an intercept."""

import numpy as np

from mlsteps.arrays import Vector
from mlsteps.tools.check.exercise import Exercise, Slip


def slice_costs(x: Vector, y: Vector, slopes: list[float], b: float) -> list[float]:
    """The cost J(w, b) for each w in slopes."""
    m = len(x)
    costs = []
    for w in slopes:
        errors = w * x + b - y
        costs.append(np.sum(errors**2) / (2 * m))
    return costs


EXERCISE = Exercise(
    slice_costs,
    trials=[
        (np.array([1.0, 2.0, 3.0]), np.array([2.0, 2.0, 5.0]), [1.0, 2.0], -1.0),
        (
            np.array([0.5, 4.0, 2.5, 1.0]),
            np.array([1.0, 6.5, 2.0, 3.0]),
            [0, 1.5, 3],
            0.7,
        ),
        # Slopes out of order, one of them negative and one repeated.
        (np.array([-1.0, 2.0]), np.array([3.0, -0.5]), [2.5, -1.0, 0.5, 2.5], 4.0),
    ],
    slips=[
        Slip(
            "wrong-factor",
            "/ (2 * m)",
            "/ 2 * m",
            "`/ 2 * m` divides by 2, and then multiplies by m. Write `/ (2 * m)`.",
        ),
        Slip(
            "missing-average",
            "(2 * m)",
            "2",
            "The cost is half the mean of the squares. Divide their sum by `2 * "
            "len(x)`, in brackets.",
        ),
        Slip(
            "missing-average",
            " / (2 * m)",
            "",
            "The cost is half the mean of the squares. Divide their sum by `2 * "
            "len(x)`, in brackets.",
        ),
        Slip("sum-then-square", "np.sum(errors**2)", "np.sum(errors) ** 2"),
        Slip(
            "no-intercept",
            "x + b",
            "x",
            "b is missing from the prediction. Predict with `w * x + b`.",
        ),
        Slip("early-return", "    return costs", "        return costs"),
        Slip(
            "missing-half",
            "(2 * m)",
            "m",
            "That is the mean squared error. This course's cost is half of it.",
        ),
        Slip(
            "running-total",
            "costs.append(",
            "costs.append((costs[-1] if costs else 0) + ",
            "Each cost includes the one before. Set the total to 0 for each slope.",
        ),
    ],
)

if __name__ == "__main__":
    x, y = np.array([1.0, 2.0, 3.0]), np.array([2.0, 2.0, 5.0])
    print(np.array(slice_costs(x, y, [1.0, 2.0, 3.0], b=-1.0)))
