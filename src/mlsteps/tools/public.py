"""The names at the top of the package. The `api` page is made from these docstrings."""

from collections.abc import Callable
from typing import Any

from mlsteps import condensing, descent, linear
from mlsteps.arrays import Matrix, Vector
from mlsteps.tools.fit.in_memory import fit_rows
from mlsteps.tools.fit.solving import Fit
from mlsteps.tools.guard import guarded, require_independent_columns


@guarded
def add_intercept(x: Vector | Matrix) -> Matrix:
    """Put a column of ones in front of one feature, or of a table of features.

    >>> add_intercept([1, 2, 3]).tolist()
    [[1.0, 1.0], [1.0, 2.0], [1.0, 3.0]]
    """
    return linear.add_intercept(x)


@guarded
def cost(X: Matrix, y: Vector, theta: Vector) -> float:
    """Half the mean squared error of the predictions `X @ theta`.

    >>> X, y = add_intercept([1, 2, 3]), [2, 2, 5]
    >>> round(cost(X, y, [-1, 2]), 4)
    0.3333
    """
    return float(linear.cost(X, y, theta))


@guarded
def gradient(X: Matrix, y: Vector, theta: Vector) -> Vector:
    """The slope of the cost along each parameter, in the order of `theta`.

    >>> X, y = add_intercept([1, 2, 3]), [2, 2, 5]
    >>> gradient(X, y, [0, 0]).tolist()
    [-3.0, -7.0]
    """
    return linear.gradient(X, y, theta)


@guarded
def gradient_descent(
    X: Matrix,
    y: Vector,
    theta: Vector,
    learning_rate: float,
    steps: int,
    cost: Callable = linear.cost,
    gradient: Callable = linear.gradient,
) -> tuple[Vector, Vector]:
    """Walk downhill from `theta`. Return the last one, and the cost after each step.

    Your `theta` is not changed. Another model can pass its own `cost` and `gradient`.

    >>> X, y = add_intercept([1, 2, 3]), [2, 2, 5]
    >>> theta, costs = gradient_descent(X, y, [0, 0], 0.1, 2)
    >>> theta.round(2).tolist(), costs.round(2).tolist()
    ([0.43, 1.01], [1.31, 0.48])
    """
    return descent.gradient_descent(X, y, theta, learning_rate, steps, cost, gradient)


@guarded
def normal_equation(X: Matrix, y: Vector) -> Vector:
    """The `theta` at which the gradient is zero.

    It refuses columns that are dependent, or so nearly so that its answer could not
    be trusted. `fit` copes with far worse tables.

    >>> X, y = add_intercept([1, 2, 3]), [3, 3, 6]
    >>> normal_equation(X, y).round(4).tolist()
    [1.0, 1.5]
    """
    require_independent_columns(X)
    return linear.normal_equation(X, y)


@guarded
def max_learning_rate(X: Matrix) -> float:
    """Descent converges at any positive learning rate below this one.

    >>> round(max_learning_rate(add_intercept([1, 2, 3])), 4)
    0.3606
    """
    return float(descent.max_learning_rate(X))


@guarded
def condense(X: Matrix, y: Vector) -> tuple[Matrix, Vector]:
    """A few rows whose cost and gradient equal those of `X` and `y`, at every `theta`.

    >>> X, y = add_intercept(range(5000)), range(5000)
    >>> small_X, small_y = condense(X, y)
    >>> small_X.shape
    (3, 2)
    >>> round(cost(small_X, small_y, [3, 1]), 4), cost(X, y, [3, 1])
    (4.5, 4.5)
    """
    return condensing.condense(X, y)


def fit(x: Any, y: Any) -> Fit:
    """The best line for real data: lists, arrays or pandas objects, row by row.

    `x` is one feature, or a table with a column for each; it needs no column of ones.
    The result has `intercept`, `slopes`, `cost`, `r_squared` and `max_learning_rate`.

    >>> line = fit([2021, 2022, 2023], [2, 2, 5])
    >>> round(line.intercept, 4), line.slopes.round(4).tolist()
    (-3030.0, [1.5])

    It raises `ValueError`, naming the row or column, for a missing or infinite value,
    unequal lengths, too few rows, a constant column, or one that the others determine.

    >>> fit([[0, 32], [10, 50], [20, 68], [30, 86]], [1, 4, 2, 8])
    Traceback (most recent call last):
    mlsteps.tools.language.InputError: x column 1 is a linear function of ...
    """
    return fit_rows(x, y)
