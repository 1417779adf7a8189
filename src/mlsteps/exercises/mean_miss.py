"""The mean absolute error of a model, from a whole table at once."""

import numpy as np

from mlsteps.arrays import Matrix, Vector
from mlsteps.linear import add_intercept
from mlsteps.tools.check.exercise import Exercise, Slip


def mean_miss(table: Matrix, theta: Vector) -> float:
    """The mean absolute error (MAE).

    The last column of table is y; the rest are features.
    theta is the intercept, then each feature's weight.
    """
    X = add_intercept(table[:, :-1])
    y = table[:, -1]
    return np.mean(np.abs(X @ theta - y))


EXERCISE = Exercise(
    mean_miss,
    trials=[
        (np.array([[1.0, 2.0], [2.0, 2.0], [3.0, 5.0]]), np.array([-1.0, 2.0])),
        # X is square, so `*` in place of `@` runs, while a missing column still raises.
        # That tells the two slips apart.
        (
            np.array([[0.5, 2.0, 1.5], [4.0, -1.0, 9.0], [2.5, 3.0, -2.0]]),
            np.array([0.7, 1.5, -0.4]),
        ),
        # Another number of examples, and of features.
        (
            np.array(
                [
                    [1.0, -2.0, 0.5, 4.0],
                    [3.0, 0.0, 2.0, -1.0],
                    [-1.5, 1.0, 1.0, 2.5],
                    [2.0, 2.5, -3.0, 0.0],
                    [0.0, 4.0, 1.5, 7.0],
                ]
            ),
            np.array([0.3, -1.1, 0.6, 2.0]),
        ),
    ],
    slips=[
        Slip("broadcast", "table[:, -1]", "table[:, -1:]"),
        Slip(
            "broadcast",
            "np.mean(np.abs(X @ theta - y))",
            "np.sum(np.abs(X @ theta - y[:, None])) / len(y)",
        ),
        Slip("no-intercept", "X @ theta", "X[:, 1:] @ theta[1:]"),
        Slip("no-intercept", "add_intercept(table[:, :-1])", "table[:, :-1]"),
        Slip("missing-average", "np.mean", "np.sum"),
        Slip(
            "answers-in-x",
            "add_intercept(table[:, :-1])",
            "table",
            "The shapes fit only by luck: the table has y, and no column of ones. "
            "Drop its last column, and put the ones in front.",
        ),
        Slip(
            "elementwise-product",
            "X @ theta",
            "X * theta",
            "`*` leaves the products in a table. Use `@`, which adds up each row.",
        ),
        Slip(
            "signs-cancel",
            "np.abs(X @ theta - y)",
            "X @ theta - y",
            "Positive and negative residuals cancel. Apply `np.abs` before the mean.",
        ),
        Slip(
            "signs-cancel",
            "np.mean(np.abs(",
            "np.abs(np.mean(",
            "Positive and negative residuals cancel. Apply `np.abs` before the mean.",
        ),
        Slip(
            "one-feature-only",
            "table[:, -1]",
            "table[:, 1]",
            "Column 1 is y only when there is one feature. The last is column -1.",
        ),
        Slip(
            "root-mean-square",
            "np.mean(np.abs(X @ theta - y))",
            "np.sqrt(np.mean((X @ theta - y) ** 2))",
            "That is the RMSE. The MAE takes each residual's absolute value, with no "
            "square and no root.",
        ),
    ],
)

if __name__ == "__main__":
    table = np.array([[1.0, 2.0], [2.0, 2.0], [3.0, 5.0]])
    print(mean_miss(table, np.array([-1.0, 2.0])))
