import contextlib

import numpy as np
import pytest

from mlsteps.exercises.fit_parabola import fit_parabola
from tests.oracles import best_line, food_trucks, line_after, line_cost

x, y = food_trucks()
CELSIUS = np.array([10, 15, 20, 25, 30])
SALES = np.array([14, 20, 36, 42, 58])


def with_ones(*columns):
    return np.column_stack([np.ones(len(columns[0])), *columns])


def line_at(steps):
    return line_after(x, y, 0, 0, 0.02, steps)


def expected():
    return {
        # By hand.
        "left": [[3, 6], [6, 14]],
        "right": [9, 21],
        "small_theta": [0, 1.5],
        "residuals": [-0.5, 1, -0.5],
        "small_cost": 1 / 4,
        "old_cost": 1 / 3,
        "raised": [10, 1.5],
        "tie": 3,
        "lowest": 4.476971376,
        "mean_x": 8.1598,
        "mean_y": 5.839135051546393,
    }


def printed():
    # The best thetas are `one` plus any multiple of `idle`, which predicts nothing.
    one, idle = np.array([-10, 2.2, 0]), np.array([32, 1.8, -1])
    # One over each entry of X'X, times X'y: the factors of m cancel.
    wrong_b = y.mean() + np.mean(x * y) / x.mean()
    wrong_w = y.mean() / x.mean() + np.mean(x * y) / np.mean(x**2)
    shortest = one - idle * (one @ idle) / (idle @ idle)
    predictions = [12, 23, 34, 45, 56]
    return {
        "solve": [3, 6, 6, 14, 9, 21, 0, 1.5],
        "compare": [
            [[steps, line_at(steps)[::-1]] for steps in (100, 1500, 10_000)],
            best_line(x, y)[::-1],
        ],
        "thermometers": [predictions] * 3,
        "lstsq": predictions,
        "rank": [2, shortest, shortest],
        "slips": [4.476971376, line_cost(x, y, wrong_w, wrong_b)],
    }


def test_figure_level(figure):
    cuts = [lambda b: (1.5, b), lambda w: (w, 0)]
    for plot, line, best in zip(figure("level"), cuts, [0, 1.5], strict=True):
        curve, tangent, star = plot.lines
        wanted = [line_cost([1, 2, 3], [2, 2, 5], *line(at)) for at in curve[:, 0]]
        assert curve[:, 1] == pytest.approx(wanted)
        assert tangent[:, 1] == pytest.approx([0.25, 0.25])
        assert star[0] == pytest.approx([best, 0.25])


def test_figure_trough(figure):
    (plot,) = figure("trough")
    # Only the combined effect of a degree Celsius matters, and 2.2 is the best.
    assert np.vstack(plot.lines[-3:]) @ [1, 1.8] == pytest.approx([2.2] * 3)
    for level, points in plot.contours[0].items():
        J = 3 + CELSIUS.var() * (points @ [1, 1.8] - 2.2) ** 2 / 2
        assert pytest.approx(level, rel=0.01) == J


def test_descent_approaches_the_solution():
    gaps = [
        np.abs(line_at(steps) - best_line(x, y)).max() for steps in (100, 1500, 10_000)
    ]
    assert gaps[0] > gaps[1] > 0.01 > 1e-6 > gaps[2]


def test_the_best_line_passes_through_the_means():
    w, b = best_line(x, y)
    assert b + w * x.mean() == pytest.approx(y.mean())


def test_the_three_rivals_have_the_lowest_cost(lesson):
    lowest = line_cost(CELSIUS, SALES, *best_line(CELSIUS, SALES))
    assert lesson.values["tie"] == pytest.approx(lowest)


def test_solve_raises_at_an_exact_zero():
    constant = with_ones([2, 2, 2, 2])
    with pytest.raises(np.linalg.LinAlgError, match="Singular matrix"):
        np.linalg.solve(constant.T @ constant, [1, 2])


def test_rounding_often_hides_a_singular_matrix_from_solve_but_not_from_lstsq():
    unnoticed = 0
    for celsius in np.random.default_rng(0).uniform(0, 35, (100, 5)).round(1):
        both = with_ones(celsius, 1.8 * celsius + 32)
        assert np.linalg.lstsq(both, SALES)[2] == 2
        with contextlib.suppress(np.linalg.LinAlgError):
            np.linalg.solve(both.T @ both, both.T @ SALES)
            unnoticed += 1
    assert unnoticed > 30


def test_lstsq_keeps_more_digits_when_columns_nearly_repeat():
    X, theta = with_ones(x, x + 1e-5 * y), np.array([1, 2, 3])
    solved = np.linalg.solve(X.T @ X, X.T @ (X @ theta))
    fitted = np.linalg.lstsq(X, X @ theta)[0]
    assert np.abs(fitted - theta).max() < np.abs(solved - theta).max() / 10


def test_only_solve_passes_the_gradient_test(lesson):
    solved, reciprocal = lesson.cells["slips"].output["en"].splitlines()
    assert solved.endswith("True")
    assert reciprocal.endswith("False")


def test_solve_refuses_a_table_that_is_not_square():
    with pytest.raises(np.linalg.LinAlgError):
        np.linalg.solve(with_ones(x), y)


def test_a_total_repeats_its_parts_but_a_product_does_not():
    assert np.linalg.matrix_rank(with_ones(x, y, x + y)) == 3
    assert np.linalg.matrix_rank(with_ones(x, y, x * y)) == 4


def test_the_exercise_fits_a_parabola_and_finds_gravity():
    assert fit_parabola(x, y) == pytest.approx(np.polyfit(x, y, 2)[::-1])
    ball = fit_parabola(np.linspace(0, 2, 5), np.array([1.5, 5.3, 6.5, 5.5, 1.9]))
    assert ball[2] == pytest.approx(-9.8 / 2, abs=0.05)
