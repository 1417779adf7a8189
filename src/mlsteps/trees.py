"""Decision trees and random forests, for classes that are numbered from 0.

A *tree* is either a leaf, which is a class, or a tuple (j, cut, yes, no): the question
"is feature j at most this cut?", and the tree to follow after each answer.
"""

import numpy as np
from numpy.random import Generator

from mlsteps.arrays import Matrix, Vector

Tree = int | tuple  # a leaf, or (j, cut, yes, no)


def gini(y: Vector) -> float:
    """How mixed the classes are: 0 if there is only one."""
    p = np.bincount(y) / len(y)
    return 1 - np.sum(p**2)


def split_cost(y: Vector, yes: Vector) -> float:
    """The two sides' impurities, weighted by their sizes."""
    share = np.mean(yes)
    return share * gini(y[yes]) + (1 - share) * gini(y[~yes])


def best_split(X: Matrix, y: Vector, rng: Generator | None = None) -> tuple[int, float]:
    """The feature and the cut with the lowest split cost."""
    features = np.flatnonzero(X.min(axis=0) < X.max(axis=0))
    if rng is not None:  # in a forest, try only a few
        features = rng.permutation(features)[: int(X.shape[1] ** 0.5)]
    order = np.argsort(X[:, features], axis=0)
    values = X[order, features]  # each column sorted
    # Running totals count the classes below every cut at once.
    counts = np.cumsum(np.eye(y.max() + 1)[y[order]], axis=0)
    yes, no = counts[:-1], counts[-1] - counts[:-1]
    sizes = np.arange(1, len(y))[:, None]
    # The split cost is 1 - purity / m.
    purity = (yes**2).sum(axis=2) / sizes + (no**2).sum(axis=2) / sizes[::-1]
    purity[values[:-1] == values[1:]] = 0  # no cut parts equal values
    row, column = np.unravel_index(purity.argmax(), purity.shape)
    low, high = values[row : row + 2, column].astype(float)
    middle = (low + high) / 2  # may be rounded up to high
    return int(features[column]), float(middle if middle < high else low)


def commonest(y: Vector) -> int:
    """The class with the most votes."""
    return int(np.bincount(y).argmax())


def grow(X: Matrix, y: Vector, depth: int, rng: Generator | None = None) -> Tree:
    """Ask the best question, then grow a tree on each side."""
    if depth == 0 or gini(y) == 0 or np.all(X[0] == X):
        return commonest(y)
    j, cut = best_split(X, y, rng)
    yes = X[:, j] <= cut
    left = grow(X[yes], y[yes], depth - 1, rng)
    right = grow(X[~yes], y[~yes], depth - 1, rng)
    return j, cut, left, right


def tree_predict(tree: Tree, X: Matrix) -> Vector:
    """Lead each example down to a leaf."""
    answers = []
    for x in X:
        node = tree
        while isinstance(node, tuple):  # not yet a leaf
            j, cut, left, right = node
            node = left if x[j] <= cut else right
        answers.append(node)
    return np.array(answers)


def grow_forest(X: Matrix, y: Vector, trees: int, seed: int = 0) -> list[Tree]:
    """Grow each tree on its own random sample of the rows."""
    rng = np.random.default_rng(seed)
    forest = []
    for _ in range(trees):
        rows = rng.integers(len(y), size=len(y))
        forest.append(grow(X[rows], y[rows], 50, rng))
    return forest


def forest_predict(forest: list[Tree], X: Matrix) -> Vector:
    """Let the trees vote on each example."""
    votes = np.array([tree_predict(tree, X) for tree in forest])
    return np.array([commonest(column) for column in votes.T])
