import functools

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from tests.network_oracles import descended, random_layers
from tests.oracles import penguins

birds = penguins()
known = birds["sex"] != "NA"
features = np.column_stack([birds["bill_length_mm"], birds["body_mass_g"]])[known]
y = (birds["sex"][known] == "male").astype(int)
order = np.random.default_rng(0).permutation(len(y))
train, test = order[100:], order[:100]
scaler = StandardScaler().fit(features[train])
X = scaler.transform(features)
line = LogisticRegression(C=1e12, tol=1e-10).fit(X[train], y[train])


@functools.cache
def network(units=8, seed=0):
    return descended(random_layers(2, units, 2, seed), X[train], y[train], 0.5, 1000)


def cost(model):
    return -np.log(model.predict_proba(X[train])[range(len(train)), y[train]]).mean()


def expected():
    return {
        "m": 233,
        "line_accuracy": line.score(X[test], y[test]),
        "accuracy": network().score(X[test], y[test]),
        "parameters": 2 * 8 + 8 + 8 * 2 + 2,
        "final_cost": cost(network()),
        "others": [cost(network(units=1)), cost(network(seed=1))],
    }


def printed():
    baseline = np.mean(y[test] == np.bincount(y[train]).argmax())
    return {
        "forward": [0, 1, 1, 0],
        "descent": [baseline, network().score(X[test], y[test])],
        "no-relu": [-1, 1, 1, -1, 3, 1, 1, -1],
    }


def test_the_network_beats_the_line_clearly(lesson):
    assert lesson.values["accuracy"] > lesson.values["line_accuracy"] + 0.1


def test_males_are_heavier_only_within_a_species():
    def masses(species, sex):
        return birds["body_mass_g"][
            (birds["species"] == species) & (birds["sex"] == sex)
        ]

    for species in set(birds["species"]):
        assert masses(species, "male").mean() > masses(species, "female").mean()
    assert masses("Gentoo", "female").mean() > np.quantile(
        masses("Adelie", "male"), 0.9
    )


def check_birds_and_boundary(plot, model):
    for label, dots in enumerate(plot.dots):
        assert np.array_equal(dots, features[train][y[train] == label])
    boundary = scaler.transform(plot.contours[-1][0.5])
    assert model.predict_proba(boundary)[:, 1] == pytest.approx(0.5, abs=0.05)
    return np.linalg.svd(boundary - boundary.mean(axis=0))[1][1]  # 0 if it is straight


def test_figure_line(figure):
    assert check_birds_and_boundary(figure("line")[0], line) < 0.01


def test_figure_regions(figure):
    assert check_birds_and_boundary(figure("regions")[0], network()) > 1


def test_figure_relu(figure):
    assert figure("relu")[0].lines[0].tolist() == [[-2, 0], [0, 0], [2, 2]]


def test_figure_layers(figure):
    arrows = {tuple(arrow.ravel()) for arrow in figure("layers")[0].arrows}
    assert arrows == {
        (x, a, x + 1, b) for x in (0, 1) for a in (0, -1) for b in (0, -1)
    }


def test_figure_corners(figure):
    left, right = figure("corners")
    assert [dots.tolist() for dots in left.dots] == [[[0, 0], [1, 1]], [[0, 1], [1, 0]]]
    assert [dots.tolist() for dots in right.dots] == [
        [[0, 0], [2, 1]],
        [[1, 0], [1, 0]],
    ]
    assert right.lines[0] @ [2, -4] == pytest.approx([1, 1])
