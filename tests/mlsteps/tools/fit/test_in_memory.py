"""The oracle is exact: least squares in rational arithmetic."""

import tracemalloc
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score

import mlsteps
from mlsteps import fit
from tests.oracles import food_trucks


def exact_fit(x, y):
    rows = [[Fraction(v) for v in (1.0, *row)] for row in np.c_[x, y].tolist()]
    size = len(rows[0]) - 1
    system = [
        [sum(r[i] * r[j] for r in rows) for j in range(size + 1)] for i in range(size)
    ]
    for i in range(size):
        system[i] = [value / system[i][i] for value in system[i]]
        for k in set(range(size)) - {i}:
            system[k] = [
                a - system[k][i] * b for a, b in zip(system[k], system[i], strict=True)
            ]
    return np.array([float(row[-1]) for row in system])


def hard_tables(m):
    rng = np.random.default_rng(m)
    t, z = np.sort(rng.uniform(size=m)), rng.normal(size=(m, 3))
    years = np.round(1990 + 30 * t)
    tables = {
        "plain": z,
        "years": years,
        "timestamps": 1.7e9 + 3600 * t,
        "nanoseconds": 1.7e18 + 1e12 * t,
        "powers": t[:, None] ** np.arange(1, 10),
        "powers of years": years[:, None] ** np.arange(1, 4),
        "units": z * [1e-6, 1, 1e6],
        "nearly dependent": np.c_[z[:, 0], z[:, 0] + 1e-9 * z[:, 1]],
        "correlated": z + 30 * z[:, :1],
        "strongly correlated": z + 500 * z[:, :1],
        "constant at first": np.c_[z[:, 0], t > 0.9],
    }
    for name, x in tables.items():
        x = x.reshape(m, -1)
        signal = ((x - x.mean(axis=0)) / x.std(axis=0)).sum(axis=1)
        yield pytest.param(x, 3 + signal + 1e-3 * rng.normal(size=m), id=f"{name}-{m}")


@pytest.mark.parametrize(("x", "y"), [*hard_tables(60), *hard_tables(4500)])
def test_it_is_as_accurate_as_the_better_peer(x, y):
    truth = exact_fit(x, y)
    ours, theirs = fit(x, y), LinearRegression().fit(x, y)
    answers = [
        [ours.intercept, *ours.slopes],
        [theirs.intercept_, *theirs.coef_],
        np.linalg.lstsq(np.c_[np.ones(len(x)), x], y)[0],
    ]
    error, *peers = (np.abs(np.array(answer) / truth - 1).max() for answer in answers)
    assert error <= 10 * min(peers) + 1e-14  # rounding varies by that much on its own


def test_the_published_minimum_and_rate():
    line = fit(*food_trucks())
    found = [line.intercept, *line.slopes, line.cost, line.max_learning_rate]
    assert found == pytest.approx(
        [-3.89578088, 1.19303364, 4.476971376, 0.0243239], rel=2e-6
    )


@settings(derandomize=True, max_examples=25, deadline=None)
@given(
    st.sampled_from([9, 3000, 150_000]), st.integers(1, 7), st.sampled_from([1, 1e-7])
)
def test_every_field_agrees_with_the_definitions(m, n, noise):
    rng = np.random.default_rng(m + n)
    x = rng.normal(5, 2, size=(m, n)) + np.linspace(0, 3, m)[:, None]
    y = x @ rng.normal(size=n) + noise * rng.normal(size=m)
    line, peer = fit(x, y), LinearRegression().fit(x, y)
    assert line.slopes == pytest.approx(peer.coef_, rel=1e-9)
    assert line.cost == pytest.approx(np.mean((peer.predict(x) - y) ** 2) / 2, rel=1e-5)
    assert line.r_squared == pytest.approx(r2_score(y, peer.predict(x)))
    X = mlsteps.add_intercept(x)
    assert line.max_learning_rate == pytest.approx(2 * m / np.linalg.norm(X, 2) ** 2)


X, Y = [1, 2, 3], [3, 3, 6]


@pytest.mark.parametrize(
    ("x", "y"),
    [
        (X, Y),
        (range(1, 4), tuple(Y)),
        (np.array(X, np.uint8)[:, None], np.array(Y)[:, None]),
        (pd.Series(X, index=[9, 8, 7]), pd.Series(Y, dtype="Int64")),
        (pd.DataFrame({"a": X}), pd.DataFrame({"b": Y})),
    ],
)
def test_any_container_will_do(x, y):
    line = fit(x, y)
    assert [line.intercept, *line.slopes, line.cost] == pytest.approx([1, 1.5, 0.25])


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_extreme_units_and_an_exact_fit(unit):
    assert fit(np.multiply(X, unit), Y).slopes * unit == pytest.approx([1.5])
    assert fit([1, 2], [5, 7]).cost == 0
    assert fit(1e15 + np.arange(99.0), np.arange(99.0)).slopes == pytest.approx([1])


def temperatures(m, kind=float):
    celsius = np.random.default_rng(0).normal(15, 8, size=m).astype(kind)
    table = {"C": celsius, "wind": np.sin(celsius), "F": celsius * 1.8 + 32}
    return pd.DataFrame(table), np.arange(m)


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        ([1, np.nan, 3], Y, "x, row 1 .* is nan"),
        (X, [1, 2, np.inf], "y, row 2 .* is inf"),
        (np.r_[np.arange(99_999.0), np.nan], np.arange(100_000), "x, row 99999"),
        ([[1, 2], [2, None], [3, 1]], Y, "x column 1, row 1"),
        (
            pd.DataFrame({"a": X, "b": pd.array([1, None, 2], "Int64")}),
            Y,
            "column 'b', row 1",
        ),
        (np.ma.array(X, mask=[0, 1, 0]), Y, "x, row 1"),
        ([1, "two", 3], Y, "x, row 1 .* 'two'"),
        (pd.Series(pd.to_datetime(["2020", "2021", "2023"])), Y, "x, row 0|dates"),
        (X, [1, 2], "x has 3 rows but y has 2"),
        ([], [], "not empty"),
        (5, 5, "must be a list"),
        ([[1, 2], [2, 1]], [1, 2], "Too few rows: 2"),
        ([[1, 2], [2], [3, 4]], Y, "x"),
        (X, [[1, 2]] * 3, "one y"),
        ([0.1] * 3, Y, "x is constant"),
        (
            np.c_[np.arange(9000), np.full(9000, 0.1)],
            np.arange(9000),
            "column 1 is const",
        ),
        *(
            (*temperatures(*how), "'F' is a linear function of x column 'C', so")
            for how in [(5,), (300_000,), (50, np.float32)]
        ),
    ],
)
def test_bad_input_is_named(x, y, message):
    with pytest.raises(ValueError, match=message):
        fit(x, y)


@pytest.mark.parametrize(
    "hold", [np.asarray, lambda x: pd.DataFrame(x).astype({0: int})]
)
def test_memory_does_not_grow_and_inputs_do_not_change(hold):
    peaks = []
    for m in (100_000, 1_000_000):
        x = hold(np.random.default_rng(0).normal(0, 9, size=(m, 3)))
        y, before = np.arange(m), x.copy()
        tracemalloc.start()
        fit(x, y)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert np.array_equal(x, before) and np.array_equal(y, np.arange(m))
    assert peaks[1] < 1.2 * peaks[0]
