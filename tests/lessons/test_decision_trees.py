import functools

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from mlsteps.exercises.split_mse import split_mse
from mlsteps.validation import k_folds
from tests.oracles import penguins

birds = penguins()
SIZES = np.column_stack([birds["bill_length_mm"], birds["flipper_length_mm"]])
SPECIES = np.array(birds["species"], dtype=str)
TEST, TRAIN = np.split(np.random.default_rng(1).permutation(342), [100])
X, y = SIZES[TRAIN], SPECIES[TRAIN]
CELLS, BENIGN = load_breast_cancer(return_X_y=True)

# Deep trees meet ties between questions, which each library settles in its own way.
# So their scores are compared with a tolerance.


def tree(depth):
    return DecisionTreeClassifier(max_depth=depth, random_state=0)


def cost(stump):
    nodes = stump.tree_
    return nodes.impurity[1:] @ nodes.n_node_samples[1:] / nodes.n_node_samples[0]


def on_test(model):
    return model.fit(X, y).score(SIZES[TEST], SPECIES[TEST])


def on_folds(model):
    return cross_val_score(model, CELLS[:, :2], BENIGN, cv=k_folds(569, 5)).mean()


@functools.cache
def on_digits():
    """The baseline, one tree, a forest, and the mean of the forest's trees."""
    pixels, digits = load_digits(return_X_y=True)
    held, rows = np.split(np.random.default_rng(1).permutation(1797), [400])
    simple = [DummyClassifier(), tree(None)]
    # One forest's score is partly luck, so take the mean of several.
    forests = [RandomForestClassifier(25, random_state=seed) for seed in range(5)]
    for model in simple + forests:
        model.fit(pixels[rows], digits[rows])
    return [
        np.mean([model.score(pixels[held], digits[held]) for model in models])
        for models in (simple[:1], simple[1:], forests, forests[0].estimators_)
    ]


def expected():
    stump = tree(1).fit(X, y)
    return {
        "m": 242,
        "hand_gini": 1 - (16 + 4) / 36,
        "hand_cost": 2 / 9,
        "first_cut": stump.tree_.threshold[0],
        "lowest": cost(stump),
        "unsplit": stump.tree_.impurity[0],
        "stump": on_folds(tree(1)),
        "deep": pytest.approx(on_folds(tree(14)), abs=0.015),
        "member": pytest.approx(on_digits()[3], abs=0.03),
        "changed": 0,
        "one_question": on_test(tree(1)),
    }


def printed():
    baseline, alone, forest, _ = on_digits()
    return {
        "gini": [37, 5 / 6 * 12 / 25, 42, 2 / 9, 48, 5 / 6 * 8 / 25],
        "helpers": [1, expected()["first_cut"], 0],
        "grow": [1, expected()["first_cut"], 0, 2],
        "score": [on_test(DummyClassifier()), on_test(tree(2))],
        "digits": [
            baseline,
            pytest.approx(alone, abs=0.03),
            pytest.approx(forest, abs=0.015),
        ],
    }


def test_figure_cuts(figure):
    bill, flipper = figure("cuts")
    for j, plot in enumerate([bill, flipper]):
        stump = tree(1).fit(X[:, [j]], y)
        lowest = min(plot.lines[0], key=lambda point: point[1])
        assert lowest == pytest.approx([stump.tree_.threshold[0], cost(stump)])
    assert flipper.lines[1][0] == pytest.approx(lowest)
    assert lowest[1] < bill.lines[0][:, 1].min()


def test_figure_tree(figure):
    drawing, boxes = figure("tree")
    first, short, long = tree(2).fit(X, y).tree_.threshold[[0, 1, 4]]
    assert [text for text, *_ in drawing.texts if text not in ("yes", "no")] == [
        f"Flipper ≤ {first:g} mm?",
        f"Bill ≤ {short:g} mm?",
        "Adelie",
        "Chinstrap",
        f"Bill ≤ {long:g} mm?",
        "Adelie",
        "Gentoo",
    ]
    (left, low), (right, high) = np.transpose(boxes.limits)
    cuts = [
        left,
        first,
        right,
        first,
        short,
        low,
        short,
        first,
        long,
        first,
        long,
        high,
    ]
    assert np.ravel(boxes.lines) == pytest.approx(cuts)
    assert np.mean(y[X[:, 1] > first] == "Gentoo") > 0.9
    assert np.sum((X[:, 1] > first) & (X[:, 0] <= long)) == 1


def test_figure_depth(figure):
    fitted, held_out, floor = figure("depth")[0].lines
    theirs = [100 * on_folds(tree(int(depth))) for depth in held_out[:, 0]]
    assert held_out[:, 1] == pytest.approx(theirs, abs=1.5)
    assert np.all(np.diff(fitted[:, 1]) >= 0)
    assert fitted[-1, 1] == 100
    assert held_out[4:, 1].max() < held_out[:3, 1].min()
    assert floor[:, 1] == pytest.approx(100 * on_folds(DummyClassifier()))


def test_one_question_never_names_chinstrap():
    assert set(tree(1).fit(X, y).predict(SIZES)) == {"Adelie", "Gentoo"}


def test_the_forests_trees_are_worse_than_one_alone_and_their_vote_better(lesson):
    lines = lesson.cells["digits"].output["en"].splitlines()
    _, alone, forest = (float(line.split()[-1][:-1]) / 100 for line in lines)
    assert lesson.values["member"] < alone < forest - 0.05


def test_the_exercise_is_a_regression_trees_cost():
    assert split_mse(np.arange(1, 5), np.array([9, 6, 6, 1]), 3.5) == 1.5
    stump = DecisionTreeRegressor(max_depth=1).fit(X[:, :1], X[:, 1])
    assert split_mse(*X.T, stump.tree_.threshold[0]) == pytest.approx(cost(stump))
