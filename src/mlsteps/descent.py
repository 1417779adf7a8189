"""Gradient descent in matrix form: on all the rows, or in batches, for every model.

theta may have any shape, such as a matrix with one column a class, as long as the
gradient has the same. The caller's theta is never changed.
"""

from collections.abc import Callable

import numpy as np

from mlsteps.arrays import Matrix, Vector
from mlsteps.linear import cost, gradient


def gradient_descent(
    X: Matrix,
    y: Vector,
    theta: Vector,
    learning_rate: float,
    steps: int,
    cost: Callable = cost,  # other models pass their own
    gradient: Callable = gradient,
) -> tuple[Vector, Vector]:
    """Return the last theta, and J after each step."""
    costs = np.zeros(steps)
    for step in range(steps):
        theta = theta - learning_rate * gradient(X, y, theta)
        costs[step] = cost(X, y, theta)
    return theta, costs


def max_learning_rate(X: Matrix) -> float:
    """Descent converges at any positive rate below this one."""
    curvatures = np.linalg.eigvalsh(X.T @ X / len(X))
    return 2 / curvatures.max()


def minibatch_descent(
    X: Matrix,
    y: Vector,
    theta: Vector,
    learning_rate: float,
    steps: int,
    batch_size: int,
    seed: int = 0,
    gradient: Callable = gradient,  # the line's by default
) -> Matrix:
    """Use a new batch for each step. Return every theta."""
    rng = np.random.default_rng(seed)
    unread = np.arange(0)
    path = [theta]
    for _ in range(steps):
        if len(unread) == 0:  # a new epoch: shuffle
            unread = rng.permutation(len(y))
        rows = unread[:batch_size]
        unread = unread[batch_size:]
        theta = theta - learning_rate * gradient(X[rows], y[rows], theta)
        path.append(theta)
    return np.array(path)
