"""k-means. X has one row an example, and `centres` has one row a cluster."""

import numpy as np

from mlsteps.arrays import Matrix, Vector


def assign(X: Matrix, centres: Matrix) -> Vector:
    """For each example, the number of its nearest centre."""
    centres = centres.astype(float)  # integers have a size limit
    squares = []  # one row for each centre
    for centre in centres:
        squares.append(np.sum((X - centre) ** 2, axis=1))
    return np.argmin(squares, axis=0)


def update(X: Matrix, clusters: Vector, centres: Matrix) -> Matrix:
    """Move each centre to the mean of its examples."""
    moved = centres.astype(float)  # a copy
    for number in range(len(centres)):
        members = X[clusters == number]
        if len(members) > 0:  # if empty, it stays put
            moved[number] = members.mean(axis=0)
    return moved


def cluster_cost(X: Matrix, clusters: Vector, centres: Matrix) -> float:
    """The mean squared distance to an example's centre."""
    gaps = X - centres[clusters].astype(float)
    return np.sum(gaps**2) / len(X)


def k_means(X: Matrix, centres: Matrix, max_steps: int = 300) -> tuple[Vector, Matrix]:
    """Assign and update, until no example changes cluster."""
    clusters = assign(X, centres)
    for _ in range(max_steps):
        centres = update(X, clusters, centres)
        before = clusters
        clusters = assign(X, centres)
        if np.array_equal(before, clusters):
            break
    return clusters, centres


def random_centres(X: Matrix, k: int, seed: int) -> Matrix:
    """Pick k different examples at random; repeat them if too few."""
    distinct = np.unique(X, axis=0)
    shuffled = np.random.default_rng(seed).permutation(distinct)
    return shuffled[np.arange(k) % len(shuffled)]


def best_k_means(X: Matrix, k: int, starts: int = 10) -> tuple[Vector, Matrix]:
    """Try several starts, and keep the lowest cost."""
    runs = [k_means(X, random_centres(X, k, seed)) for seed in range(starts)]
    return min(runs, key=lambda run: cluster_cost(X, *run))
