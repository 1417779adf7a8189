import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error

from mlsteps import loops
from mlsteps.descent import gradient_descent, max_learning_rate
from mlsteps.linear import add_intercept, cost, gradient, normal_equation
from tests.oracles import food_trucks, numerical_gradient, theta_after

x, y = food_trucks()
X = np.column_stack([np.ones(len(x)), x])

quick = settings(derandomize=True, deadline=None, max_examples=50)
numbers = st.floats(-10, 10)
points = st.lists(st.tuples(numbers, numbers), min_size=1, max_size=12)


@pytest.fixture(params=[1, 2, 7], ids="{} features".format)
def problem(request):
    """X, y and a theta that is neither zero nor the minimum."""
    n = request.param
    rng = np.random.default_rng(n)
    features = rng.normal(1, rng.uniform(0.5, 3, n), size=(40, n))
    return add_intercept(features), rng.normal(2, 3, 40), rng.normal(size=n + 1)


def test_the_ones_go_in_front():
    assert add_intercept(np.array([5, 6])).tolist() == [[1, 5], [1, 6]]
    assert add_intercept(np.array([[5, 6], [7, 8]])).tolist() == [[1, 5, 6], [1, 7, 8]]


@pytest.mark.parametrize(
    ("theta", "published"),
    [
        ([0, 0], pytest.approx(32.072733877)),
        ([-1, 2], pytest.approx(54.242455082)),
        ([1, 2], pytest.approx(75.203, abs=5e-4)),
    ],
)
def test_published_costs(theta, published):
    assert cost(X, y, np.array(theta)) == published


@pytest.mark.parametrize(
    ("theta", "published"),
    [([0, 0], [-5.83913505, -65.32884975]), ([0.2, 0.2], [-4.00717505, -47.41610118])],
)
def test_published_gradients(theta, published):
    assert gradient(X, y, np.array(theta)) == pytest.approx(published)


@pytest.mark.parametrize(
    ("rate", "steps", "end", "last_cost"),
    [
        (0.01, 1500, [-3.63029144, 1.16636235], 4.48338826),
        (0.02, 1500, [-3.87813769, 1.19126119], 4.47699971),
        (0.01, 10_000, [-3.89578082, 1.19303364], 4.476971),
    ],
)
def test_reference_descents(rate, steps, end, last_cost):
    theta, costs = gradient_descent(X, y, np.zeros(2), rate, steps)
    assert theta == pytest.approx(end)
    assert costs[-1] == pytest.approx(last_cost)


def test_published_predictions():
    theta, _ = gradient_descent(X, y, np.zeros(2), 0.01, 1500)
    dollars = 10_000 * add_intercept(np.array([3.5, 7])) @ theta
    assert dollars == pytest.approx([4519.77, 45342.45], abs=0.01)


def test_reference_minimum_and_limit():
    theta = normal_equation(X, y)
    assert theta == pytest.approx([-3.89578088, 1.19303364])
    assert cost(X, y, theta) == pytest.approx(4.476971376)
    assert max_learning_rate(X) == pytest.approx(0.0243239, abs=5e-8)


def test_cost_is_half_of_scikit_learns_mean_squared_error(problem):
    X, y, theta = problem
    assert cost(X, y, theta) == pytest.approx(mean_squared_error(y, X @ theta) / 2)


def test_gradient_is_the_slope_of_the_cost(problem):
    X, y, theta = problem
    slopes = numerical_gradient(lambda point: cost(X, y, point), theta)
    assert gradient(X, y, theta) == pytest.approx(slopes, abs=1e-6)


def test_both_methods_find_scikit_learns_fit(problem):
    X, y, start = problem
    model = LinearRegression().fit(X[:, 1:], y)
    best = [model.intercept_, *model.coef_]
    walked, _ = gradient_descent(X, y, start, max_learning_rate(X) / 2, 5000)
    assert normal_equation(X, y) == pytest.approx(best, rel=1e-9)
    assert walked == pytest.approx(best, abs=1e-6)


def test_each_cost_is_the_one_after_its_step(problem):
    X, y, start = problem
    path = [theta_after(X, y, start, 0.01, steps) for steps in (1, 2, 3)]
    theta, costs = gradient_descent(X, y, start, 0.01, 3)
    assert theta == pytest.approx(path[-1])
    assert costs == pytest.approx([mean_squared_error(y, X @ t) / 2 for t in path])


@quick
@given(points, numbers, numbers, st.floats(1e-4, 0.015), st.integers(0, 20))
def test_the_loop_form_equals_the_matrix_form(points, w, b, rate, steps):
    x, y = np.transpose(points)
    X, start = add_intercept(x), np.array([b, w])

    def same(value):
        return pytest.approx(value, rel=1e-9, abs=1e-9)

    assert cost(X, y, start) == same(loops.compute_cost(x, y, w, b))
    assert gradient(X, y, start)[::-1] == same(loops.compute_gradient(x, y, w, b))
    w, b, history = loops.descend(x, y, w, b, rate, steps)
    theta, costs = gradient_descent(X, y, start, rate, steps)
    assert theta == same([b, w])
    assert costs == same(history[1:, 2])


def test_max_learning_rate_is_the_boundary(problem):
    X, y, start = problem
    limit, lowest = max_learning_rate(X), cost(X, y, normal_equation(X, y))
    _, below = gradient_descent(X, y, start, 0.999 * limit, 6000)
    _, at = gradient_descent(X, y, start, limit, 6000)
    _, above = gradient_descent(X, y, start, 1.001 * limit, 6000)
    assert below[-1] == pytest.approx(lowest)
    assert at[-1] == pytest.approx(at[-1000])
    assert at[-1] > 1.001 * lowest
    assert above[-1] > 1e6 * above[0]


def test_descent_follows_another_models_cost_and_gradient():
    def bowl(X, y, theta):
        return theta @ theta

    def slope(X, y, theta):
        return 2 * theta

    theta, costs = gradient_descent(X, y, np.array([8.0]), 0.25, 3, bowl, slope)
    assert (theta.tolist(), costs.tolist()) == ([1], [16, 4, 1])


def test_an_integer_start_is_not_rounded():
    theta, _ = gradient_descent(X, y, np.array([0, 0]), 0.01, 1)
    assert theta == pytest.approx([0.0583913505, 0.6532884975])


def test_inputs_are_left_unchanged(problem):
    X, y, theta = problem
    before = [array.copy() for array in problem]
    add_intercept(X)
    cost(X, y, theta)
    gradient(X, y, theta)
    gradient_descent(X, y, theta, 0.01, 3)
    normal_equation(X, y)
    max_learning_rate(X)
    assert all(map(np.array_equal, problem, before))
