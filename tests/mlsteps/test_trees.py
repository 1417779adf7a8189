import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.tree import DecisionTreeClassifier

from mlsteps.metrics import accuracy
from mlsteps.trees import (
    best_split,
    forest_predict,
    gini,
    grow,
    grow_forest,
    split_cost,
    tree_predict,
)
from mlsteps.validation import cross_validate


def test_impurity_by_hand():
    assert gini(np.array([2, 2])) == 0
    assert gini(np.array([0, 0, 0, 2])) == 3 / 8
    y = np.array([0, 0, 0, 1, 0, 1])
    assert split_cost(y, np.arange(6) < 1) == pytest.approx(5 / 6 * 12 / 25)


@pytest.mark.parametrize("seed", range(10))
def test_the_search_finds_the_lowest_cost_among_repeated_values(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(6, size=(30, 4)) * [1, 0, 1, -1], rng.integers(4, size=30)
    j, cut = best_split(X, y)
    stump = DecisionTreeClassifier(max_depth=1).fit(X, y).tree_
    lowest = stump.impurity[1:] @ stump.n_node_samples[1:] / 30
    assert split_cost(y, X[:, j] <= cut) == pytest.approx(lowest)


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_a_tree_predicts_as_scikit_learns_does(depth):
    rng = np.random.default_rng(0)
    X, new = rng.normal(size=(2, 400, 3))
    y = (X[:, 0] + rng.normal(size=400) > 0) + 1 * (X[:, 1] > X[:, 2])
    theirs = DecisionTreeClassifier(max_depth=depth, random_state=0).fit(X, y)
    assert np.array_equal(tree_predict(grow(X, y, depth), new), theirs.predict(new))


def test_equal_rows_with_different_labels_become_a_leaf():
    assert grow(np.ones((3, 2)), np.array([1, 0, 1]), 5) == 1


def test_values_that_differ_only_by_rounding_are_parted():
    X = np.array([[0.3], [0.1 + 0.2]])
    assert list(tree_predict(grow(X, np.array([0, 1]), 1), X)) == [0, 1]


def test_a_deep_tree_learns_random_labels_by_heart():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(100, 2)), rng.integers(3, size=100)
    assert np.array_equal(tree_predict(grow(X, y, 100), X), y)


def test_a_forests_trees_differ_and_its_seed_repeats_them():
    X = np.random.default_rng(0).normal(size=(60, 4))
    y = 1 * (X[:, 0] > 0)
    forest = grow_forest(X, y, 8)
    assert forest == grow_forest(X, y, 8) != grow_forest(X, y, 8, seed=1)
    assert len({tree[0] for tree in forest}) > 1  # not all may ask about feature 0


def test_the_majority_wins():
    forest = [2, (0, 0.5, 2, 1), 1]
    assert list(forest_predict(forest, np.array([[0.5], [0.6]]))) == [2, 1]


@pytest.mark.slow
def test_the_digits_score_as_with_scikit_learn():
    def tree(X, y, new):
        return tree_predict(grow(X, y, 50), new)

    def forest(X, y, new):
        return forest_predict(grow_forest(X, y, 50), new)

    X, y = load_digits(return_X_y=True)
    scores = [cross_validate(way, accuracy, X, y).mean() for way in (tree, forest)]
    assert scores[0] == pytest.approx(0.855, abs=0.02)
    assert scores[1] == pytest.approx(0.974, abs=0.01)
