"""The top-level names give the right answer or a clear error, never a wrong number."""

import inspect

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import mean_squared_error

import mlsteps
from tests.oracles import best_line, food_trucks, theta_after

pytestmark = pytest.mark.filterwarnings("ignore:the matrix subclass")

# Lesson 5's three points and line, where every answer can be worked by hand.
X = [[1, 1], [1, 2], [1, 3]]
Y = [2, 2, 5]
THETA = [-1, 2]
GOOD = {"X": X, "y": Y, "theta": THETA, "learning_rate": 0.1, "steps": 1}

FUNCTIONS = [
    mlsteps.condense,
    mlsteps.cost,
    mlsteps.gradient,
    mlsteps.gradient_descent,
    mlsteps.max_learning_rate,
    mlsteps.normal_equation,
]

TABLES = {
    "lists": list,
    "integers": np.array,
    "float32": lambda rows: np.array(rows, np.float32),
    "np.matrix": np.matrix,
    "DataFrame": pd.DataFrame,
    "nullable DataFrame": lambda rows: pd.DataFrame(rows, dtype="Int64"),
}
VECTORS = {
    "list": list,
    "tuple": tuple,
    "integers": np.array,
    "column": lambda values: np.array(values, float)[:, None],
    "row": lambda values: np.array([values], float),
    "row np.matrix": np.matrix,
    "column np.matrix": lambda values: np.matrix(values).T,
    "Series": lambda values: pd.Series(values, index=range(len(values), 0, -1)),
    "DataFrame": pd.DataFrame,
    "nothing masked": np.ma.array,
}
DATES = np.array(["2020-01-01", "NaT", "2020-01-03"], "datetime64[D]")


def assert_right_answers(X, y, theta):
    assert mlsteps.cost(X, y, theta) == pytest.approx(1 / 3)
    assert mlsteps.max_learning_rate(X) == pytest.approx(12 / (17 + 265**0.5))
    end, costs = mlsteps.gradient_descent(X, y, theta, 0.3, 1)
    for result, right in [
        (mlsteps.gradient(X, y, theta), [0, 1 / 3]),
        (end, [-1, 1.9]),
        (costs, [1.94 / 6]),
        (mlsteps.normal_equation(X, y), [0, 1.5]),
        (mlsteps.gradient(*mlsteps.condense(X, y), theta), [0, 1 / 3]),
    ]:
        assert type(result) is np.ndarray
        assert result.tolist() == pytest.approx(right, abs=1e-12)


@pytest.mark.parametrize("kind", TABLES)
def test_any_kind_of_table(kind):
    assert_right_answers(TABLES[kind](X), Y, THETA)


@pytest.mark.parametrize("theta_kind", VECTORS)
@pytest.mark.parametrize("y_kind", VECTORS)
def test_any_kind_of_y_with_any_kind_of_theta(y_kind, theta_kind):
    assert_right_answers(X, VECTORS[y_kind](Y), VECTORS[theta_kind](THETA))


@pytest.mark.parametrize("kind", [kind for kind in VECTORS if "row" not in kind])
def test_add_intercept_takes_any_kind_of_column(kind):
    result = mlsteps.add_intercept(VECTORS[kind]([1, 2, 3]))
    assert type(result) is np.ndarray
    assert result.tolist() == X


def test_a_tutorials_matrices_give_the_reference_fit():
    x, y = food_trucks()
    table = pd.DataFrame({"ones": 1, "population": x, "profit": y})
    X, y = np.matrix(table.iloc[:, 0:2]), np.matrix(table.iloc[:, 2:3])
    start = np.zeros((2, 1))
    theta, _ = mlsteps.gradient_descent(X, y, start, 0.02, 1500)
    assert theta == pytest.approx([-3.87813769, 1.19126119])
    assert not start.any()


def test_small_integer_types_do_not_overflow():
    X, y = np.array([[1, 100], [1, 200]], np.uint8), np.array([250, 50], np.uint8)
    theta = np.array([0, 2], np.uint8)
    assert mlsteps.cost(X, y, theta) == mean_squared_error([250, 50], [200, 400]) / 2
    assert mlsteps.normal_equation(X, y) == pytest.approx([450, -2])


def test_no_steps_return_a_copy_of_the_start():
    start = np.array([-1.0, 2.0])
    theta, costs = mlsteps.gradient_descent(X, Y, start, 0.1, 0)
    assert (theta.tolist(), costs.tolist()) == (THETA, [])
    assert not np.shares_memory(theta, start)


def test_arguments_by_name_and_a_whole_float_for_steps():
    theta, _ = mlsteps.gradient_descent(**GOOD | {"steps": 1e2})
    assert theta == pytest.approx(theta_after(np.array(X), Y, THETA, 0.1, 100))


