import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from mlsteps.descent import gradient_descent, minibatch_descent
from tests.oracles import theta_after

rng = np.random.default_rng(0)
X, y = rng.normal(size=(10, 3)), rng.normal(size=10)


def test_theta_may_be_a_matrix_with_a_column_for_each_output():
    Y = np.column_stack([y, y**2])
    theta, costs = gradient_descent(X, Y, np.ones((3, 2)), 0.1, 5)
    wanted = [theta_after(X, column, np.ones(3), 0.1, 5) for column in Y.T]
    assert_allclose(theta.T, wanted)
    assert costs.shape == (5,)


def rows_of_each_step(m, steps, batch_size):
    """With an identity table, a step moves just the parameters of its own rows."""
    path = minibatch_descent(np.eye(m), np.ones(m), np.zeros(m), 0.1, steps, batch_size)
    return [list(np.flatnonzero(move)) for move in np.diff(path, axis=0)]


@pytest.mark.parametrize("batch_size", [10, 99])
def test_a_batch_of_all_the_rows_is_batch_descent(batch_size):
    path = minibatch_descent(X, y, np.ones(3), 0.1, 5, batch_size)
    assert_allclose(path, [theta_after(X, y, np.ones(3), 0.1, k) for k in range(6)])


def test_each_epoch_reads_every_row_once_in_a_new_order():
    batches = rows_of_each_step(10, steps=6, batch_size=4)
    assert [len(rows) for rows in batches] == [4, 4, 2, 4, 4, 2]
    for epoch in (batches[:3], batches[3:]):
        assert sorted(np.concatenate(epoch)) == list(range(10))
    assert batches[:3] != batches[3:]


def test_the_seed_decides_the_path_and_the_start_is_unchanged():
    start = np.ones(3)
    first, again, other = (
        minibatch_descent(X, y, start, 0.1, 5, 2, seed) for seed in (1, 1, 2)
    )
    assert_array_equal(first, again)
    assert not np.allclose(first, other)
    assert_array_equal(start, 1)
