"""Backpropagation through one hidden unit, for many examples."""

import numpy as np

from mlsteps.arrays import Vector
from mlsteps.tools.check.exercise import Exercise, Slip


def chain_gradient(
    x: Vector, y: Vector, w1: float, b1: float, w2: float
) -> tuple[float, float, float]:
    """The cost's derivatives for w1, b1 and w2."""
    z = w1 * x + b1
    a = np.maximum(0, z)
    df = (w2 * a - y) / len(x)
    da = df * w2
    dz = da * (z > 0)
    return np.sum(dz * x), np.sum(dz), np.sum(df * a)


EXERCISE = Exercise(
    chain_gradient,
    trials=[
        (np.array([3.0, -1.0]), np.array([1.0, 2.0]), 1.0, 0.0, 2.0),
        (
            np.array([0.5, -2.0, 1.5, 4.0]),
            np.array([1.0, 3.0, -0.5, 2.0]),
            -0.8,
            1.5,
            1.7,
        ),
        (np.array([2.0, 0.3, -1.2]), np.array([-1.0, 0.4, 2.5]), 1.3, -0.6, -0.9),
    ],
    slips=[
        Slip(
            "skips-relu",
            "da * (z > 0)",
            "da",
            "Where the unit is off, nothing passes back. Multiply by (z > 0).",
        ),
        Slip(
            "value-for-derivative",
            "da * (z > 0)",
            "da * a",
            "That multiplies by ReLU's value. Use its derivative, which is 1 or 0.",
        ),
        Slip(
            "relu-on-derivative",
            "da * (z > 0)",
            "np.maximum(0, da)",
            "The sign of z decides what passes back, not the sign of the derivative.",
        ),
        Slip(
            "missing-link",
            "da = df * w2",
            "da = df",
            "A link is missing: f changes w2 times as fast as a.",
        ),
        Slip(
            "score-for-activation",
            "df * a)",
            "df * z)",
            "w2 multiplies the activation a, so its derivative uses a, not z.",
        ),
        Slip("missing-average", " / len(x)", ""),
        Slip("wrong-sign", "w2 * a - y", "y - w2 * a"),
    ],
)

if __name__ == "__main__":
    print(np.array(chain_gradient(np.array([3.0]), np.array([1.0]), 1.0, 0.0, 2.0)))
