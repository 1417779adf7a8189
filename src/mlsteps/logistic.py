"""Logistic regression: the probability that an example's label is 1.

The textbook formulas come first. They fail once a score passes about 37, where the
probability is rounded to exactly 1. The `stable_` versions work for any score.
"""

import numpy as np

from mlsteps.arrays import Matrix, Vector


def sigmoid(z: Vector) -> Vector:
    """Squeeze each score into the range from 0 to 1."""
    return 1 / (1 + np.exp(-z))


def log_loss(scores: Vector, y: Vector) -> Vector:
    """-log of the probability given to each true label."""
    p = sigmoid(scores)
    return -(y * np.log(p) + (1 - y) * np.log(1 - p))


def logistic_cost(X: Matrix, y: Vector, theta: Vector) -> float:
    """The mean log loss."""
    return np.mean(log_loss(X @ theta, y))


def logistic_gradient(X: Matrix, y: Vector, theta: Vector) -> Vector:
    """The mean log loss's derivative for each parameter."""
    errors = sigmoid(X @ theta) - y  # one per example: (m,)
    return X.T @ errors / len(y)  # one per parameter


def stable_log_loss(scores: Vector, y: Vector) -> Vector:
    """The same losses, straight from the scores."""
    return np.logaddexp(0, np.where(y == 1, -scores, scores))


def stable_sigmoid(z: Vector) -> Vector:
    """The same sigmoid, written so that nothing overflows."""
    return np.exp(-np.logaddexp(0, -z))


def stable_logistic_cost(X: Matrix, y: Vector, theta: Vector) -> float:
    """The mean log loss, finite for any finite scores."""
    losses = stable_log_loss(X @ theta, y)
    scale = max(losses.max(), 1)  # keeps a sum of huge losses finite
    return scale * np.mean(losses / scale)


def stable_logistic_gradient(X: Matrix, y: Vector, theta: Vector) -> Vector:
    """The same gradient, with the stable sigmoid."""
    return X.T @ (stable_sigmoid(X @ theta) - y) / len(y)
