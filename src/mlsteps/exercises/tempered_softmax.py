"""Softmax with a temperature, safe for large scores."""

import numpy as np

from mlsteps.arrays import Matrix
from mlsteps.tools.check.exercise import Exercise, Slip


def tempered_softmax(Z: Matrix, temperature: float) -> Matrix:
    """The softmax of each row of Z / temperature."""
    scores = Z / temperature
    highest = scores.max(axis=1, keepdims=True)
    powers = np.exp(scores - highest)
    return powers / powers.sum(axis=1, keepdims=True)


EXERCISE = Exercise(
    tempered_softmax,
    trials=[
        (np.array([[2.0, 0.0], [4.0, 4.0]]), 2.0),
        (np.array([[0.5, -1.0, 2.0], [1.5, 0.2, -0.7], [3.0, 3.5, 1.0]]), 0.7),
        (np.array([[900.0, 899.0, 0.0], [-900.0, -902.0, -901.0]]), 0.5),
        (np.array([[1.0, -2.0, 0.5, 4.0]]), 3.0),
    ],
    slips=[
        Slip(
            "wrong-axis",
            "sum(axis=1",
            "sum(axis=0",
            "Your columns add up to 1. Each example is a row, so add along axis=1.",
        ),
        Slip(
            "whole-table",
            "sum(axis=1, keepdims=True)",
            "sum()",
            "The whole table adds up to 1. Divide each row by its own sum.",
        ),
        Slip(
            "flat-sums",
            "sum(axis=1, keepdims=True)",
            "sum(axis=1)",
            "Flat sums are matched to the columns, not the rows. Add keepdims=True.",
        ),
        Slip(
            "overflow",
            "scores - highest",
            "scores",
            "np.exp overflows on a large score. Subtract each row's maximum first.",
        ),
        Slip(
            "one-maximum",
            "max(axis=1, keepdims=True)",
            "max()",
            "A row far below the others becomes 0 / 0. Use each row's own maximum.",
        ),
        Slip(
            "times-temperature",
            "= Z / temperature",
            "= Z * temperature",
            "Divide the scores by the temperature, instead of multiplying.",
        ),
        Slip(
            "no-temperature",
            "= Z / temperature",
            "= Z",
            "The temperature has no effect. Divide before np.exp, or it cancels.",
        ),
    ],
)

if __name__ == "__main__":
    print(tempered_softmax(np.array([[2.0, 0.0], [4.0, 4.0]]), 2.0))
