"""Fit curves, and regularize them with a penalty on large weights."""

import numpy as np

from mlsteps.arrays import Matrix, Vector
from mlsteps.linear import cost, gradient


def polynomial_features(x: Vector, degree: int) -> Matrix:
    """One column for each power of x, from 1 to degree."""
    powers = np.arange(1.0, degree + 1)
    return np.column_stack([x**power for power in powers])


def ridge_cost(X: Matrix, y: Vector, theta: Vector, penalty: float) -> float:
    """The usual cost, plus a penalty on large weights."""
    weights = theta[1:]  # the intercept is not penalized
    return cost(X, y, theta) + penalty * np.sum(weights**2) / (2 * len(y))


def ridge_gradient(X: Matrix, y: Vector, theta: Vector, penalty: float) -> Vector:
    """The ridge cost's derivative for each parameter."""
    derivatives = gradient(X, y, theta)
    derivatives[1:] += penalty * theta[1:] / len(y)
    return derivatives


def ridge_solution(X: Matrix, y: Vector, penalty: float) -> Vector:
    """The theta at which the ridge gradient is zero."""
    D = np.eye(X.shape[1])  # ones on the diagonal
    D[0, 0] = 0  # the intercept is not penalized
    return np.linalg.solve(X.T @ X + penalty * D, X.T @ y)