def test_help_shows_the_textbook_function():
    assert list(inspect.signature(mlsteps.cost).parameters) == ["X", "y", "theta"]
    assert mlsteps.cost.__doc__.startswith("Half the mean squared error")


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("X", [1, 2, 3], r"X must be a table, not shape \(3,\): use add_intercept"),
        ("X", np.ones((3, 2, 1)), "X must have one row an example"),
        ("X", np.transpose(X), "X has 2 rows but y has 3 values"),
        ("X", [[1], [2], [3]], "X has 1 column but theta has 2 values.*add_intercept"),
        ("X", [[1, 1], [1], [1, 3]], "X must hold real numbers"),
        ("X", [[1, 1], [1, np.inf], [1, 3]], r"X\[1, 1\] is missing or infinite"),
        ("X", pd.DataFrame({"ones": 1, "city": list("abc")}), "X must hold real"),
        ("X", pd.DataFrame({"ones": 1, "day": DATES}), "X must hold real numbers"),
        ("X", np.empty((0, 2)), "X is empty"),
        ("y", [2], "X has 3 rows but y has 1 value$"),
        ("y", 2, "X has 3 rows but y has 1 value$"),
        ("y", X, r"y must be one list of numbers, not shape \(3, 2\)"),
        ("y", [2, np.nan, 5], r"y\[1\] is missing"),
        ("y", [2, None, 5], r"y\[1\] is missing"),
        ("y", np.ma.array(Y, mask=[0, 1, 0]), r"y\[1\] is missing"),
        ("y", pd.Series([2, None, 5], dtype="Int64"), r"y\[1\] is missing"),
        ("y", np.array([2, 2j, 5]), "y must hold real numbers"),
        ("y", ["profit", "2", "5"], "y must hold real numbers"),
        ("y", {2, 3, 5}, "y must hold real numbers"),
        ("y", [2, 10**400, 5], "y must hold real numbers"),
        ("y", DATES, "y must hold real numbers.*dates"),
        ("y", list(DATES), "y must hold real numbers.*dates"),
        ("y", pd.Series(DATES - DATES[0]), "y must hold real numbers.*durations"),
        ("theta", [0, 0, 0], "X has 2 columns but theta has 3 values"),
        ("theta", np.eye(2), "theta must be one list of numbers"),
        ("theta", None, "^theta is missing"),
        ("learning_rate", 0, "learning_rate must be one positive number"),
        ("learning_rate", -0.1, "learning_rate must be one positive number"),
        ("learning_rate", [0.1, 0.2], "learning_rate must be one positive number"),
        ("learning_rate", np.nan, "^learning_rate is missing"),
        ("steps", -1, "steps must be a whole number"),
        ("steps", 0.01, "steps must be a whole number"),
    ],
)
def test_every_function_names_what_is_wrong(name, value, message):
    arguments = GOOD | {name: value}
    for function in FUNCTIONS:
        takes = GOOD.keys() & inspect.signature(function).parameters.keys()
        needs = {name} | {other for other in GOOD if f"but {other} " in message}
        if needs <= takes:
            with pytest.raises(ValueError, match=message):
                function(**{key: arguments[key] for key in takes})


CELSIUS = np.array([11.3, 14.9, 21.7, 24.1, 30.2])


@pytest.mark.parametrize(
    "features",
    [
        np.column_stack([CELSIUS, 1.8 * CELSIUS + 32]),
        np.column_stack([CELSIUS, CELSIUS]),
        np.full(5, 0.1),
        np.zeros(5),
        np.random.default_rng(0).normal(size=(5, 5)),
        1.7e9 + CELSIUS,
    ],
    ids=["two units", "a copy", "constant", "zeros", "too few rows", "timestamps"],
)
def test_dependent_columns_are_refused(features):
    with pytest.raises(np.linalg.LinAlgError, match="columns of X are dependent"):
        mlsteps.normal_equation(mlsteps.add_intercept(features), [14, 20, 36, 42, 58])


@pytest.mark.parametrize("unit", [1e-100, 1e-9, 1e9, 1e100])
def test_a_features_unit_does_not_make_it_dependent(unit):
    x, y = food_trucks()
    b, w = mlsteps.normal_equation(mlsteps.add_intercept(x * unit), y)
    assert (w * unit, b) == pytest.approx(best_line(x, y))


@pytest.mark.parametrize("unit", [1e-200, 1e-162, 1e160])
def test_a_feature_whose_squares_do_not_fit_in_a_float_is_refused(unit):
    x, y = food_trucks()
    with pytest.raises(ValueError, match="change its unit"):
        mlsteps.normal_equation(mlsteps.add_intercept(x * unit), y)


@pytest.mark.parametrize("shift", 10.0 ** np.arange(12))
def test_the_normal_equation_is_accurate_or_refuses(shift):
    x, y = food_trucks()
    try:
        _, w = mlsteps.normal_equation(mlsteps.add_intercept(x + shift), y)
    except np.linalg.LinAlgError:
        assert shift > 1e4
    else:
        assert w == pytest.approx(best_line(x, y)[0], rel=1e-5)
