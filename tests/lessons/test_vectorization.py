import io

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import mean_absolute_error

from mlsteps.exercises.mean_miss import mean_miss
from tests.oracles import food_trucks, line_cost

x, y = food_trucks()
X = np.column_stack([np.ones(97), x])
THETA = [-3.87813769, 1.19126119]  # 1,500 steps at 0.02


def expected():
    profits = THETA[0] + THETA[1] * np.array([7, 15])
    bare_slope = x @ y / (x @ x)
    # Over all pairs, predictions and answers are independent.
    all_pairs = (4 * x.var() + y.var() + (2 * x.mean() - 1 - y.mean()) ** 2) / 2
    return {
        "m": 97,
        # By hand.
        "predictions": [1, 3, 5],
        "errors": [-1, 1, 0],
        "sums": [0, 1],
        "try_errors": [-1, 0, -2],
        "try_sums": [-3, -7],
        "whole": [0, 0],
        # Published with Andrew Ng's exercise, or derived from those.
        "at_zero": [32.072733877, 97 * 32.072733877, 32.072733877],
        "elsewhere": [54.242455082, 97 * all_pairs, all_pairs],
        "first_step": [0.0583913505, 0.6532884975],
        "theta": THETA,
        "loop_theta": THETA,
        "last_cost": 4.47699971,
        "sequential": [-3.87964303, 1.19141830],
        "profits": profits,
        "bare_slope": bare_slope,
        "bare_cost": line_cost(x, y, bare_slope, 0),
    }


def printed():
    values = expected()
    sequential = values["sequential"]
    return {
        "by-hand": [1, 3, 5],
        "cost-and-gradient": [1 / 3, 0, 1 / 3],
        "spellings": [[1, 3, 5], [4, 4, 25], 9, [3, 6], [2, 3, 4]],
        "descent": THETA,
        "load": [[i, 1, x[i], y[i]] for i in range(3)],
        "no-header": [2, 1, 2, 3],
        "broadcast": [97, 97, 97],
        "slips": [0, 0, values["bare_slope"], values["bare_cost"]],
        "one-at-a-time": [sequential, sequential],
        "old-matrix": [[1, 4, 9, 16], [7, 10, 15, 22], [1, 4, 9, 16], 2, 2, 1],
    }


def drawn_product(plot, rows, columns):
    """The matrix, the vector and the result, from the numbers in their boxes."""
    texts = [text.strip("$") for text, *_ in plot.texts]
    numbers = np.array([int(t) for t in texts if t.lstrip("-").isdigit()])
    matrix, vector, result = np.split(numbers, [rows * columns, -rows])
    matrix = matrix.reshape(rows, columns)
    assert (matrix @ vector).tolist() == result.tolist()
    return matrix.tolist(), vector.tolist()


def test_figure_product(figure):
    drawn = drawn_product(figure("product")[0], 3, 2)
    assert drawn == ([[1, 1], [1, 2], [1, 3]], [-1, 2])


def test_figure_transposed(figure):
    drawn = drawn_product(figure("transposed")[0], 2, 3)
    assert drawn == ([[1, 1, 1], [1, 2, 3]], [-1, 1, 0])


def test_figure_speed(figure):
    (plot,) = figure("speed")
    loop, matrices = (line[:, 1] for line in plot.lines)
    assert plot.scales == ("log", "log")
    assert np.all(loop[2:] > 5 * matrices[2:])
    assert [(name, height) for name, _, height in plot.texts] == [
        ("loop", loop[-1]),
        ("matrices", matrices[-1]),
    ]


def test_figure_fit(figure):
    (plot,) = figure("fit")
    assert plot.dots[0] == pytest.approx(np.column_stack([x, y]))
    assert plot.lines[0] == pytest.approx(np.column_stack([x, X @ THETA]), abs=1e-6)


def test_loops_and_matrices_agree_far_beyond_the_digits_shown(lesson):
    values = lesson.values
    assert values["theta"] == pytest.approx(values["loop_theta"], abs=1e-10)


def test_the_rate_is_a_little_under_the_limit():
    assert 0.02 < 2 / (np.linalg.norm(X, 2) ** 2 / 97) < 0.025


def test_matrices_are_far_faster_on_many_examples_but_not_on_few(lesson):
    speed_up = lesson.timings["speed_up"]
    assert min(speed_up[2:]) > 5
    assert speed_up[0] < speed_up[2] / 2


def test_both_forms_take_longer_with_more_examples(lesson):
    for form in ("loop_ms", "matrix_ms"):
        assert lesson.timings[form][-1] > 5 * lesson.timings[form][2]


def test_the_wrong_mean_has_its_reference_value(lesson):
    assert lesson.values["elsewhere"][2] == pytest.approx(89.608, abs=5e-4)


def test_a_line_through_the_origin_fits_worse(lesson):
    assert lesson.values["bare_slope"] == pytest.approx(0.802527, abs=1e-6)
    assert lesson.values["bare_cost"] > lesson.values["last_cost"]


def test_a_header_read_as_data_turns_every_column_into_text():
    table = pd.read_csv(io.StringIO("x,y\n1,2\n"), header=None, names=["x", "y"])
    assert table.to_numpy().tolist() == [["x", "y"], ["1", "2"]]


def test_two_columns_work_as_well_as_two_flat_arrays():
    errors = X @ np.reshape(THETA, (2, 1)) - y.reshape(-1, 1)
    assert errors.ravel() == pytest.approx(THETA[0] + THETA[1] * x - y)


def test_the_shapes_in_the_exercise_and_the_quiz():
    assert (X.T.shape, (X.T @ y).shape) == ((2, 97), (2,))
    with pytest.raises(ValueError, match="matmul"):
        X @ y
    assert (np.ones((200, 4)).T @ np.ones(200)).shape == (4,)
    assert (np.ones((200, 4)).T * np.ones(200)).shape == (4, 200)
    table = x[:5] - y[:5, None]
    assert table.shape == (5, 5)
    assert np.array_equal(table.diagonal(), x[:5] - y[:5])


def test_the_exercise_is_the_mean_absolute_error():
    miss = mean_miss(np.column_stack([x, x**2, y]), np.array([-3, 1, 0.01]))
    assert miss == pytest.approx(mean_absolute_error(y, -3 + x + 0.01 * x**2))
    small = np.array([[1, 2], [2, 2], [3, 5]])
    assert mean_miss(small, np.array([-1, 2])) == pytest.approx(2 / 3)
