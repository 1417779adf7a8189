"""A log loss in which one class counts for more."""

import numpy as np

from mlsteps.arrays import Vector
from mlsteps.tools.check.exercise import Exercise, Slip


def weighted_log_loss(scores: Vector, y: Vector, factor: float) -> float:
    """The mean log loss, with a weight on one class.

    Where y is 1, the loss is multiplied by factor.
    """
    if_one = np.logaddexp(0, -scores)
    if_zero = np.logaddexp(0, scores)
    losses = factor * y * if_one + (1 - y) * if_zero
    return np.mean(losses)


EXERCISE = Exercise(
    weighted_log_loss,
    trials=[
        (np.array([-2.0, 0.0, 2.0]), np.array([0, 1, 0]), 3.0),
        (np.array([1.5, -0.7, 0.3, -3.0, 2.2]), np.array([1, 1, 0, 0, 1]), 0.4),
        # Sure and wrong: however it is written, a loss taken from p is inf here.
        (np.array([40.0, -1.0, 0.5]), np.array([0, 1, 1]), 2.0),
        # Sure and wrong the other way, for answers that cut off small probabilities.
        (np.array([-40.0, 0.8]), np.array([1, 0]), 1.5),
    ],
    slips=[
        Slip(
            "log-of-zero",
            "np.logaddexp(0, scores)",
            "-np.log(1 - 1 / (1 + np.exp(-scores)))",
        ),
        Slip(
            "misplaced-bracket",
            "np.logaddexp(0, scores)",
            "-(1 - np.log(1 / (1 + np.exp(-scores))))",
        ),
        Slip(
            "missing-average",
            "np.mean",
            "np.sum",
            "That is the total loss. Divide it by the number of examples.",
        ),
        Slip(
            "missing-minus",
            "np.mean(losses)",
            "-np.mean(losses)",
            "The sign is reversed. A loss is minus a logarithm, and never negative.",
        ),
        Slip(
            "losses-swapped",
            "if_one + (1 - y) * if_zero",
            "if_zero + (1 - y) * if_one",
            "The two losses are swapped. Where y is 1, a high score should cost "
            "little: use `np.logaddexp(0, -scores)` there.",
        ),
        Slip(
            "factor-on-all",
            "(1 - y)",
            "factor * (1 - y)",
            "Every loss is multiplied. Multiply only those where y is 1.",
        ),
        Slip(
            "factor-ignored",
            "factor * y",
            "y",
            "That is the plain log loss. Multiply by `factor` where y is 1.",
        ),
        Slip(
            "divided-by-factors",
            "np.mean(losses)",
            "np.sum(losses) / np.sum(factor * y + 1 - y)",
            "Divide by the number of examples, not by the sum of their factors.",
        ),
    ],
)

if __name__ == "__main__":
    scores, y = np.array([-2.0, 0.0, 2.0]), np.array([0, 1, 0])
    print(weighted_log_loss(scores, y, factor=3))
