import contextlib

import numpy as np
import pytest
from scipy import stats
from sklearn.decomposition import FastICA

from mlsteps.props.sound import load_voices
from mlsteps.separation import (
    correlations,
    kurtosis,
    match,
    one_line_svd,
    separate,
    spikiest_angle,
    turn,
    whiten,
)
from tests.oracles import ROOT

with contextlib.chdir(ROOT / "data"):
    S = load_voices()
X = S @ np.array([[1, 0.5], [1, 1]]).T


def test_both_voices_come_back_from_200_rooms():
    rng = np.random.default_rng(0)
    for room in rng.normal(size=(200, 2, 2)):
        order, likeness = match(separate(S @ room.T + rng.normal(size=2)), S)
        assert sorted(order) == [0, 1]
        assert likeness.min() > 0.99


def test_the_search_recovers_both_voices_at_any_angle():
    for degrees in [0, 45, 100, 179.5]:
        Z = turn(whiten(X[::4]), degrees)
        assert match(turn(Z, spikiest_angle(Z)), S[::4])[1].min() > 0.99


def test_separation_agrees_with_fast_ica():
    theirs = FastICA(tol=1e-8, random_state=0).fit_transform(X)
    assert match(separate(X), theirs)[1].min() > 0.99


@pytest.mark.parametrize("n", [1, 2, 3])
def test_whitened_columns_are_centred_uncorrelated_and_of_variance_one(n):
    rng = np.random.default_rng(n)
    Z = whiten(rng.exponential(size=(100, n)) @ rng.normal(size=(n, n)))
    assert np.allclose(Z.mean(axis=0), 0)
    assert np.allclose(Z.T @ Z / len(Z), np.eye(n))


def test_the_one_liner_is_the_octave_line_word_for_word():
    x = X.T
    W, _, _ = np.linalg.svd((np.tile(np.sum(x * x, 0), (x.shape[0], 1)) * x) @ x.T)
    assert np.allclose(one_line_svd(X), W)


def test_a_turn_is_clockwise():
    assert np.allclose(turn(np.array([[0, 1], [1, 0]]), 90), [[1, 0], [0, -1]])


def test_kurtosis_ignores_loudness_and_offset():
    wanted = stats.kurtosis(S[:, 0], fisher=False)
    assert kurtosis(5 * S[:, 0] + 2) == pytest.approx(wanted)


def test_matching_sees_through_order_size_and_sign():
    results = S[:, ::-1] * [-3, 0.1]
    assert np.allclose(correlations(results, S), [[0, -1], [1, 0]], atol=0.01)
    order, likeness = match(results, S)
    assert list(order) == [1, 0]
    assert np.allclose(likeness, 1)
