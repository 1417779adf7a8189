"""What is done to a table before a model learns from it."""

import numpy as np

from mlsteps.arrays import Matrix, Vector


def split_rows(m: int, test_size: int, seed: int) -> tuple[Vector, Vector]:
    """Shuffle m row numbers into a training and a test set."""
    order = np.random.default_rng(seed).permutation(m)
    return order[test_size:], order[:test_size]


def standardize(features: Matrix, training: Matrix) -> Matrix:
    """Rescale by the training set's mean and deviation."""
    mean = training.mean(axis=0)
    deviation = training.std(axis=0)
    return (features - mean) / deviation
