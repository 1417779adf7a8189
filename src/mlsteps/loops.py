"""A line w * x + b, fitted with plain loops: one example at a time."""

import numpy as np

from mlsteps.arrays import Matrix, Vector


def compute_cost(x: Vector, y: Vector, w: float, b: float) -> float:
    """Half the mean squared error of the line w * x + b."""
    m = len(x)
    total = 0.0
    for i in range(m):
        error = w * x[i] + b - y[i]  # prediction minus answer
        total += error**2
    return total / (2 * m)


def compute_gradient(x: Vector, y: Vector, w: float, b: float) -> tuple[float, float]:
    """The cost's partial derivatives: dJ/dw and dJ/db."""
    m = len(x)
    dj_dw, dj_db = 0.0, 0.0
    for i in range(m):
        error = w * x[i] + b - y[i]
        dj_dw += error * x[i]
        dj_db += error
    return dj_dw / m, dj_db / m


def descend(
    x: Vector, y: Vector, w: float, b: float, learning_rate: float, steps: int
) -> tuple[float, float, Matrix]:
    """Walk downhill. Return w, b and the history."""
    # Row t holds w, b and J after t steps.
    history = [(w, b, compute_cost(x, y, w, b))]
    for _ in range(steps):
        # Both derivatives first, then both moves.
        dj_dw, dj_db = compute_gradient(x, y, w, b)
        w = w - learning_rate * dj_dw
        b = b - learning_rate * dj_db
        history.append((w, b, compute_cost(x, y, w, b)))
    return w, b, np.array(history)
