"""Cross-validation: every row takes one turn at being held out.

A *method* is a function `method(X, y, X_new)`. It learns all that it needs from X and
y, filling and scaling included, and returns its predictions for X_new.
A *score* is a function `score(y, predictions)`, such as those of `mlsteps.metrics`.
"""

from collections.abc import Callable

import numpy as np

from mlsteps.arrays import Matrix, Vector


def k_folds(m: int, k: int, seed: int = 0) -> list[tuple[Vector, Vector]]:
    """For each fold: the rows to fit, and those held out."""
    order = np.random.default_rng(seed).permutation(m)
    fold = np.arange(m) % k  # 0, 1, ..., k - 1, 0, 1, ...
    splits = []
    for turn in range(k):
        rows, held = order[fold != turn], order[fold == turn]
        splits.append((rows, held))
    return splits


def cross_validate(
    method: Callable,
    score: Callable,
    X: Matrix,
    y: Vector,
    k: int = 5,
    seed: int = 0,
) -> Vector:
    """The method's score on each held-out fold."""
    scores = []
    for rows, held in k_folds(len(y), k, seed):
        predictions = method(X[rows], y[rows], X[held])
        scores.append(score(y[held], predictions))
    return np.array(scores)


def held_out_predictions(
    method: Callable, X: Matrix, y: Vector, k: int = 5, seed: int = 0
) -> Vector:
    """Predict each row by a model that never saw it."""
    folds = k_folds(len(y), k, seed)
    parts = [method(X[rows], y[rows], X[held]) for rows, held in folds]
    order = np.concatenate([held for _, held in folds])
    return np.concatenate(parts)[np.argsort(order)]  # in the rows' own order


def guess_mean(X: Matrix, y: Vector, X_new: Matrix) -> Vector:
    """The baseline for regression."""
    return y.mean() * np.ones(len(X_new))


def guess_commonest(X: Matrix, y: Vector, X_new: Matrix) -> Vector:
    """The baseline for classification."""
    classes, counts = np.unique(y, return_counts=True)
    return np.full(len(X_new), classes[np.argmax(counts)])
