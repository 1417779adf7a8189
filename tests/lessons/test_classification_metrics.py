import numpy as np
import pytest
from scipy.special import expit
from sklearn import metrics
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from tests.oracles import dealt_folds

features, benign = load_breast_cancer(return_X_y=True)
test, train = np.split(np.random.default_rng(0).permutation(569), [150])
X, y, y_test = features[train], 1 - benign[train], 1 - benign[test]
CUTS = [0.9, 0.5, 0.1]


def descend(X, y, new):
    scaler, w, b = StandardScaler().fit(X), np.zeros(X.shape[1]), 0
    X = scaler.transform(X)
    for _ in range(300):
        errors = expit(X @ w + b) - y
        w, b = w - errors @ X / len(y), b - errors.mean()
    return expit(scaler.transform(new) @ w + b)


def library(X, y, new):
    scaler = StandardScaler().fit(X)
    model = LogisticRegression().fit(scaler.transform(X), y)
    return model.predict_proba(scaler.transform(new))[:, 1]


def held_out(fit, X):
    p = np.zeros(len(y))
    for rows, held in dealt_folds(len(y)):
        p[held] = fit(X[rows], y[rows], X[held])
    return p


p, p_all = held_out(descend, X[:, :2]), held_out(descend, X)
cut = max(c / 20 for c in range(20) if metrics.recall_score(y, p_all >= c / 20) >= 0.95)
counts = metrics.confusion_matrix(y, p >= 0.5)
final = metrics.confusion_matrix(y_test, descend(X, y, features[test]) >= cut)


def both(cut):
    return [metrics.precision_score(y, p >= cut), metrics.recall_score(y, p >= cut)]


def expected():
    tn, fp, fn, tp = counts.ravel()
    found, alarms = round(100 * tp / (tp + fn)), round(9900 * fp / (fp + tn))
    return {
        "m": 419,
        "cancers": 212 - y_test.sum(),
        "accuracy": metrics.accuracy_score(y, p >= 0.5),
        **{"tn": tn, "fp": fp, "fn": fn, "tp": tp},
        "precision": both(0.5)[0],
        "recall": both(0.5)[1],
        "benign": fp + tn,
        "rare_found": found,
        "rare_alarms": alarms,
        "rare_precision": found / (found + alarms),
        "test_found": final[1, 1],
        "test_cancers": y_test.sum(),
        "test_alarms": final[0, 1],
        "everyone": y.mean(),
        "cubed_recall": both(0.5 ** (1 / 3))[1],
        "cubed_auc": metrics.roc_auc_score(y, p),
    }


def printed():
    return {
        "accuracy": [1 - y.mean(), expected()["accuracy"]],
        "confusion": counts,
        "scores": [both(0.5), metrics.f1_score(y, p >= 0.5)],
        "thresholds": [[cut, *both(cut)] for cut in CUTS],
        "auc": [2, metrics.roc_auc_score(y, p), 30, metrics.roc_auc_score(y, p_all)],
        "final-test": [cut, final],
        # By hand: the labels, the three rows of counts, and the three recalls.
        "three-classes": [[1, 0, 2, 0, 1, 2], [1, 1, 0, 0, 2, 0, 0, 0, 2], [0.5, 1, 1]],
    }


@pytest.mark.parametrize(("n", "ours"), [(2, p), (30, p_all)])
def test_the_model_ranks_as_well_as_scikit_learns(n, ours):
    theirs = metrics.roc_auc_score(y, held_out(library, X[:, :n]))
    assert metrics.roc_auc_score(y, ours) == pytest.approx(theirs, abs=0.005)


def test_both_formulas_for_f1_agree():
    (_, fp), (fn, tp) = counts
    precision, recall = both(0.5)
    average = 2 * precision * recall / (precision + recall)
    assert average == pytest.approx(2 * tp / ((tp + fn) + (tp + fp)))


def test_figure_four_groups(figure):
    (plot,) = figure("four-groups")
    for label, dots in enumerate(plot.dots):
        assert np.allclose(dots[:, 0], p[y == label])
        assert np.all(np.round(dots[:, 1]) == label)
    corners = {word: (round(height), x > 0.5) for word, x, height in plot.texts}
    assert corners == {
        "cleared": (0, False),
        "false alarm": (0, True),
        "missed": (1, False),
        "found": (1, True),
    }


def test_figure_roc(figure):
    _, two, thirty, *dots = figure("roc")[0].lines
    for curve, scores in [(two, p), (thirty, p_all)]:
        assert metrics.auc(*curve.T) == pytest.approx(metrics.roc_auc_score(y, scores))
    for dot, cut in zip(dots, CUTS, strict=True):
        rates = metrics.confusion_matrix(y, p >= cut, normalize="true")[:, 1]
        assert np.allclose(dot[0], rates)
