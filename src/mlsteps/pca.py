"""Principal component analysis. U has one column a component, the best first."""

import numpy as np

from mlsteps.arrays import Matrix, Vector


def fit_pca(X: Matrix, k: int) -> tuple[Vector, Matrix]:
    """The mean, and the first k components as columns."""
    mean = X.mean(axis=0)
    _, _, directions = np.linalg.svd(X - mean, full_matrices=False)
    return mean, fix_signs(directions[:k].T)


def fix_signs(U: Matrix) -> Matrix:
    """Turn each column so that its largest entry is positive."""
    # Rounding makes every machine settle a tie in the same way.
    largest = np.abs(U).round(8).argmax(axis=0)
    return U * np.sign(U[largest, np.arange(U.shape[1])])


def project(X: Matrix, mean: Vector, U: Matrix) -> Matrix:
    """Each example's position along each component."""
    return (X - mean) @ U  # (m, n) @ (n, k) is (m, k)


def rebuild(Z: Matrix, mean: Vector, U: Matrix) -> Matrix:
    """From the positions back to the features."""
    return mean + Z @ U.T  # (m, k) @ (k, n) is (m, n)


def variance_kept(X: Matrix, mean: Vector, U: Matrix) -> Vector:
    """Each component's share of the total variance."""
    return project(X, mean, U).var(axis=0) / X.var(axis=0).sum()
