"""The exact solution, from a table that arrives in pieces."""

import tracemalloc
from collections.abc import Callable

import numpy as np

from mlsteps.arrays import Matrix, Vector
from mlsteps.linear import add_intercept
from mlsteps.tools.check.exercise import Exercise, Slip
from mlsteps.tools.language import _


def solve_in_blocks(X_blocks: list[Matrix], y_blocks: list[Vector]) -> Vector:
    """The least-squares theta for all the rows together.

    X_blocks[i] goes with y_blocks[i],
    and already has its column of ones.
    """
    size = X_blocks[0].shape[1]  # the number of parameters
    left, right = np.zeros((size, size)), np.zeros(size)
    for X, y in zip(X_blocks, y_blocks, strict=True):
        left += X.T @ X
        right += X.T @ y
    return np.linalg.solve(left, right)


def keeps_blocks_apart(answer: Callable[..., Vector]) -> str:
    """Joined blocks give the right theta, so only the memory used shows them."""
    X, count = np.vander(np.linspace(-1, 1, 1000), 3), 50
    tracemalloc.start()
    try:
        answer([X] * count, [X[:, 0]] * count)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    if peak < count * X.nbytes:
        return ""
    return _(
        "It holds a copy of the whole table in memory, as joining the blocks "
        "does. Keep only the two totals, and add one block at a time."
    )


rng = np.random.default_rng(0)
CUTS = [4, 5, 7, 10]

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
        # Blocks of different lengths, one too short to be solved by itself.
        (
            [
                add_intercept(x)
                for x in np.split(rng.integers(-5, 6, (14, 3)) / 2, CUTS)
            ],
            np.split(rng.normal(size=14).round(1), CUTS),
        ),
        ([add_intercept(np.array([0.5, 2.0, 4.0]))], [np.array([1.0, 0.0, 3.5])]),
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
        *(
            Slip(
                "averaged-solutions",
                "left += X.T @ X\n        right += X.T @ y",
                f"left += np.eye(size); right += {own}",
                "The blocks' own solutions do not average to the best theta. Add up "
                "`X.T @ X` and `X.T @ y`, and solve once.",
            )
            for own in ["np.linalg.solve(X.T @ X, X.T @ y)", "np.linalg.lstsq(X, y)[0]"]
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
        Slip(
            "averaged-by-block",
            "X.T @ X\n        right += X.T @ y",
            "X.T @ X / len(y); right += X.T @ y / len(y)",
            "Dividing by a block's length gives the rows of short blocks more weight."
            " Add up the plain sums.",
        ),
    ],
    rules={"blocks-joined": keeps_blocks_apart},
)

if __name__ == "__main__":
    X_blocks = [add_intercept(np.array(x)) for x in ([1.0, 2.0], [3.0, 4.0])]
    y_blocks = [np.array([2.0, 2.0]), np.array([5.0, 7.0])]
    print(solve_in_blocks(X_blocks, y_blocks))
