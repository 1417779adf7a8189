import math

import numpy as np
import pytest
from sklearn.preprocessing import StandardScaler

from mlsteps.exercises.steps_needed import steps_needed
from tests.oracles import (
    MEASUREMENTS,
    food_trucks,
    line_after,
    line_cost,
    numerical_gradient,
    penguins,
    theta_after,
)

x, y = food_trucks()
GENTLE, STEEP = 0.18026, 82.22368
BEST_COST = 4.476971376
birds = penguins()
FEATURES = np.column_stack([birds[name] for name in MEASUREMENTS[:3]])
PREPARED = [
    StandardScaler(with_mean=centre, with_std=divide).fit_transform(FEATURES)
    for centre in (False, True)
    for divide in (False, True)
]


def eigenvalues(x):
    """Smallest first, from the singular values of the design matrix."""
    X = np.column_stack([x, np.ones(len(x))])
    return np.linalg.svd(X, compute_uv=False)[::-1] ** 2 / len(x)


def cost_after(rate, steps, x=x):
    return line_cost(x, y, *line_after(x, y, 0, 0, rate, steps))


def toy_bowl(point):
    w, b = point
    return w**2 + w * b + b**2


def condition(x):
    return eigenvalues(x)[-1] / eigenvalues(x)[0]


def expected():
    gentle = eigenvalues(x)[0]
    needed = [
        math.ceil(math.log(0.001) / math.log1p(-1 / condition(each)))
        for each in PREPARED
    ]
    return {
        # By hand.
        "toy_factors": [-0.8, 0.4],
        "toy_step": [-0.4, -1.2],
        # From singular values.
        "gentle": pytest.approx(GENTLE, abs=5e-6),
        "limit": 2 / STEEP,
        "condition": condition(x),
        "floor_factor": 1 - 0.01 * GENTLE,
        "halving": -1 / np.log2(1 - 0.01 * gentle),
        "small_limit": 2 / eigenvalues([1, 2, 3])[1],
        "unscaled_limit": 2 / eigenvalues(10 * x)[1],
        "conditions": [condition(each) for each in PREPARED],
        "needed": needed,
        "raw_steps": round(needed[0], -6),
    }


def printed():
    runs = [(rate, cost_after(rate, 1500)) for rate in (0.0243, 0.0244)]
    return {
        "limit": [GENTLE, STEEP, 2 / STEEP, runs],
        "count": [condition(each) for each in PREPARED],
    }


def test_figure_bowls(figure):
    for plot, curvature, factor in zip(
        figure("bowls"), [1, 3], [0.4, -0.8], strict=True
    ):
        curve, walk = plot.lines
        assert plot.title == f"Curvature {curvature}"
        assert 2 * np.polyfit(*curve.T, 2)[0] == pytest.approx(curvature)
        assert walk[:, 0] == pytest.approx(factor ** np.arange(4))


def test_figure_directions(figure):
    steep, gentle, walk, _ = figure("directions")[0].lines
    steps = np.arange(9)[:, None]
    assert walk == pytest.approx((-0.8) ** steps * [1, 1] + 0.4**steps * [1, -1])
    assert numerical_gradient(toy_bowl, steep[0]) == pytest.approx(3 * steep[0])
    assert numerical_gradient(toy_bowl, gentle[0]) == pytest.approx(gentle[0])


def test_figure_valleys(figure):
    for plot, ratio in zip(figure("valleys"), [1, 5, 25], strict=True):
        assert plot.title == f"Condition number {ratio}"
        assert plot.lines[0][-1] == pytest.approx([-4 * (1 - 1 / ratio) ** 10, 0])
        width, height = np.ptp(plot.contours[0][0.3], axis=0)
        assert (width / height) ** 2 == pytest.approx(ratio, rel=0.05)


def test_the_limit_separates_convergence_from_divergence(lesson):
    assert 0.0243 < lesson.values["limit"] < 0.0244 < 2 / np.mean(x**2)
    assert cost_after(0.0243, 10_000) == pytest.approx(BEST_COST)
    assert cost_after(0.0244, 1500) > 1e6


@pytest.mark.parametrize(
    ("point", "gradient"),
    [((1, 0), (2, 1)), ((1, 1), (3, 3)), ((1, -1), (1, -1)), ((2, 0), (4, 2))],
)
def test_the_small_bowls_gradients(point, gradient):
    assert numerical_gradient(toy_bowl, np.array(point)) == pytest.approx(gradient)


@pytest.mark.parametrize("index", range(4))
def test_each_step_count_is_enough_and_half_of_it_is_not(lesson, index):
    mass, count = birds["body_mass_g"], int(lesson.values["needed"][index])
    X = np.column_stack([PREPARED[index], np.ones(len(mass))])
    best, rate = np.linalg.lstsq(X, mass)[0], 1 / eigenvalues(PREPARED[index])[-1]

    def left(steps):
        end = theta_after(X, mass, np.zeros(4), rate, steps)
        return math.dist(end, best) / math.hypot(*best)

    assert left(count) <= 0.001 < left(count // 2)
    assert count == pytest.approx(7 * lesson.values["conditions"][index], rel=0.1)


def test_centring_does_more_than_dividing_and_both_do_most(lesson):
    raw, divided, centred, both = lesson.values["needed"]
    assert raw > 1e8 > divided > 2000 > centred > 100 > both


def test_only_correlation_keeps_the_standardized_bowl_from_being_round(lesson):
    correlations = np.corrcoef(FEATURES.T)
    assert correlations[0, 2] > 0.5
    assert lesson.values["conditions"][3] == pytest.approx(np.linalg.cond(correlations))
    assert eigenvalues((x - x.mean()) / x.std()) == pytest.approx([1, 1])


def test_quiz_the_middle_rate_is_the_fastest():
    def slowest_factor(rate):
        return max(abs(1 - rate * curvature) for curvature in (10, 0.1))

    assert slowest_factor(0.15) < slowest_factor(0.01) < 1 < slowest_factor(10)


def test_the_exercise_counts_the_steps(lesson):
    toy = np.array([3.0, 1.0])
    assert steps_needed(toy, 0.6, 0.5) == 4  # 0.8, 0.64, 0.512, 0.4096
    assert steps_needed(toy, 0.7, 0.5) == -1
    assert steps_needed(eigenvalues(x), 0.01, 0.5) == np.ceil(lesson.values["halving"])
    rates = np.arange(1, 66) / 100
    assert min(rates, key=lambda rate: steps_needed(toy, rate, 1e-30)) == 0.5
