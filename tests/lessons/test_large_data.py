import functools
import itertools

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, SGDRegressor
from sklearn.metrics import mean_squared_error

from mlsteps.condensing import condense
from mlsteps.exercises.solve_in_blocks import EXERCISE, solve_in_blocks
from mlsteps.linear import gradient
from tests.oracles import theta_after

RACES = [
    (1_000, 10, 0.5),
    (100_000, 10, 0.5),
    (4_000, 500, 0),
    (4_000, 100, 0),
    (4_000, 100, 0.5),
]


@functools.cache
def table(m, n, correlation=0):
    """The lesson's inputs: the same draws, in the same order."""
    draw = np.random.default_rng(0).standard_normal
    x = correlation**0.5 * draw((m, 1)) + (1 - correlation) ** 0.5 * draw((m, n))
    X = np.insert(x, 0, 1, axis=1)
    return X, X @ draw(n + 1) / (n + 1) ** 0.5 + draw(m) / 2


def solve(X, y):
    return LinearRegression(fit_intercept=False).fit(X, y).coef_


@functools.cache
def bowl(*race):
    """The curvatures, each direction's share of the error at zero, and the least."""
    X, y = table(*race)
    U, singular_values, _ = np.linalg.svd(X, full_matrices=False)
    shares = (y @ U) ** 2
    return singular_values**2 / len(y), shares, y @ y - shares.sum()


def steps_needed(race, rate=None):
    curvatures, shares, least = bowl(*race)
    factors = (1 - (rate or 1 / curvatures.max()) * curvatures) ** 2
    return next(k for k in itertools.count(1) if shares @ factors**k <= 0.01 * least)


def work_ratio(race, steps):
    m, n, _ = race
    return 12 * steps * m / (n * (3 * m + 2 * n))


X, y = table(100_000, 10)
order = np.random.default_rng(0).permutation(len(y))
BEST, ROOT = solve(X, y), np.linalg.qr(X, mode="r")


def excess(theta):
    return 100 * (np.sum((X @ theta - y) ** 2) / bowl(100_000, 10)[2] - 1)


def stochastic(rate, steps):
    model = SGDRegressor(
        penalty=None,
        fit_intercept=False,
        learning_rate="constant",
        eta0=rate,
        shuffle=False,
    )
    return model.partial_fit(X[order[:steps]], y[order[:steps]]).coef_


def walk(rows, rate=0.1, size=100):
    theta = np.zeros(11)
    for batch in rows.reshape(-1, size):
        theta = theta_after(X[batch], y[batch], theta, rate, 1)
    return theta


def first_within_goal(rate, size, steps):
    """The rows read. The sum of squares exceeds the least by |ROOT (theta - BEST)|²."""
    theta = np.zeros(11)
    for step, rows in enumerate(np.resize(order, (steps, size)), start=1):
        theta = theta - rate / size * np.einsum(
            "i,ij", X[rows] @ theta - y[rows], X[rows]
        )
        if (left := np.sum(((theta - BEST) @ ROOT.T) ** 2)) <= 0.01 * bowl(100_000, 10)[
            2
        ]:
            return step * size
        if left > 1e12:
            break
    return np.inf


@functools.cache
def expected():
    rates = [1, 0.3, 0.1, 0.03, 0.01, 0.003, 0.001]
    winners = [
        min((first_within_goal(rate, size, steps), rate) for rate in rates)
        for size, steps in [(100_000, 2), (100, 50), (1, 3000)]
    ]
    return {
        # By hand.
        "one_row": [-2, -4, -15],
        "all_rows": -7,
        "few": 12,
        "rows": [rows for rows, _ in winners],
        "rates": [rate for _, rate in winners],
        "batch_end": excess(theta_after(X, y, np.zeros(11), 1, 1)),
        "ends": [excess(walk(order[:50_000], rate)) for rate in (0.3, 0.03)],
        "sample": excess(solve(X[:4000], y[:4000])),
    }


def ratios():
    return [work_ratio(race, steps_needed(race)) for race in RACES]


@functools.cache
def printed():
    values = expected()
    unshuffled = np.arange(len(y)), np.argsort(y)
    any_cost = mean_squared_error(y, X @ np.linspace(-1, 1, 11)) / 2
    return {
        "minibatch": 0.7,
        "rates": np.transpose([[100_000, 100, 1], values["rates"], values["rows"]]),
        "race": [
            [race, steps_needed(race), ratio]
            for race, ratio in zip(RACES, ratios(), strict=True)
        ],
        "blocks": [3, 6, 6, 14],
        "condense": [100_000, any_cost, 12, any_cost],
        "slips": [[excess(walk(rows)) / 100 for rows in unshuffled], 1],
    }


