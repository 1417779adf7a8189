import numpy as np
import pytest
from scipy.cluster.vq import kmeans2
from scipy.optimize import root
from scipy.special import expit
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mlsteps.exercises.pipeline_proba import pipeline_proba
from tests.oracles import food_trucks

bundled = load_breast_cancer()
X, y = bundled.data[:, :2], 1 - bundled.target
ALL = np.arange(569)
order = np.random.default_rng(0).permutation(569)
OUR_FOLDS = [(np.setdiff1d(ALL, order[f::5]), order[f::5]) for f in range(5)]
STRATIFIED = list(StratifiedKFold(5, shuffle=True, random_state=0).split(X, y))


def design(new, rows=ALL):
    return np.insert((new - X[rows].mean(0)) / X[rows].std(0), 0, 1, axis=1)


def solved(penalty, rows=ALL):
    """Where the penalized gradient is zero: neither descent nor scikit-learn."""
    A, mask = design(X[rows], rows), np.array([0, 1, 1])
    return root(lambda t: A.T @ (expit(A @ t) - y[rows]) + penalty * mask * t, mask).x


def accuracies(penalty, folds):
    return [
        np.mean((design(X[held], rows) @ solved(penalty, rows) > 0) == y[held])
        for rows, held in folds
    ]


def expected():
    shares = [y[held].mean() for _, held in OUR_FOLDS]
    signs = np.sign(design(X) @ np.transpose([solved(0), solved(1)]))
    chance = expit(design(np.array([[15, 20]])) @ solved(1))[0]
    return {
        "chance": pytest.approx(chance, abs=1e-3),
        "score": np.mean(accuracies(1, STRATIFIED)),
        "baseline": pytest.approx(357 / 569, abs=1e-4),
        "changed": np.sum(signs[:, 0] != signs[:, 1]),
        "m": 569,
        "shares": [min(shares), max(shares)],
        "share": 212 / 569,
    }


def printed():
    x, profit = food_trucks()
    line = [-3.89578088, 1.19303364]  # the known minimum of Ng's first exercise
    w = np.sum((x - x.mean()) * profit) / (np.sum((x - x.mean()) ** 2) + 100)
    ridge = [profit.mean() - w * x.mean(), w]
    chance = expected()["chance"].expected
    benign = [1 - y[held].mean() for _, held in STRATIFIED]
    scores = accuracies(1, STRATIFIED)
    component = np.abs(np.linalg.eigh(np.cov(X.T))[1][:, -1])
    centre = kmeans2(X, X[:2].copy(), iter=100, minit="matrix")[0][0]
    return {
        "first": [1.5, 6],
        "same": [line, line, ridge, ridge],
        "defaults": [solved(0), pytest.approx(solved(1), abs=2e-3)],
        "no-penalty": [solved(0), solved(0)],
        "pipeline": [1, 1 - chance, chance],
        "scores": [benign, np.mean(benign), scores, np.mean(scores)],
        "same-folds": [accuracies(0, OUR_FOLDS)] * 2,
        "no-labels": [component, component, centre, centre],
    }


def test_figure_penalty(figure):
    (plot,) = figure("penalty")
    radius, our_radius, texture, our_texture, default = plot.lines
    wanted = np.array([solved(1 / C)[1:] for C in radius[:, 0]])
    assert np.allclose(np.transpose([radius[:, 1], texture[:, 1]]), wanted, atol=1e-3)
    assert np.allclose([our_radius[0, 1], our_texture[0, 1]], solved(0)[1:])
    assert np.all(np.diff(wanted, axis=0) > 0) and np.all(solved(0)[1:] > wanted)
    assert default[0, 0] == LogisticRegression().C


def test_figure_steps(figure):
    (plot,) = figure("steps")
    rows = {
        height: [t for t, _, at in plot.texts if t and at == height]
        for height in (0, 1)
    }
    assert [text.split()[0] for text in rows[1]] == ["learn", "learn", "fit:"]
    assert [text.split()[0] for text in rows[0]] == ["scale", "predict", "predict:"]
    assert len(plot.arrows) == 6
    assert all(head[0] > tail[0] or head[1] < tail[1] for tail, head in plot.arrows)


def test_the_exercise_is_what_a_real_pipeline_does():
    classes = np.digitize(bundled.data[:, 4], [0.09, 0.1])
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X, classes)
    parts = model[0].mean_, model[0].scale_, model[1].coef_, model[1].intercept_
    assert np.allclose(pipeline_proba(X[:9], *parts), model.predict_proba(X[:9]))
