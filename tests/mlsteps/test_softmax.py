import numpy as np
import pytest
import scipy.special
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from mlsteps.descent import gradient_descent
from mlsteps.linear import add_intercept
from mlsteps.logistic import sigmoid
from mlsteps.softmax import softmax, softmax_cost, softmax_gradient, stable_softmax
from tests.oracles import numerical_gradient

rng = np.random.default_rng(0)
X = add_intercept(rng.normal(size=(60, 2)))
y = rng.integers(4, size=60)
Y = np.eye(4)[y]
theta = rng.normal(size=(3, 4))


def test_the_cost_is_scikit_learns_log_loss():
    P = scipy.special.softmax(X @ theta, axis=1)
    assert softmax(X @ theta) == pytest.approx(P)
    assert softmax_cost(X, Y, theta) == pytest.approx(log_loss(y, P))


def test_two_classes_give_the_sigmoid_of_the_difference():
    Z = X[:, 1:]
    assert softmax(Z)[:, 1] == pytest.approx(sigmoid(Z[:, 1] - Z[:, 0]))


def test_the_stable_form_takes_rows_of_any_size():
    Z = X @ theta + 1e4 * X[:, 1:2]
    assert stable_softmax(Z) == pytest.approx(scipy.special.softmax(Z, axis=1))


def test_the_gradient_matches_finite_differences():
    nudged = numerical_gradient(
        lambda t: softmax_cost(X, Y, t.reshape(3, 4)), theta.ravel()
    )
    assert softmax_gradient(X, Y, theta).ravel() == pytest.approx(nudged, abs=1e-8)


def test_descent_finds_scikit_learns_probabilities():
    found, _ = gradient_descent(X, Y, theta, 1, 500, softmax_cost, softmax_gradient)
    model = LogisticRegression(C=1e12, tol=1e-10).fit(X[:, 1:], y)
    assert softmax(X @ found) == pytest.approx(model.predict_proba(X[:, 1:]), abs=1e-5)