def test_figure_paths(figure):
    *paths, star = figure("paths")[0].lines
    assert star[0] == pytest.approx(solve(*table(200, 1))[::-1])
    assert [len(path) for path in paths] == [26] * 3
    batch, mini, single = (np.linalg.norm(path - star, axis=1) for path in paths)
    assert batch[-10:].mean() < mini[-10:].mean() < single[-10:].mean() < single[0] / 3


def test_figure_rows_read(figure):
    mini, single, batch, *_ = figure("rows-read")[0].lines
    assert single[4999] == pytest.approx([5000, excess(stochastic(0.003, 5000))])
    assert mini[99] == pytest.approx([10_000, excess(walk(order[:10_000], 0.3))])
    assert batch[1] == pytest.approx([100_000, excess(np.zeros(11))])
    for curve, rows in zip([batch, mini, single], expected()["rows"], strict=True):
        assert curve[curve[:, 1] <= 1][0, 0] == rows
    for curve in (mini, single):
        later = curve[curve[:, 0] > 3000, 1]
        assert 1 < np.median(later) < 3
        assert later.min() > 5 * batch[-1, 1]


def test_a_gradient_takes_two_multiplications_for_each_number_in_the_table():
    products = []

    class Counted(float):
        def __mul__(self, other):
            products.append(other)
            return float(self) * other

    counted = np.array([[Counted(1)] * 4] * 30, dtype=object)
    gradient(counted, np.ones(30), np.ones(4))
    assert len(products) == 2 * 30 * 4


def test_elimination_takes_about_a_third_of_n_cubed():
    n = 500
    # Each pivot updates the square below and to the right of it.
    assert sum(left**2 for left in range(n)) == pytest.approx(n**3 / 3, rel=0.01)


def test_more_rows_change_nothing_but_features_and_correlation_do():
    small, tall, wide, round_bowl, narrow = ratios()
    assert small == pytest.approx(tall, rel=0.01)
    assert wide < round_bowl < 1 < min(small, tall, narrow)


@pytest.mark.parametrize("race", [race for race in RACES if race[2]])
def test_no_other_fixed_rate_would_win_the_races_that_descent_loses(race):
    rates = np.linspace(0.2, 1.99, 50) / bowl(*race)[0].max()
    assert work_ratio(race, min(steps_needed(race, rate) for rate in rates)) > 2


def test_small_batches_meet_the_goal_before_one_batch_step(lesson):
    batch, *others = lesson.values["rows"]
    assert batch == 100_000
    assert max(others) < 0.05 * batch


def test_a_lower_rate_or_a_larger_batch_calms_the_jitter(lesson):
    assert lesson.values["ends"][1] < lesson.values["ends"][0] / 3
    assert excess(walk(order[:1000], 0.03)) > excess(walk(order[:1000], 0.3))
    assert excess(walk(order, size=1000)) < excess(walk(order)) / 2


def test_a_sample_is_enough_for_the_normal_equation_too(lesson):
    assert lesson.values["sample"] < 1


def test_sorted_rows_and_the_batch_rate_both_fail(lesson):
    (shuffled, by_label), _ = printed()["slips"]  # as fractions of the lowest cost
    assert shuffled < 0.01 < 1 < by_label
    assert lesson.cells["slips"].output["en"].endswith("diverges: True\n")


def test_condensing_keeps_the_gradient_in_a_row_for_each_column(lesson):
    assert "same gradient: True" in lesson.cells["condense"].output["en"]
    assert len(condense(X[:, :6], y)[1]) == 7
    for w in (-1, 0, 3):
        assert (3 * w - 6) ** 2 + (4 * w - 8) ** 2 == (5 * w - 10) ** 2


def test_the_exercise_solves_the_whole_table_from_its_blocks():
    blocks = np.split(X[:900], [1, 250]), np.split(y[:900], [1, 250])
    assert solve_in_blocks(*blocks) == pytest.approx(solve(X[:900], y[:900]))
    small = EXERCISE.trials[0]
    assert [theta[1] for theta in map(solve, *small)] == pytest.approx([0, 2])
    assert solve_in_blocks(*small)[1] == pytest.approx(1.8)
