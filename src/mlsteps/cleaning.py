"""Turn a table with gaps and words into a design matrix."""

import numpy as np

from mlsteps.arrays import Matrix, Vector
from mlsteps.linear import add_intercept
from mlsteps.preparation import standardize


def fill_gaps(features: Matrix, training: Matrix) -> Matrix:
    """Replace each nan by its column's training median."""
    medians = np.nanmedian(training, axis=0)
    return np.where(np.isnan(features), medians, features)


def one_hot(column: Vector, categories: Vector) -> Matrix:
    """A column of 0s and 1s for each category."""
    return np.column_stack([1.0 * (column == c) for c in categories])


def prepare(features: Matrix, training: Matrix) -> Matrix:
    """Fill and scale, by the training set's numbers."""
    new = fill_gaps(features, training)
    old = fill_gaps(training, training)
    # A constant column cannot be scaled, so leave it out.
    varies = old.max(axis=0) > old.min(axis=0)
    scaled = standardize(new[:, varies], old[:, varies])
    return add_intercept(scaled)
