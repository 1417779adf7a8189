import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA

from mlsteps.pca import fit_pca, fix_signs, project, rebuild, variance_kept


@pytest.mark.parametrize("shape", [(40, 5), (6, 20)])
def test_every_step_equals_scikit_learns_with_the_same_signs(shape):
    X, new = np.random.default_rng(0).normal(3, 2, (2, *shape))
    theirs = PCA(3, svd_solver="full").fit(X)
    mean, U = fit_pca(X, 3)
    Z = project(new, mean, U)
    np.testing.assert_allclose(U.T, theirs.components_)
    np.testing.assert_allclose(Z, theirs.transform(new))
    np.testing.assert_allclose(rebuild(Z, mean, U), theirs.inverse_transform(Z))
    assert variance_kept(X, mean, U) == pytest.approx(theirs.explained_variance_ratio_)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("noise", [1e-15, -1e-15])
def test_neither_the_sign_given_nor_rounding_noise_decides_the_sign(sign, noise):
    U = sign * np.array([[0.5**0.5, 0.6], [noise - 0.5**0.5, -0.8]])
    assert np.sign(fix_signs(U)).tolist() == [[1, -1], [-1, 1]]


def test_the_digits_keep_as_much_variance_as_with_scikit_learn():
    X = load_digits().data
    totals = np.cumsum(variance_kept(X, *fit_pca(X, 21)))
    assert totals[[1, 20]] == pytest.approx([0.285, 0.903], abs=5e-4)
