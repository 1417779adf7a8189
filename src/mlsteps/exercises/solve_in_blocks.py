"""The exact solution, from a table that arrives in pieces."""

import numpy as np

from mlsteps.arrays import Matrix, Vector
from mlsteps.linear import add_intercept
from mlsteps.tools.check.exercise import Exercise, Slip


def solve_in_blocks(X_blocks: list[Matrix], y_blocks: list[Vector]) -> Vector:
    """The least-squares theta for all the rows together.

    X_blocks[i] goes with y_blocks[i], and already has its column of ones.
    """
    size = X_blocks[0].shape[1]  # the number of parameters
    left, right = np.zeros((size, size)), np.zeros(size)
    for X, y in zip(X_blocks, y_blocks, strict=True):
        left += X.T @ X
        right += X.T @ y
    return np.linalg.solve(left, right)


rng = np.random.default_rng(0)

EXERCISE = Exercise(
    solve_in_blocks,
    trials=[
        (
            [add_intercept(np.array([1.0, 2.0])), add_intercept(np.array([3.0, 4.0]))],
            [np.array([2.0, 2.0]), np.array([5.0, 7.0])],
        ),
        (
            [add_intercept(x) for x in rng.normal(size=(3, 4, 2)).round(1)],
            list(rng.normal(size=(3, 4)).round(1)),
        ),
    ],
    slips=[
        Slip("early-return", "    return np", "        return np"),
        Slip(
            "last-block-only",
            "+=",
            "=",
            "Only the last block counts. Add to the totals with `+=`, "
            "and set them to zero before the loop.",
        ),
        Slip(
            "averaged-solutions",
            "left += X.T @ X\n        right += X.T @ y",
            "left += np.eye(size); right += np.linalg.solve(X.T @ X, X.T @ y)",
            "The blocks' own solutions do not average to the best theta. "
            "Add up `X.T @ X` and `X.T @ y`, and solve once.",
        ),
        Slip(
            "one-side-averaged",
            "X.T @ y",
            "X.T @ y / len(y)",
            "One side of the equation is an average and the other a sum. "
            "Neither needs dividing.",
        ),
        Slip(
            "first-block-twice",
            "X_blocks, y_blocks, strict",
            "X_blocks[:1] + X_blocks, y_blocks[:1] + y_blocks, strict",
            "The first block is counted twice. Start both totals from zero.",
        ),
    ],
)

if __name__ == "__main__":
    X_blocks = [add_intercept(np.array(x)) for x in ([1.0, 2.0], [3.0, 4.0])]
    y_blocks = [np.array([2.0, 2.0]), np.array([5.0, 7.0])]
    print(solve_in_blocks(X_blocks, y_blocks))
