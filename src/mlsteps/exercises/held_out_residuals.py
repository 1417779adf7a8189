"""Let each example take a turn as the validation set."""

import numpy as np

from mlsteps.arrays import Matrix, Vector
from mlsteps.ridge import ridge_solution
from mlsteps.tools.check.exercise import Exercise, Slip


def held_out_residuals(X: Matrix, y: Vector, penalty: float) -> list[float]:
    """Each row's residual, by a fit to the other rows.

    A residual is the prediction minus the label.
    """
    residuals = []
    for i in range(len(y)):
        others = np.arange(len(y)) != i
        theta = ridge_solution(X[others], y[others], penalty)
        residuals.append(X[i] @ theta - y[i])
    return residuals


EXERCISE = Exercise(
    held_out_residuals,
    trials=[
        (np.array([[1.0, 1.0], [1.0, 2.0], [1.0, 3.0]]), np.array([2.0, 2.0, 5.0]), 0),
        (
            np.vander([-1.5, -0.5, 0.2, 1.0, 2.0], 3, increasing=True),
            np.array([4.0, 1.5, 2.0, 2.0, 6.5]),
            0.7,
        ),
        # Two examples have the same features, and only one at a time may be left out.
        (
            np.vander([2.0, 0.5, 2.0, -1.0, 3.5, 1.0], 2, increasing=True),
            np.array([3.0, 1.0, 4.5, -2.0, 5.0, 0.5]),
            2.5,
        ),
    ],
    slips=[
        Slip("early-return", "    return residuals", "        return residuals"),
        Slip(
            "nothing-held-out",
            "X[others], y[others]",
            "X, y",
            "These are training residuals. Leave row i out of X and y before you fit.",
        ),
        Slip(
            "penalty-ignored",
            "y[others], penalty",
            "y[others], 0",
            "The penalty is never used. Pass it on to `ridge_solution`.",
        ),
        Slip(
            "label-minus-prediction",
            "X[i] @ theta - y[i]",
            "y[i] - X[i] @ theta",
            "Every sign is reversed. Subtract the label from the prediction.",
        ),
        Slip(
            "label-not-subtracted",
            " - y[i]",
            "",
            "These are the predictions. Subtract the held-out row's label from each.",
        ),
        Slip(
            "products-not-summed",
            "X[i] @ theta",
            "X[i] * theta",
            "`*` leaves one product for each column. Use `@`, which adds them up.",
        ),
    ],
)

if __name__ == "__main__":
    X = np.array([[1.0, 1.0], [1.0, 2.0], [1.0, 3.0]])
    y = np.array([2.0, 2.0, 5.0])
    print(np.array(held_out_residuals(X, y, penalty=0)))
