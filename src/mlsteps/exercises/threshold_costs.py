"""The total price of a classifier's mistakes, at several thresholds."""

import numpy as np

from mlsteps.arrays import Vector
from mlsteps.tools.check.exercise import Exercise, Slip


def threshold_costs(
    y: Vector, p: Vector, thresholds: list[float], miss_price: float
) -> list[float]:
    """The price of all the mistakes, for each threshold."""
    costs = []
    for threshold in thresholds:
        said = p >= threshold
        misses = np.sum(said[y == 1] == 0)
        alarms = np.sum(said[y == 0] == 1)
        costs.append(miss_price * misses + alarms)
    return costs


EXERCISE = Exercise(
    threshold_costs,
    trials=[
        (
            np.array([0, 1, 0, 0, 1]),
            np.array([0.1, 0.3, 0.4, 0.6, 0.9]),
            [0.2, 0.5, 0.8],
            10,
        ),
        # Thresholds out of order, both extremes, and a tie in each class.
        (
            np.array([1, 0, 0, 1, 1, 0, 1, 0, 0]),
            np.array([0.5, 0.75, 0.05, 0.95, 0.15, 0.25, 0.35, 0.6, 0.4]),
            [0.5, 0.0, 1.0, 0.25, 0.7],
            2.5,
        ),
    ],
    slips=[
        Slip(
            "swapped-mistakes",
            "misses + alarms",
            "alarms + misses",
            "The false alarms got the price of a miss. A miss has y = 1 and a "
            "probability below the threshold.",
        ),
        Slip(
            "unpriced-miss",
            "miss_price * ",
            "",
            "Every mistake costs 1 here. Multiply the misses by `miss_price`.",
        ),
        Slip(
            "strict-threshold",
            "p >= threshold",
            "p > threshold",
            "A probability equal to the threshold counts as malignant. Use `>=`.",
        ),
        Slip(
            "reversed-answer",
            "p >= threshold",
            "p < threshold",
            "You have counted the right answers. A high probability means malignant.",
        ),
        Slip(
            "all-alarms",
            "said[y == 0] == 1",
            "said",
            "Cancers that were found are charged as false alarms. Count alarms only "
            "where y is 0.",
        ),
        Slip(
            "rates-for-counts",
            "np.sum",
            "np.mean",
            "Those are shares. The total cost needs counts: use `np.sum`.",
        ),
        Slip(
            "fixed-threshold",
            "p >= threshold",
            "p >= 0.5",
            "Every round uses 0.5. Compare with that round's threshold.",
        ),
        Slip("early-return", "    return costs", "        return costs"),
    ],
)

if __name__ == "__main__":
    y = np.array([0, 1, 0, 0, 1])
    p = np.array([0.1, 0.3, 0.4, 0.6, 0.9])
    print(np.array(threshold_costs(y, p, [0.2, 0.5, 0.8], miss_price=10)))
