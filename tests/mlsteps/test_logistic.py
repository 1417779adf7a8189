import sys

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scipy.special import expit
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale

from mlsteps.descent import gradient_descent
from mlsteps.linear import add_intercept
from mlsteps.logistic import (
    log_loss,
    logistic_cost,
    logistic_gradient,
    sigmoid,
    stable_log_loss,
    stable_logistic_cost,
    stable_logistic_gradient,
    stable_sigmoid,
)
from tests.oracles import numerical_gradient, penguins

pytestmark = pytest.mark.filterwarnings("error")

birds = penguins()
kept = birds["species"] != "Gentoo"
features = scale(np.column_stack([birds["bill_length_mm"], birds["body_mass_g"]])[kept])
X, y = add_intercept(features), 1.0 * (birds["species"][kept] == "Chinstrap")
THETA = np.array([0.4, 1.3, -0.8])
FINITE = st.floats(allow_nan=False, allow_infinity=False)


@pytest.mark.parametrize("function", [sigmoid, stable_sigmoid])
def test_sigmoid_matches_scipy_far_into_both_tails(function):
    z = np.linspace(-700, 700, 2801)
    np.testing.assert_allclose(function(z), expit(z), rtol=1e-12)


@pytest.mark.parametrize("kind", [float, int, bool, np.uint8])
@pytest.mark.parametrize("cost", [logistic_cost, stable_logistic_cost])
def test_cost_matches_scikit_learn(cost, kind):
    wanted = metrics.log_loss(y, expit(X @ THETA))
    assert cost(X, y.astype(kind), THETA) == pytest.approx(wanted)


@pytest.mark.parametrize("theta", [0 * THETA, THETA, -50 * THETA])
def test_gradient_matches_a_numerical_one(theta):
    wanted = numerical_gradient(lambda t: stable_logistic_cost(X, y, t), theta, 1e-5)
    assert logistic_gradient(X, y, theta) == pytest.approx(wanted)
    assert stable_logistic_gradient(X, y, theta) == pytest.approx(wanted)


def test_descent_matches_scikit_learn():
    model = LogisticRegression(C=1e12, solver="newton-cholesky", tol=1e-12)
    model.fit(features, y)
    theta, _ = gradient_descent(
        X,
        y,
        np.zeros(3),
        15,
        8000,
        cost=stable_logistic_cost,
        gradient=logistic_gradient,
    )
    assert theta == pytest.approx([*model.intercept_, *model.coef_[0]], rel=1e-4)


def test_the_plain_loss_fails_loudly_from_a_score_of_37():
    assert np.isfinite(log_loss(np.array([36.0, 36.0]), np.array([0, 1]))).all()
    with pytest.warns(RuntimeWarning):
        losses = log_loss(np.array([37.0, 37.0]), np.array([0, 1]))
    np.testing.assert_array_equal(losses, [np.inf, np.nan])


def test_extreme_losses_are_not_clipped():
    losses = stable_log_loss(np.array([40, 1000, -1000]), np.array([1, 0, 1]))
    np.testing.assert_allclose(losses, [np.exp(-40), 1000, 1000])


def test_the_mean_of_huge_losses_is_right():
    scores = np.array([[1e308], [1e308], [-1e308], [1e308]])
    cost = stable_logistic_cost(scores, np.array([0, 0, 1, 1]), np.ones(1))
    assert cost == pytest.approx(0.75e308)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(FINITE, st.sampled_from([0, 1])), min_size=1))
@example([(1e308, 0)] * 5)
@example([(sys.float_info.max, 0)] * 3)
@example([(-sys.float_info.max, 1)] * 11)
@example([(sys.float_info.max, 1), (-sys.float_info.max, 0)])
def test_any_finite_scores_give_a_finite_cost_and_no_warning(rows):
    scores, labels = np.transpose(rows)
    one_each = np.eye(len(rows))  # so that X @ theta is the scores
    assert 0 <= stable_logistic_cost(one_each, labels, scores) < np.inf
    assert np.isfinite(stable_logistic_gradient(one_each, labels, scores)).all()
    assert np.all((stable_sigmoid(scores) >= 0) & (stable_sigmoid(scores) <= 1))
