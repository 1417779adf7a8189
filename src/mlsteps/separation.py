"""Separate mixed sounds. Every table has one row an instant, one column a sound."""

import numpy as np

from mlsteps.arrays import Matrix, Vector


def whiten(X: Matrix) -> Matrix:
    """Make the variance 1 in every direction."""
    centred = X - X.mean(axis=0)
    covariance = centred.T @ centred / len(X)
    axes, variances, _ = np.linalg.svd(covariance)
    axes *= np.copysign(1, axes[0])  # point right
    return centred @ axes / np.sqrt(variances)


def turn(U: Matrix, degrees: float) -> Matrix:
    """Rotate a cloud of two columns clockwise."""
    angle = np.radians(degrees)
    cos, sin = np.cos(angle), np.sin(angle)
    return U @ np.array([[cos, -sin], [sin, cos]])


def kurtosis(sound: Vector) -> float:
    """How spiky a sound is, whatever its loudness."""
    squares = (sound - sound.mean()) ** 2
    return np.mean(squares**2) / np.mean(squares) ** 2


def spikiest_angle(U: Matrix) -> int:
    """The angle that makes the first column spikiest."""
    firsts = (turn(U, a)[:, 0] for a in range(180))
    return int(np.argmax([kurtosis(y) for y in firsts]))


def one_line_svd(U: Matrix) -> Matrix:
    """The cloud's axes, if far points count most."""
    weights = np.sum(U**2, axis=1, keepdims=True)
    W, _, _ = np.linalg.svd((weights * U).T @ U)
    return W


def separate(X: Matrix) -> Matrix:
    """The sources, up to order, size and sign."""
    U = whiten(X)
    return U @ one_line_svd(U)


def correlations(results: Matrix, voices: Matrix) -> Matrix:
    """The correlation of each result (row) with each voice (column)."""
    n = results.shape[1]
    return np.corrcoef(results.T, voices.T)[:n, n:]


def match(results: Matrix, voices: Matrix) -> tuple[Vector, Vector]:
    """For each voice: which result is most like it, and how alike (0 to 1)."""
    likeness = np.abs(correlations(results, voices))  # a flipped sign is no error
    return likeness.argmax(axis=0), likeness.max(axis=0)
