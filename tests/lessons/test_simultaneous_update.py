import numpy as np
import pytest
from scipy.optimize import brentq

from mlsteps.exercises.parabola_step import parabola_step
from tests.oracles import (
    best_line,
    food_trucks,
    line_after,
    line_cost,
    numerical_gradient,
)

x, y = food_trucks()
THREE = np.array([1.0, 2.0, 3.0]), np.array([2.0, 2.0, 5.0])
RULES = ["simultaneous", "w first", "b first"]


def step_matrix(rule, x, rate):
    """What one step multiplies the offset from the best (w, b) by."""
    curvature = np.array([[np.mean(x**2), x.mean()], [x.mean(), 1]])
    move_w, move_b = (np.eye(2) - rate * np.diag(d) @ curvature for d in np.eye(2))
    return {
        "simultaneous": np.eye(2) - rate * curvature,
        "w first": move_b @ move_w,
        "b first": move_w @ move_b,
    }[rule]


def after(rule, x, y, start, rate, steps):
    best = np.array(best_line(x, y))
    shrink = np.linalg.matrix_power(step_matrix(rule, x, rate), steps)
    return best + shrink @ (start - best)


def growth(rate):
    return np.abs(np.linalg.eigvals(step_matrix("w first", x, rate))).max()


def arrival(rule):
    shrink, offset, steps = step_matrix(rule, x, 0.02), np.array(best_line(x, y)), 0
    while np.abs(offset).max() >= 0.001:
        offset, steps = shrink @ offset, steps + 1
    return steps


def expected():
    return {
        # By hand.
        "errors": [-1.9, 0.2, -0.7],
        "after_w": -0.8,
        "both": [2.1, -2.3],
        "w_then_b": [2.1, -1.76],
        "b_then_w": [2.28, -2.3],
        # In closed form.
        "limit": pytest.approx(0.0243239, abs=5e-8),
        "sequential_limit": brentq(lambda rate: growth(rate) - 1, 0.02, 0.03),
        "arrival": [arrival(rule) for rule in RULES[:2]],
        "edge": [
            line_cost(x, y, *after(rule, x, y, (0, 0), 0.0245, 1500))
            for rule in RULES[:2]
        ],
    }


def printed():
    return {
        "rules": [2.1, -2.3, 2.1, -1.76],
        "food-trucks": [1.19303364, -3.89578088] * 2,
        "alias": [-2.3, 3],
        "overwrite": [-2.3, 3],
    }


def test_figure_one_step(figure):
    (plot,) = figure("one-step")
    assert plot.lines[0] == pytest.approx(np.array([(3, -2), (2.1, -2.3)]))
    assert plot.lines[1] == pytest.approx(np.array([(3, -2), (2.1, -2), (2.1, -1.76)]))
    tail, tip = plot.arrows[0]
    assert tip - tail == pytest.approx(0.12 * np.array([3, 1]))
    heights = {text: height for text, _, height in plot.texts}
    assert heights["simultaneous"] < -2 < heights["sequential"]


def test_figure_walks(figure):
    steps = [*range(10), *range(10, 121, 5)]
    plots = figure("walks")
    assert [plot.title for plot in plots] == ["simultaneous", "sequential"]
    for plot, rule in zip(plots, RULES, strict=False):
        walk = np.array([after(rule, *THREE, (3, -2), 0.3, step) for step in steps])
        assert plot.lines[0] == pytest.approx(walk)
        assert plot.lines[1][0] == pytest.approx(best_line(*THREE))


def test_only_the_simultaneous_step_is_against_the_gradient(lesson):
    values = lesson.values
    gradient = (3, 1)
    turns = [
        np.linalg.det([np.subtract(values[name], (3, -2)), gradient])
        for name in ("both", "w_then_b", "b_then_w")
    ]
    assert np.isclose(turns, 0).tolist() == [True, False, False]


@pytest.mark.parametrize("rule", RULES)
def test_each_drawn_walk_ends_on_the_star(rule):
    end = after(rule, *THREE, (3, -2), 0.3, 120)
    assert end == pytest.approx(best_line(*THREE), abs=0.05)


def test_the_sequential_rules_arrive_a_little_sooner(lesson):
    simultaneous, *sequential = lesson.values["arrival"]
    assert all(0.95 * simultaneous < steps < simultaneous for steps in sequential)


def test_the_one_step_test_passes_only_the_right_rule(lesson):
    assert lesson.cells["test"].output["en"].split() == ["True", "False"]


@pytest.mark.parametrize("rule", RULES[1:])
def test_the_gap_is_proportional_to_the_square_of_the_rate(rule):
    def gap(rate):
        return after(rule, *THREE, (3, -2), rate, 1) - line_after(
            *THREE, 3, -2, rate, 1
        )

    assert gap(0.2) == pytest.approx(100 * gap(0.02))


@pytest.mark.parametrize("rule", RULES[1:])
def test_the_rules_agree_when_x_has_mean_zero(rule):
    centred = THREE[0] - 2
    assert step_matrix(rule, centred, 0.2) == pytest.approx(
        step_matrix("simultaneous", centred, 0.2)
    )


def test_a_rate_between_the_limits_suits_only_the_sequential_rule(lesson):
    values = lesson.values
    assert values["limit"] < 0.0245 < values["sequential_limit"]
    assert values["sequential_limit"] == pytest.approx(0.0248240, abs=5e-8)
    assert values["edge"][0] > 1e6
    assert values["edge"][1] == pytest.approx(4.476971376, abs=1e-5)


def test_a_slice_is_an_alias_but_a_sum_is_a_new_array():
    old = theta = np.zeros(2)
    assert np.shares_memory(theta[:], old)
    theta = theta + 1
    theta[0] = 5
    assert old[0] == 0


def test_the_exercise_steps_against_the_gradient():
    def cost(theta):
        return np.mean((np.polyval(theta[::-1], THREE[0]) - THREE[1]) ** 2) / 2

    theta = np.array([0.4, -1.0, 0.7])
    assert parabola_step(*THREE, theta, 0.05) == pytest.approx(
        theta - 0.05 * np.array(numerical_gradient(cost, theta))
    )
    on_the_line = parabola_step(*THREE, np.array([-2.0, 3.0, 0.0]), 0.2)
    assert on_the_line[:2] == pytest.approx([-2.2, 2.4])
