"""What a fitted pipeline does when it is asked for probabilities."""

import numpy as np

from mlsteps.arrays import Matrix, Vector
from mlsteps.tools.check.exercise import Exercise, Slip


def pipeline_proba(
    X: Matrix, mean: Vector, scale: Vector, coef: Matrix, intercept: Vector
) -> Matrix:
    """A row for each example, a probability for each class."""
    scaled = (X - mean) / scale
    scores = scaled @ coef.T + intercept
    powers = np.exp(scores)
    return powers / powers.sum(axis=1, keepdims=True)


EXERCISE = Exercise(
    pipeline_proba,
    trials=[
        # Everything is 3 x 3, so that a wrong axis gives a value that can be named.
        (
            np.array([[1.0, 4.0, 2.0], [3.0, 0.5, -1.0], [-2.0, 2.0, 0.7]]),
            np.array([0.4, 1.5, -0.3]),
            np.array([2.0, 1.6, 0.8]),
            np.array([[0.9, -0.4, 0.2], [-0.6, 0.3, 0.5], [0.1, 0.8, -0.7]]),
            np.array([0.3, -0.5, 0.1]),
        ),
        # Five examples, two features and four classes.
        (
            np.array([[6.0, -1.0], [2.5, 3.0], [4.0, 0.2], [9.0, 1.1], [0.5, -2.4]]),
            np.array([3.2, 0.9]),
            np.array([2.7, 1.4]),
            np.array([[1.2, -0.3], [-0.8, 0.6], [0.2, 1.1], [-0.5, -0.9]]),
            np.array([-0.2, 0.7, 0.4, -0.6]),
        ),
    ],
    slips=[
        Slip(
            "unscaled-input",
            "(X - mean) / scale",
            "X",
            "The weights were learned on scaled features. Scale the new rows first.",
        ),
        Slip(
            "own-statistics",
            "(X - mean) / scale",
            "(X - X.mean(axis=0)) / X.std(axis=0)",
            "The new rows are scaled by their own statistics. Use `mean` and `scale`, "
            "which came from the training set.",
        ),
        Slip(
            "misplaced-bracket",
            "(X - mean) / scale",
            "X - mean / scale",
            "Only the mean is divided. Put brackets around `X - mean`.",
        ),
        Slip(
            "no-intercept",
            " + intercept",
            "",
            "The library keeps the intercepts apart from `coef`. Add them to the "
            "scores.",
        ),
        Slip(
            "not-transposed",
            "coef.T",
            "coef",
            "`coef` has a row for each class, not a column. Multiply by `coef.T`.",
        ),
        Slip(
            "wrong-axis",
            "axis=1",
            "axis=0",
            "Your columns add up to 1. It is each row, one example, that should.",
        ),
        Slip(
            "lost-dimension",
            ", keepdims=True",
            "",
            "The row totals are a flat vector, so they are matched to the columns. "
            "Sum with `keepdims=True`.",
        ),
    ],
)

if __name__ == "__main__":
    X = np.array([[10, 5], [12, 5]])
    mean, scale = np.array([10, 5]), np.array([2, 1])
    coef = np.array([[1, 0], [0, 1], [-1, -1]])
    print(pipeline_proba(X, mean, scale, coef, np.zeros(3)))
