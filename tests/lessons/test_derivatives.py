import numpy as np
import pytest
from scipy.optimize import minimize_scalar

from mlsteps.exercises.break_even_gradient import break_even_gradient
from tests.oracles import best_line, food_trucks, line_cost, numerical_gradient

x, y = food_trucks()
SMALL = [1, 2, 3], [2, 2, 5]
AT_A_FIFTH = [-47.41610118, -4.00717505]  # published with Andrew Ng's exercise


def cost(point):
    return line_cost(x, y, *point)


def slope(line):
    return np.polyfit(*line.T, 1)[0]


def expected():
    return {
        # By hand.
        "errors": [-1, 2, 2],
        "weighted": [-1, 4, 6],
        "small_cost": 9 / 6,
        "small_gradient": [3, 1],
        "gradient_at_best": [0, 0],
        "top": 10**0.5,
        "nudged_w": line_cost(*SMALL, 3.01, -2),
        "nudged_b": line_cost(*SMALL, 3, -1.99),
        "check_b": AT_A_FIFTH[1],
        "gradient_at_steep": numerical_gradient(cost, np.array([2.0, -1.0])),
    }


def printed():
    return {
        "nudge": [(h, 6 + h) for h in (1, 0.1, 0.01, 0.001)],
        "compute-gradient": [3, 1],
        "check": [AT_A_FIFTH[0]] * 2,
    }


def test_figure_secants(figure):
    for plot, h in zip(figure("secants"), [2, 1, 0.1], strict=True):
        curve, secant, _, dots = plot.lines
        assert curve[:, 1] == pytest.approx(curve[:, 0] ** 2)
        assert dots == pytest.approx(np.array([[3, 9], [3 + h, (3 + h) ** 2]]))
        assert np.interp(dots[:, 0], *secant.T) == pytest.approx(dots[:, 1])
        assert plot.texts[0][0] == f"slope {6 + h}"


def test_figure_slices(figure):
    along_w, along_b = (plot.lines for plot in figure("slices"))
    for w, height in along_w[0][::10]:
        assert height == pytest.approx(line_cost(*SMALL, w, -2))
    for b, height in along_b[0][::10]:
        assert height == pytest.approx(line_cost(*SMALL, 3, b))
    assert [slope(along_w[1]), slope(along_b[1])] == pytest.approx([3, 1])
    assert [*along_w[2][0], *along_b[2][0]] == pytest.approx([3, 1.5, -2, 1.5])


def test_figure_chain(figure):
    widths = [bar[2] for bar in figure("chain")[0].bars]
    assert widths == pytest.approx([0.01, 0.01 * 3, 0.01 * 3 * 4], rel=0.01)


def test_figure_steepest(figure):
    (plot,) = figure("steepest")
    circle, *levels, touch = plot.lines
    assert np.hypot(*circle.T) == pytest.approx(1)
    for line, (label, *_) in zip(levels, plot.texts, strict=False):
        assert line @ [3, 1] == pytest.approx(float(label.strip("$")), abs=0.005)
    assert levels[-1] @ [3, 1] == pytest.approx(max(circle @ [3, 1]), rel=1e-3)
    tail, tip = plot.arrows[0]
    assert tip - tail == pytest.approx(np.array([3, 1]) / 10**0.5)
    assert touch[0] == pytest.approx(tip)
    assert np.diff(levels[-1], axis=0) @ tip == pytest.approx(0)


def test_the_gradient_points_up_the_steepest_way():
    def fall(angle):
        return -line_cost(*SMALL, 3 + 1e-4 * np.cos(angle), -2 + 1e-4 * np.sin(angle))

    steepest = minimize_scalar(fall, bounds=(-np.pi, np.pi)).x
    assert np.tan(steepest) == pytest.approx(1 / 3, rel=1e-3)


def test_the_steep_line_is_above_every_city(lesson):
    assert np.all(2 * x - 1 > y)
    assert min(lesson.values["gradient_at_steep"]) > 0


def test_b_should_fall_at_first_and_rise_once_w_has_fallen():
    assert line_cost(*SMALL, 3, -2.01) < line_cost(*SMALL, 3, -2)
    assert line_cost(*SMALL, 2, -1.99) < line_cost(*SMALL, 2, -2)


def test_the_best_line_is_on_level_ground():
    assert best_line(*SMALL) == pytest.approx((1.5, 0))
    gradient = numerical_gradient(cost, np.array(best_line(x, y)))
    assert gradient == pytest.approx([0, 0], abs=1e-7)


def test_the_exercise_passes_a_gradient_check():
    def break_even_cost(point):
        return cost((point[0], -point[0] * point[1]))

    nudged = numerical_gradient(break_even_cost, np.array([0.7, 2.5]))
    assert break_even_gradient(x, y, 0.7, 2.5) == pytest.approx(nudged)
