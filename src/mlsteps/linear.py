"""Linear regression in matrix form: all the examples at once."""

import numpy as np

from mlsteps.arrays import Matrix, Vector


def add_intercept(x: Vector | Matrix) -> Matrix:
    """Put a column of ones in front of the features."""
    return np.column_stack([np.ones(len(x)), x])


def cost(X: Matrix, y: Vector, theta: Vector) -> float:
    """Half the mean squared error."""
    errors = X @ theta - y  # one per example: (m,)
    return np.sum(errors**2) / (2 * len(y))


def gradient(X: Matrix, y: Vector, theta: Vector) -> Vector:
    """The cost's derivative for each parameter."""
    errors = X @ theta - y  # one per example: (m,)
    return X.T @ errors / len(y)  # one per parameter


def normal_equation(X: Matrix, y: Vector) -> Vector:
    """The theta at which the gradient is zero."""
    return np.linalg.solve(X.T @ X, X.T @ y)
