"""One simultaneous step for three parameters."""

import numpy as np

from mlsteps.arrays import Vector
from mlsteps.tools.check.exercise import Exercise, Slip


def slope(x: Vector, y: Vector, theta: Vector, j: int) -> float:
    """The cost's partial derivative for theta[j]."""
    errors = theta[0] + theta[1] * x + theta[2] * x**2 - y
    return np.mean(errors * x**j)


def parabola_step(x: Vector, y: Vector, theta: Vector, rate: float) -> Vector:
    """The three parameters after one step.

    Leave theta as it is.
    """
    new = theta.copy()
    for j in range(3):
        new[j] = theta[j] - rate * slope(x, y, theta, j)
    return new


EXERCISE = Exercise(
    parabola_step,
    trials=[
        (
            np.array([1.0, 2.0, 3.0]),
            np.array([2.0, 2.0, 5.0]),
            np.array([-2.0, 3.0, 0.0]),
            0.03,
        ),
        (
            np.array([0.5, -1.0, 2.5, 1.0]),
            np.array([1.0, 6.5, 2.0, 3.0]),
            np.array([0.7, -1.2, 1.5]),
            0.1,
        ),
        # Every derivative is negative here, so every parameter must rise.
        (np.array([1.0, 2.0]), np.array([4.0, 9.0]), np.array([0.5, -1.0, 0.25]), 0.07),
    ],
    slips=[
        Slip("sequential-update", "y, theta, j", "y, new, j"),
        Slip("sequential-update", "theta.copy()", "theta"),
        Slip("mutates-input", "return new", "theta[:] = new\n    return theta"),
        Slip("early-return", "    return new", "        return new"),
        Slip("wrong-sign", "- rate", "+ rate"),
        Slip("replaces-parameter", "theta[j] - rate", "rate"),
        Slip(
            "parameter-left-out",
            "range(3)",
            "range(2)",
            "`theta[2]` never moves. All three parameters take a step: j = 0, 1, 2.",
        ),
    ],
)

if __name__ == "__main__":
    x, y = np.array([1.0, 2.0, 3.0]), np.array([2.0, 2.0, 5.0])
    start = np.array([-2.0, 3.0, 0.0])
    print(parabola_step(x, y, start, rate=0.03))
    print(start)  # should be unchanged
