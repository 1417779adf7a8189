"""Cross-validation that fills the gaps afresh in each round."""

import numpy as np

from mlsteps.arrays import Matrix, Vector
from mlsteps.cleaning import fill_gaps
from mlsteps.linear import add_intercept, normal_equation
from mlsteps.tools.check.exercise import Exercise, Slip


def fold_errors(X: Matrix, y: Vector, folds: Vector) -> list[float]:
    """The RMSE on each fold, of a fit to the others."""
    errors = []
    for fold in np.unique(folds):
        rows, held = folds != fold, folds == fold
        old = add_intercept(fill_gaps(X[rows], X[rows]))
        new = add_intercept(fill_gaps(X[held], X[rows]))
        theta = normal_equation(old, y[rows])
        residuals = new @ theta - y[held]
        errors.append(np.sqrt(np.mean(residuals**2)))
    return errors


EXERCISE = Exercise(
    fold_errors,
    trials=[
        (
            np.array([[1.0], [2.0], [np.nan], [4.0], [6.0], [9.0]]),
            np.array([2.0, 2.0, 5.0, 6.0, 7.0, 12.0]),
            np.array([0, 1, 2, 0, 1, 2]),
        ),
        # Two features with gaps, and four folds that are unequal and out of order.
        (
            np.column_stack(
                [
                    [0.5, np.nan, 3.0, -1.0, 7.5, 2.0, 4.5, np.nan, 6.0, 1.2, -3.0],
                    [4.0, 1.0, np.nan, 2.5, -2.0, 8.0, 0.3, 5.0, 3.5, 9.0, 6.1],
                ]
            ),
            np.array([3.0, -1.0, 4.5, 0.2, 9.0, 6.0, 2.5, 7.0, 8.5, 1.0, -2.0]),
            np.array([2, 0, 3, 1, 0, 2, 3, 1, 0, 3, 1]),
        ),
    ],
    slips=[
        Slip(
            "filled-before-split",
            ", X[rows]))",
            ", X))",
            "The medians come from the whole table, held-out rows included. That is a"
            " leak: fill inside the loop, from the rows that you fit.",
        ),
        Slip(
            "own-statistics",
            "(X[held], X[rows])",
            "(X[held], X[held])",
            "The held-out rows are filled with their own medians. Use those of the "
            "rows that you fit.",
        ),
        Slip(
            "scored-on-training",
            "new @ theta - y[held]",
            "old @ theta - y[rows]",
            "These are training errors. Score each model on the fold that it has not "
            "seen.",
        ),
        Slip(
            "fitted-on-everything",
            "(old, y[rows])",
            "(add_intercept(fill_gaps(X, X[rows])), y)",
            "The held-out rows took part in the fit. Fit only to the other folds.",
        ),
        Slip(
            "missing-root",
            "np.sqrt(np.mean(residuals**2))",
            "np.mean(residuals**2)",
            "That is the mean squared error. Take its square root.",
        ),
        Slip(
            "no-intercept",
            "= add_intercept(",
            "= (",
            "The model has no intercept. Use `add_intercept` after filling the gaps.",
        ),
        Slip("early-return", "    return errors", "        return errors"),
    ],
)

if __name__ == "__main__":
    X = np.array([[1], [2], [np.nan], [4], [6], [9]])
    y = np.array([2, 2, 5, 6, 7, 12])
    print(np.array(fold_errors(X, y, np.array([0, 1, 2, 0, 1, 2]))))
