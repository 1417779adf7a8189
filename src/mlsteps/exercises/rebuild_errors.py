"""How much of each new example the components fail to keep."""

import numpy as np

from mlsteps.arrays import Matrix, Vector
from mlsteps.tools.check.exercise import Exercise, Slip


def rebuild_errors(X: Matrix, mean: Vector, U: Matrix) -> Vector:
    """Each row's squared distance from its rebuilt self."""
    Z = (X - mean) @ U
    rebuilt = mean + Z @ U.T
    return np.sum((X - rebuilt) ** 2, axis=1)


EXERCISE = Exercise(
    rebuild_errors,
    trials=[
        (
            np.array([[9.0, 8.0], [-2.0, 6.0], [6.0, 2.0]]),
            np.array([1.0, 2.0]),
            np.array([[0.8], [0.6]]),
        ),
        (
            np.array([[1, 0.5, 2], [8, -7, 6.5], [0, 2, 1], [-9, 5.5, 8]]),
            np.array([2.0, -1.5, 0.5]),
            np.array([[2, -2], [2, 1], [1, 2]]) / 3,
        ),
        (
            np.array([[3.0, -1.0, 4.0, 1.5]]),
            np.array([0.5, 2.0, -1.0, 3.0]),
            np.array([[1, 1], [1, -1], [1, 1], [1, -1]]) / 2,
        ),
    ],
    slips=[
        Slip(
            "not-centred",
            "(X - mean) @ U",
            "X @ U",
            "The components start from the mean. Subtract it before projecting.",
        ),
        Slip(
            "mean-not-restored",
            "mean + Z @ U.T",
            "Z @ U.T",
            "`Z @ U.T` is still centred. Add the mean back before comparing with `X`.",
        ),
        Slip(
            "mean-ignored",
            "    Z = ",
            "    mean = 0\n    Z = ",
            "`mean` is not used. Subtract it before projecting, and add it back after.",
        ),
        Slip(
            "own-mean",
            "    Z = ",
            "    mean = X.mean(axis=0)\n    Z = ",
            "That is the new rows' own mean. Use `mean`, from the training set.",
        ),
        Slip(
            "sum-down-columns",
            "axis=1",
            "axis=0",
            "That gives one error a feature. Use `axis=1`, for one error a row.",
        ),
        Slip(
            "mean-of-squares",
            "np.sum(",
            "np.mean(",
            "A squared distance adds up the squared gaps. Do not average them.",
        ),
        Slip(
            "root-taken",
            "axis=1)",
            "axis=1) ** 0.5",
            "These are distances. Return their squares: leave out the square root.",
        ),
    ],
)

if __name__ == "__main__":
    X = np.array([[9.0, 8.0], [-2.0, 6.0], [6.0, 2.0]])
    mean = np.array([1.0, 2.0])
    U = np.array([[0.8], [0.6]])
    print(rebuild_errors(X, mean, U))
