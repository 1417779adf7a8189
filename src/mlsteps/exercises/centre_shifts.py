"""How far one step of k-means moves each centre."""

import numpy as np

from mlsteps.arrays import Matrix, Vector
from mlsteps.k_means import assign
from mlsteps.tools.check.exercise import Exercise, Slip


def centre_shifts(X: Matrix, centres: Matrix) -> Vector:
    """The distance that each centre would move in one step."""
    clusters = assign(X, centres)
    shifts = np.zeros(len(centres))
    for j in range(len(centres)):
        members = X[clusters == j]
        if len(members) > 0:
            gap = members.mean(axis=0) - centres[j]
            shifts[j] = np.sqrt(np.sum(gap**2))
    return shifts


EXERCISE = Exercise(
    centre_shifts,
    trials=[
        (
            np.array([[2.0, 3.0], [4.0, 5.0], [20.0, 2.0]]),
            np.array([[0.0, 0.0], [20.0, 0.0]]),
        ),
        (
            np.array([[1, 0.5, 2], [8, 7, 6.5], [0, 2, 1], [9, 5.5, 8], [2, 1, -1]]),
            np.array([[7.0, 7.5, 6.0], [-30.0, 40.0, 9.0], [0.5, 0.0, 1.5]]),
        ),
        # More centres than features, the first and last of them empty. A second step
        # would move them again, and [3, 3] is nearest to [1, 1] only in a straight
        # line.
        (
            np.array(
                [
                    [3.0, 3.0],
                    [9.0, 3.5],
                    [12.0, 2.0],
                    [4.5, 3.0],
                    [-6.0, 0.0],
                    [0.0, -9.0],
                ]
            ),
            np.array([[50.0, 50.0], [1.0, 1.0], [6.0, 3.0], [1.0, -7.0], [-40.0, 9.0]]),
        ),
    ],
    slips=[
        Slip("empty-cluster", "len(members) > 0", "True"),
        Slip("early-return", "    return shifts", "        return shifts"),
        Slip(
            "mean-without-axis",
            "members.mean(axis=0)",
            "members.mean()",
            "The features are averaged together. Use `axis=0`, for one mean a column.",
        ),
        Slip(
            "missing-root",
            "np.sqrt(np.sum(gap**2))",
            "np.sum(gap**2)",
            "These are squared distances. Take the square root of each.",
        ),
        Slip(
            "root-before-sum",
            "np.sqrt(np.sum(gap**2))",
            "np.sum(np.abs(gap))",
            "That adds up the gaps' sizes. Add their squares, and take the root last.",
        ),
        Slip(
            "empty-cluster-dropped",
            "return shifts",
            "return shifts[np.unique(clusters)]",
            "A centre with no examples is missing. It stays put, so give it a 0.",
        ),
    ],
)

if __name__ == "__main__":
    X = np.array([[2.0, 3.0], [4.0, 5.0], [20.0, 2.0]])
    centres = np.array([[0.0, 0.0], [20.0, 0.0]])
    print(centre_shifts(X, centres))
