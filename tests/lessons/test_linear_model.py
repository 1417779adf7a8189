import numpy as np
import pytest

from mlsteps.exercises.line_through import line_through
from tests.oracles import best_line, food_trucks, line_cost

x, y = food_trucks()


def expected():
    # C and D cross at x = 10. The closer one is on the city's side of their mean.
    c_is_closer = (y > 1.2 * x - 4) == (x < 10)
    return {
        "m": 97,
        "smallest": min(x),
        "largest": max(x),
        "first_x": x[:3],
        "first_y": y[:3],
        "first_people": 100 * round(100 * x[0]),
        "first_dollars": 100 * round(100 * y[0]),
        "c_closer": sum(c_is_closer),
        "d_closer": sum(~c_is_closer),
        # By hand.
        "by_hand": [1, 3, 5],
        "profit": 5,
        "dollars": 50_000,
        "c_large": 18,
        "d_large": 22,
        "crossing": 10,
        "metropolis": 998,
        "theta_answer": 11,
        "theta_swapped": 14,
        "theta_added": 20,
    }


def printed():
    return {
        "notation": [97, x[0], y[0]],
        "predict": [50_000, 1, 3, 5],
        "slips": [5, 69_998, -13],
    }


def test_figure_cities(figure):
    (plot,) = figure("cities")
    assert np.array_equal(plot.dots[0].T, [x, y])
    assert plot.lines[0][:, 1].tolist() == [0, 0]


def test_figure_anatomy(figure):
    line, *_, step = figure("anatomy")[0].lines
    assert best_line(*line.T) == pytest.approx((2, -1))
    assert np.diff(step, axis=0).tolist() == [[1, 0], [0, 2]]


def test_figure_four_lines(figure):
    guesses = {"A": (2, -1), "B": (0, 6), "C": (1, -2), "D": (1.4, -6)}
    for plot, name in zip(figure("four-lines"), guesses, strict=True):
        assert plot.title.startswith(name)
        assert best_line(*plot.lines[0].T) == pytest.approx(guesses[name])
        assert np.array_equal(plot.dots[0].T, [x, y])


def test_the_twin_has_the_best_line_of_the_original_exercise():
    assert best_line(x, y) == pytest.approx((1.19303364, -3.89578088))


def test_some_trucks_lose_money():
    assert 0 < np.sum(y < 0) < 20


def test_a_is_too_high_everywhere_and_b_too_low_for_large_cities():
    assert np.all(2 * x - 1 > y)
    assert np.all(y[x > 15] > 6 + 5)


def test_c_and_d_are_too_close_to_call():
    assert line_cost(x, y, 1, -2) == pytest.approx(line_cost(x, y, 1.4, -6), rel=0.05)


def test_the_exercise_joins_two_examples():
    assert line_through([1, 3, 4], [2, 8, 5], 1, 2) == (3, -1)
    assert line_through(x, y, 97, 3) == pytest.approx(
        np.polyfit(x[[96, 2]], y[[96, 2]], 1)
    )
