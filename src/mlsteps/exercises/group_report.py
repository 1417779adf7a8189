"""The errors of each group, which one overall score hides."""

import numpy as np

from mlsteps.arrays import Matrix, Vector
from mlsteps.tools.check.exercise import Exercise, Slip


def group_report(y: Vector, predictions: Vector, groups: Vector) -> Matrix:
    """For each group: its size, mean residual and RMSE."""
    residuals = predictions - y
    report = []
    for group in np.unique(groups):
        own = residuals[groups == group]
        rmse = np.sqrt(np.mean(own**2))
        report.append([len(own), np.mean(own), rmse])
    return np.array(report)


EXERCISE = Exercise(
    group_report,
    trials=[
        (
            np.array([20.0, 30.0, 25.0, 40.0, 15.0]),
            np.array([21.0, 27.0, 32.0, 36.0, 13.0]),
            np.array([0, 1, 0, 1, 0]),
        ),
        # The groups are unequal, out of order, and not numbered from 0.
        (
            np.array([3.0, -1.0, 4.5, 0.2, 9.0, 6.0, 2.5, 7.0]),
            np.array([2.1, 0.7, 4.9, -2.0, 5.5, 6.3, 4.0, 7.8]),
            np.array([8, 4, 8, 6, 4, 8, 4, 8]),
        ),
    ],
    slips=[
        Slip(
            "wrong-sign",
            "predictions - y",
            "y - predictions",
            "A residual is the prediction minus the label, so that a positive one "
            "means too high.",
        ),
        Slip(
            "lost-sign",
            "np.mean(own),",
            "np.mean(np.abs(own)),",
            "Keep the signs in the mean residual: it shows which way the model leans.",
        ),
        Slip(
            "missing-root",
            "np.sqrt(np.mean(own**2))",
            "np.mean(own**2)",
            "That is each group's mean squared error. Take its square root.",
        ),
        Slip(
            "spread-only",
            "np.sqrt(np.mean(own**2))",
            "np.std(own)",
            "`np.std` subtracts the mean first, and so forgives a model that is always "
            "too high. Square the residuals as they are.",
        ),
        Slip(
            "whole-table-average",
            "np.mean(own**2)",
            "np.sum(own**2) / len(y)",
            "You divide by the size of the whole table, which flatters small groups. "
            "Divide by the size of the group.",
        ),
        Slip(
            "whole-table-error",
            "np.mean(own**2)",
            "np.mean(residuals**2)",
            "Every group gets the RMSE of the whole table. Use its own residuals.",
        ),
        Slip("early-return", "    return np.array", "        return np.array"),
    ],
)

if __name__ == "__main__":
    y = np.array([20, 30, 25, 40])
    predictions = np.array([21, 27, 32, 43])
    print(group_report(y, predictions, np.array([0, 1, 0, 1])))
