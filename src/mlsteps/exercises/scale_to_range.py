"""Min-max scaling, by the training set's minimum and maximum."""

import numpy as np

from mlsteps.arrays import Matrix
from mlsteps.tools.check.exercise import Exercise, Slip


def scale_to_range(features: Matrix, training: Matrix) -> Matrix:
    """Min-max scaling of each column of features.

    The column's minimum in training becomes 0,
    and its maximum becomes 1.
    """
    low = training.min(axis=0)
    high = training.max(axis=0)
    return (features - low) / (high - low)


EXERCISE = Exercise(
    scale_to_range,
    trials=[
        (
            np.array([[190.0, 15.0], [230.0, 19.0]]),
            np.array([[180.0, 18.0], [220.0, 14.0], [210.0, 22.0]]),
        ),
        (
            np.array([[0.5, -7.0, 31.0], [2.0, 1.5, 48.0], [3.5, 0.2, 12.0]]),
            np.array([[1.0, -2.0, 40.0], [4.5, 3.0, 25.0], [2.5, -4.5, 70.0]]),
        ),
        # One new row, more training rows, a negative column and a very narrow one.
        (
            np.array([[-9.0, 0.004]]),
            np.array(
                [
                    [-3.0, 0.002],
                    [-8.0, 0.005],
                    [-1.0, 0.003],
                    [-5.0, 0.001],
                    [-2.0, 0.002],
                ]
            ),
        ),
    ],
    slips=[
        Slip(
            "own-statistics",
            "= training.",
            "= features.",
            "The new rows are scaled by their own range. Take the minimum and the "
            "maximum from `training`.",
        ),
        Slip(
            "no-axis",
            "(axis=0)",
            "()",
            "One minimum and one maximum serve the whole table. "
            "Give each column its own, with `axis=0`.",
        ),
        Slip(
            "divided-by-maximum",
            "(high - low)",
            "high",
            "After the shift, the maximum has become maximum minus minimum. "
            "Divide by that.",
        ),
        Slip(
            "not-shifted",
            "(features - low)",
            "features",
            "The minimum does not become 0. Subtract it before you divide.",
        ),
        Slip(
            "missing-brackets",
            "(features - low)",
            "features - low",
            "Python divides before it subtracts. Put the subtraction in brackets.",
        ),
        Slip(
            "clipped",
            "(features - low)",
            "(np.clip(features, low, high) - low)",
            "Values outside the training range are cut off. Let them pass 0 or 1.",
        ),
    ],
)

if __name__ == "__main__":
    training = np.array([[180.0, 18.0], [220.0, 14.0], [210.0, 22.0]])
    new = np.array([[190.0, 15.0], [230.0, 19.0]])
    print(scale_to_range(new, training))
