"""Scores for predictions. As in scikit-learn, the true labels come first.

Classes are numbered from 0. Where there are two, 1 is the positive one.
"""

import numpy as np

from mlsteps.arrays import Matrix, Vector


def rmse(y: Vector, predictions: Vector) -> float:
    """The root mean squared error."""
    return np.sqrt(np.mean((predictions - y) ** 2))


def accuracy(y: Vector, predictions: Vector) -> float:
    """The share of the answers that are right."""
    return np.mean(predictions == y)


def confusion_matrix(y: Vector, predictions: Vector, k: int = 2) -> Matrix:
    """A row for each true class, a column for each answer."""
    counts = np.zeros((k, k), dtype=int)
    for truth, answer in zip(y, predictions, strict=True):
        counts[int(truth), int(answer)] += 1
    return counts


def precision(y: Vector, predictions: Vector) -> float:
    """Of those called positive, the share that are."""
    return np.mean(y[predictions == 1])


def recall(y: Vector, predictions: Vector) -> float:
    """Of the real positives, the share that are found."""
    return np.mean(predictions[y == 1])


def f1_score(y: Vector, predictions: Vector) -> float:
    """High only if precision and recall both are."""
    found = np.sum(y * predictions)
    return 2 * found / (np.sum(y) + np.sum(predictions))


def roc_curve(y: Vector, p: Vector) -> tuple[Vector, Vector]:
    """False positive rate and recall, as the threshold falls."""
    thresholds = [np.inf, *np.unique(p)[::-1]]
    alarms = [np.mean(p[y == 0] >= cut) for cut in thresholds]
    found = [np.mean(p[y == 1] >= cut) for cut in thresholds]
    return np.array(alarms), np.array(found)


def auc(y: Vector, p: Vector) -> float:
    """How often a positive outranks a negative; a tie is half."""
    gaps = p[y == 1][:, None] - p[y == 0]  # one per pair
    return np.mean(gaps > 0) + np.mean(gaps == 0) / 2
