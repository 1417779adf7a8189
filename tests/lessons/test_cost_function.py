import numpy as np
import pytest
from sklearn.linear_model import QuantileRegressor

from tests.oracles import best_line, food_trucks, line_cost

x, y = food_trucks()
mistyped = np.where(x == max(x), -y, y)


def slope_of_lowest_mae(labels):
    return QuantileRegressor(alpha=0).fit(x[:, None], labels).coef_[0]


def expected():
    return {
        "m": 97,
        # By hand.
        "predictions": [1, 3, 5],
        "residuals": [-1, 1, 0],
        "squares": [1, 1, 0],
        "residual_sum": 0,
        "square_sum": 2,
        "small_cost": 1 / 3,
        # Published with Andrew Ng's exercise, or derived from those.
        "flat": 32.072733877,
        "steep": 54.242455082,
        "mean_y": 5.839135051546393,
        "mean_line": 30.049969604713656 / 2,  # half the variance of y
        "best_w": best_line(x, y)[0],
        "best_b": best_line(x, y)[1],
        "best_cost": 4.476971376,
        "close": line_cost(x, y, 1, -2),
        "rmse": np.sqrt(np.mean((x - 2 - y) ** 2)),
        "pulled_w": best_line(x, mistyped)[0],
        "mae_slopes": [slope_of_lowest_mae(y), slope_of_lowest_mae(mistyped)],
        "alone": line_cost(x, y, 1.4, -2),
        "swapped": line_cost(x, y, 1.4, -6),
        # The parabola's vertex; the lesson looks on a grid of 0.01.
        "slice_best": pytest.approx(x @ (y + 2) / (x @ x), abs=0.005),
    }


def printed():
    costs = [2, -1, 54.242455082, 1, -2, line_cost(x, y, 1, -2), 0, 0, 32.072733877]
    return {"compute-cost": [1 / 3], "three-lines": costs, "slips": [1 / 3, 3, 0]}


def test_the_outlier_moves_the_line_of_lowest_mae_far_less(lesson):
    values = lesson.values
    pull = values["best_w"] - values["pulled_w"]
    assert np.ptp(values["mae_slopes"]) < pull / 4


def test_figure_residuals(figure):
    for plot, (w, b) in zip(figure("residuals"), [(2, -1), (1, -2)], strict=True):
        ends = np.array(plot.segments[0])
        assert np.allclose(ends[:, 0].T, [x, y])
        assert np.allclose(ends[:, 1].T, [x, w * x + b])


def test_figure_by_hand(figure):
    (plot,) = figure("by-hand")
    assert plot.dots[0].tolist() == [[1, 2], [2, 2], [3, 5]]
    assert [text[0] for text in plot.texts] == ["$-1$", "$1$", "$0$"]


def test_figure_slice(figure):
    plots = figure("slice")
    for w, left, right in zip([0, 1, 2], plots[::2], plots[1::2], strict=True):
        assert best_line(*left.lines[0].T) == pytest.approx((w, -2))
        curve, point = right.lines
        assert point[0] == pytest.approx([w, line_cost(x, y, w, -2)])
        for slope, cost in curve[::65]:
            assert cost == pytest.approx(line_cost(x, y, slope, -2))


def test_figure_surface(figure):
    heights = figure("surface")[0].images[0]  # the mean height of each facet
    assert heights[0] == pytest.approx(4.476971376, abs=0.1)
    assert np.all(np.diff(heights) > -1e-9)
    assert 27 < heights[-1] < 30


def test_figure_contours(figure):
    (plot,) = figure("contours")
    *rings, star, dots = plot.lines
    for ring, (label, _, height) in zip(rings, plot.texts, strict=True):
        assert height == ring[:, 1].min()
        for w, b in ring[::17]:
            assert line_cost(x, y, w, b) == pytest.approx(float(label))
    assert star[0] == pytest.approx(best_line(x, y))
    assert dots.tolist() == [[0, -2], [1, -2], [2, -2]]


def test_figure_outlier(figure):
    before, now, outlier = figure("outlier")[0].lines
    assert best_line(*before.T) == pytest.approx(best_line(x, y))
    assert best_line(*now.T) == pytest.approx(best_line(x, mistyped))
    assert outlier.tolist() == [[max(x), min(mistyped)]]


def test_the_lower_line_fits_better_and_the_star_best(lesson):
    values = lesson.values
    assert 0 < values["best_cost"] < values["close"] < values["flat"] < values["steep"]


def test_lowering_the_intercept_makes_up_for_a_steeper_slope(lesson):
    values = lesson.values
    assert values["alone"] > 2 * values["close"]
    assert values["swapped"] == pytest.approx(values["close"], rel=0.05)
