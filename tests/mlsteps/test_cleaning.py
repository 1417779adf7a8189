import numpy as np
import pytest
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from mlsteps.cleaning import fill_gaps, one_hot, prepare


@pytest.mark.parametrize("seed", range(5))
def test_filling_and_scaling_match_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    table = np.where(rng.random((40, 3)) < 0.2, np.nan, rng.exponential(size=(40, 3)))
    before, old, new = table.copy(), table[:30], table[30:]
    steps = make_pipeline(SimpleImputer(strategy="median"), StandardScaler()).fit(old)
    assert np.allclose(fill_gaps(new, old), steps[0].transform(new))
    assert np.allclose(prepare(new, old), np.c_[np.ones(10), steps.transform(new)])
    assert np.array_equal(table, before, equal_nan=True)


def test_a_column_that_is_constant_in_training_is_left_out():
    old = np.array([[0.1, 1], [0.1, 3], [np.nan, 1], [0.1, 3]])
    assert prepare(np.array([[7.0, 4.0]]), old).tolist() == [[1, 2]]


def test_one_hot_matches_scikit_learn_and_gives_a_new_name_zeros():
    old, new = np.array(list("cabbc")), np.array(list("bzca"))
    encoder = OneHotEncoder(handle_unknown="ignore").fit(old[:, None])
    wanted = encoder.transform(new[:, None]).toarray()
    assert np.array_equal(one_hot(new, np.unique(old)), wanted)
