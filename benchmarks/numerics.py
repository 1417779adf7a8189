"""`fit`, `condense` and the cost grid."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression

import mlsteps
from benchmarks.measure import Row, best, seconds
from mlsteps.loops import compute_cost
from mlsteps.props.plots import cost_grid


def table(m: int, n: int, shared: float = 0) -> tuple[np.ndarray, np.ndarray]:
    """`shared` is the weight of a part that all the features have in common."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=(m, n)) + shared * rng.normal(size=(m, 1))
    return x, x @ rng.normal(size=n) + rng.normal(scale=0.1, size=m)


def fit_row(
    name: str, x: np.ndarray | pd.DataFrame, y: np.ndarray, target: str = ""
) -> Row:
    works = partial(mlsteps.fit, x, y), partial(LinearRegression().fit, x, y)
    assert np.allclose(works[0]().slopes, works[1]().coef_)
    ours, peer = best(300 if len(y) < 1000 else 5, *works)
    return Row(f"`fit`, {name}", 1000 * ours, "ms", 1000 * peer, "scikit-learn", target)


def descent_row() -> Row:
    x, y = table(10**6, 20)
    X, ends = mlsteps.add_intercept(x), []

    def descend(X: np.ndarray, y: np.ndarray) -> None:
        ends.append(mlsteps.gradient_descent(X, y, np.zeros(21), 0.01, 1500)[0])

    (ours,) = best(3, lambda: descend(*mlsteps.condense(X, y)))
    peer = seconds(partial(descend, X, y))
    assert np.allclose(ends[0], ends[-1])
    return Row(
        "1,500 steps on 10^6 x 20, through `condense`",
        ours,
        "s",
        peer,
        "all the rows",
        "100x",
    )


def grid_row() -> Row:
    x, y = table(97, 1)
    grid = partial(cost_grid, x[:, 0], y, (-1, 3), (-20, 12))
    W, B, J = grid()

    def loops() -> list[list[float]]:
        return [[compute_cost(x[:, 0], y, w, b) for w in W[0]] for b in B[:, 0]]

    assert np.allclose(loops(), J)
    ours, peer = best(5, grid, loops)
    return Row(
        "Cost grid, 101 x 101", 1000 * ours, "ms", 1000 * peer, "double loop", "100x"
    )


def rows() -> Iterator[Row]:
    yield fit_row("97 x 1", *table(97, 1), "3x")
    yield fit_row("10^6 x 1", *table(10**6, 1), "3x")
    yield fit_row("10^6 x 20", *table(10**6, 20), "3x")
    yield fit_row("10^4 x 200", *table(10**4, 200))
    yield fit_row("3,000 x 8", *table(3000, 8))
    yield fit_row("10^5 x 30, strongly correlated", *table(10**5, 30, shared=10), "2x")
    x, y = table(300_000, 6)
    yield fit_row("a DataFrame, 300,000 x 6", pd.DataFrame(x), y)
    yield descent_row()
    yield grid_row()
