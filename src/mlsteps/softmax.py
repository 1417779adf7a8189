"""Softmax regression: a probability for each of k classes.

Scores Z, probabilities P and one-hot labels Y have one row an example and one column a
class. The textbook `softmax` overflows once a score passes about 709.
"""

import numpy as np

from mlsteps.arrays import Matrix


def softmax(Z: Matrix) -> Matrix:
    """Turn each row of scores into probabilities."""
    powers = np.exp(Z)
    return powers / powers.sum(axis=1, keepdims=True)


def cross_entropy(P: Matrix, Y: Matrix) -> float:
    """The mean of -log(probability of the true class)."""
    truth = np.sum(P * Y, axis=1)  # one per example: (m,)
    return np.mean(-np.log(truth))


def softmax_cost(X: Matrix, Y: Matrix, theta: Matrix) -> float:
    """The cross-entropy of the model's probabilities."""
    return cross_entropy(softmax(X @ theta), Y)


def softmax_gradient(X: Matrix, Y: Matrix, theta: Matrix) -> Matrix:
    """The cost's derivative for each entry of theta."""
    errors = softmax(X @ theta) - Y  # (m, k)
    return X.T @ errors / len(Y)  # the shape of theta


def stable_softmax(Z: Matrix) -> Matrix:
    """The same probabilities, with no overflow."""
    return softmax(Z - Z.max(axis=1, keepdims=True))
