from functools import partial

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.preprocessing import PolynomialFeatures, scale

from mlsteps.descent import gradient_descent
from mlsteps.linear import add_intercept
from mlsteps.ridge import (
    polynomial_features,
    ridge_cost,
    ridge_gradient,
    ridge_solution,
)
from tests.oracles import MEASUREMENTS, numerical_gradient, penguins

birds = penguins()
features = scale(np.column_stack([birds[name] for name in MEASUREMENTS[:3]]))
X, y = add_intercept(features), birds["body_mass_g"] / 1000


def test_powers_match_scikit_learn():
    x = birds["bill_depth_mm"]
    wanted = PolynomialFeatures(5, include_bias=False).fit_transform(x[:, None])
    assert polynomial_features(x, 5) == pytest.approx(wanted)


def test_powers_of_integers_do_not_wrap_round():
    assert polynomial_features(np.array([1000]), 9)[0, -1] == pytest.approx(1e27)


def test_cost_by_hand():
    small_X, small_y = add_intercept(np.array([1, 2, 3])), np.array([2, 2, 5])
    assert ridge_cost(small_X, small_y, np.array([1, 1]), 1) == pytest.approx(3 / 6)


@pytest.mark.parametrize("penalty", [0, 0.1, 30, 1e4])
def test_solution_matches_scikit_learn(penalty):
    model = Ridge(alpha=penalty).fit(features, y)
    wanted = [model.intercept_, *model.coef_]
    assert ridge_solution(X, y, penalty) == pytest.approx(wanted)


@pytest.mark.parametrize("penalty", [0, 0.1, 300])
def test_gradient_matches_a_numerical_one(penalty):
    theta = np.array([1.5, -0.7, 0.3, 2.0])
    wanted = numerical_gradient(lambda t: ridge_cost(X, y, t, penalty), theta)
    assert ridge_gradient(X, y, theta, penalty) == pytest.approx(wanted)


def test_descent_reaches_the_direct_solution():
    pair = partial(ridge_cost, penalty=30), partial(ridge_gradient, penalty=30)
    theta, _ = gradient_descent(X, y, np.zeros(4), 0.5, 300, *pair)
    assert theta == pytest.approx(ridge_solution(X, y, 30))


def test_shifting_the_labels_moves_only_the_intercept():
    shift = ridge_solution(X, y + 273, 50) - ridge_solution(X, y, 50)
    assert shift == pytest.approx([273, 0, 0, 0], abs=1e-9)


def test_a_repeated_column_shares_its_weight():
    theta = ridge_solution(X[:, [0, 1, 1]], y, 1)
    assert theta[1] == pytest.approx(theta[2])
