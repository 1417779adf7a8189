"""Gradient descent in matrix form: one loop, which every model uses."""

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
    cost: Callable = cost,  # another model can bring its own pair
    gradient: Callable = gradient,
) -> tuple[Vector, Vector]:
    """Walk downhill from theta. Return the last theta, and J after each step."""
    costs = np.zeros(steps)
    for step in range(steps):
        theta = theta - learning_rate * gradient(X, y, theta)  # a new array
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
) -> Matrix:
    """Take each step on a new batch. Row k is theta after k steps."""
    rng = np.random.default_rng(seed)
    unread = np.arange(0)
    path = [theta]
    for _ in range(steps):
        if len(unread) == 0:  # a new epoch: shuffle the row numbers
            unread = rng.permutation(len(y))
        rows, unread = unread[:batch_size], unread[batch_size:]
        theta = gradient_descent(X[rows], y[rows], theta, learning_rate, 1)[0]
        path.append(theta)
    return np.array(path)
