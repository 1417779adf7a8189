import numpy as np
import pytest
from sklearn.metrics import log_loss

from mlsteps.network import (
    forward,
    network_cost,
    network_gradient,
    pack,
    train_epoch,
    unpack,
)
from tests.network_oracles import classifier, parts
from tests.oracles import numerical_gradient


@pytest.fixture(params=[(3, 5, 4), (4, 4, 4), (1, 1, 3)], ids=str)
def case(request):
    """Seventy rows, so that the last batch is a short one."""
    n, units, k = request.param
    rng = np.random.default_rng(0)
    layers = [rng.normal(size=shape) for shape in [(n, units), units, (units, k), k]]
    y = rng.integers(k, size=70)
    return rng.normal(size=(70, n)), y, np.eye(k)[y], layers


def test_unpack_undoes_pack(case):
    X, _, Y, layers = case
    assert all(
        map(np.array_equal, unpack(pack(layers), X.shape[1], Y.shape[1]), layers)
    )


def test_probabilities_and_cost_match_scikit_learn(case):
    X, y, Y, layers = case
    P = classifier(layers).predict_proba(X)
    assert forward(X, layers)[1] == pytest.approx(P)
    assert network_cost(X, Y, pack(layers)) == pytest.approx(log_loss(y, P))


def test_the_gradient_matches_finite_differences(case):
    X, _, Y, layers = case
    nudged = numerical_gradient(lambda theta: network_cost(X, Y, theta), pack(layers))
    assert network_gradient(X, Y, pack(layers)) == pytest.approx(nudged, abs=1e-7)


def test_an_epoch_matches_scikit_learn(case):
    X, y, Y, layers = case
    order = np.random.default_rng(7).permutation(70)
    model = classifier(layers, 0.3, 32).partial_fit(X[order], y[order])
    assert train_epoch(X, Y, pack(layers), 0.3, 7) == pytest.approx(pack(parts(model)))


def test_units_that_start_alike_stay_alike(case):
    X, _, Y, layers = case
    theta = train_epoch(X, Y, np.full_like(pack(layers), 0.1), 0.3, 0)
    W1 = unpack(theta, X.shape[1], Y.shape[1])[0]
    assert np.allclose(W1, W1[:, :1])
    assert not np.allclose(W1, 0.1)
