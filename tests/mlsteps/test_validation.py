import numpy as np
import pytest
from sklearn.datasets import load_diabetes
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mlsteps.cleaning import one_hot, prepare
from mlsteps.metrics import accuracy, rmse
from mlsteps.ridge import ridge_solution
from mlsteps.validation import (
    cross_validate,
    guess_commonest,
    guess_mean,
    held_out_predictions,
    k_folds,
)


@pytest.mark.parametrize(("m", "k"), [(10, 5), (23, 4), (7, 7), (101, 2)])
def test_each_row_is_held_out_once_and_fitted_in_the_other_rounds(m, k):
    folds = k_folds(m, k, seed=3)
    assert sorted(np.concatenate([held for _, held in folds])) == list(range(m))
    assert all(sorted([*rows, *held]) == list(range(m)) for rows, held in folds)
    assert len(folds) == k and np.ptp([len(held) for _, held in folds]) <= 1


def test_the_seed_decides_the_shuffle():
    first, again, other = (set(k_folds(50, 5, seed)[0][1]) for seed in (1, 1, 2))
    assert first == again != other


def ridge(X, y, X_new):
    return prepare(X_new, X) @ ridge_solution(prepare(X, X), y, 1)


def test_a_table_with_gaps_and_a_rare_word_scores_as_a_pipeline_does():
    X, y = load_diabetes(return_X_y=True)
    rng = np.random.default_rng(0)
    X[rng.random(X.shape) < 0.1] = np.nan
    words = np.array(["rare", *rng.choice(["north", "south"], len(y) - 1)])
    X = np.c_[X, one_hot(words, np.unique(words))]
    pipeline = make_pipeline(
        SimpleImputer(strategy="median"), StandardScaler(), Ridge()
    )
    folds, scoring = k_folds(len(y), 4, 7), "neg_root_mean_squared_error"
    for method, model in [(ridge, pipeline), (guess_mean, DummyRegressor())]:
        scores = -cross_val_score(model, X, y, cv=folds, scoring=scoring)
        assert np.allclose(cross_validate(method, rmse, X, y, 4, 7), scores)
        predictions = cross_val_predict(model, X, y, cv=folds)
        assert np.allclose(held_out_predictions(method, X, y, 4, 7), predictions)


@pytest.mark.parametrize("classes", [[0, 1, 2], ["red", "white", "pink"]])
def test_the_commonest_class_matches_scikit_learn(classes):
    y = np.random.default_rng(0).choice(classes, 80, p=[0.2, 0.5, 0.3])
    X = np.zeros((80, 1))
    wanted = cross_val_score(DummyClassifier(), X, y, cv=k_folds(80, 5))
    assert np.allclose(cross_validate(guess_commonest, accuracy, X, y), wanted)
    assert np.array_equal(
        held_out_predictions(guess_commonest, X, y), [classes[1]] * 80
    )
