"""The cost of one question, in a tree that predicts a number."""

import numpy as np

from mlsteps.arrays import Vector
from mlsteps.tools.check.exercise import Exercise, Slip


def split_mse(x: Vector, y: Vector, cut: float) -> float:
    """The mean squared error when each side predicts its mean."""
    total = 0.0
    for side in [y[x <= cut], y[x > cut]]:
        if len(side) > 0:
            total += np.sum((side - side.mean()) ** 2)
    return total / len(y)


EXERCISE = Exercise(
    split_mse,
    trials=[
        (np.array([1.0, 2.0, 3.0, 4.0]), np.array([9.0, 6.0, 6.0, 1.0]), 3.5),
        # Unsorted, with sides of different sizes, and two examples exactly at the cut.
        (
            np.array([4.0, -1.0, 2.5, 7.0, 2.5, 0.5, 1.0]),
            np.array([3.5, 12.0, 8.0, -2.0, 6.5, 15.0, 7.25]),
            2.5,
        ),
        (np.array([3.0, 1.0, 2.0]), np.array([2.0, 7.5, 4.0]), 5.0),
        (np.array([3.0, 1.0, 2.0, 6.0]), np.array([1.0, 8.5, 4.0, -3.0]), -1.0),
    ],
    slips=[
        Slip(
            "sides-not-weighted",
            "np.sum((side - side.mean()) ** 2)",
            "np.mean((side - side.mean()) ** 2) * len(y) / 2",
            "The two sides count equally here. Weight each by its number of examples.",
        ),
        Slip(
            "one-mean-for-both",
            "side.mean()",
            "y.mean()",
            "Both sides predict the mean of all of `y`. Give each side its own mean.",
        ),
        Slip(
            "cut-on-wrong-side",
            "y[x <= cut], y[x > cut]",
            "y[x < cut], y[x >= cut]",
            "An example exactly at the cut answers yes. Use `x <= cut`.",
        ),
        Slip(
            "cut-on-neither-side",
            "y[x <= cut]",
            "y[x < cut]",
            "An example exactly at the cut is on neither side. Use `x <= cut`.",
        ),
        Slip(
            "cut-on-target",
            "y[x <= cut], y[x > cut]",
            "y[y <= cut], y[y > cut]",
            "The question is about the feature. Compare `x` with the cut, not `y`.",
        ),
        Slip(
            "empty-side",
            "    return total / len(y)",
            "    return total / len(y) if x.min() <= cut < x.max() else np.nan",
            "A side with no examples has no mean, which gives nan. Skip that side.",
        ),
        Slip("missing-average", "total / len(y)", "total"),
    ],
)

if __name__ == "__main__":
    x = np.array([1.0, 2.0, 3.0, 4.0])
    y = np.array([9.0, 6.0, 6.0, 1.0])
    print(split_mse(x, y, 3.5))
