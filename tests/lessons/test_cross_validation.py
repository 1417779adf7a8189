import functools

import numpy as np
import pandas as pd
import pytest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tests.oracles import ROOT, dealt_folds

cars = pd.read_csv(ROOT / "data/auto_mpg.csv").dropna(subset="mpg")
y = cars["mpg"].to_numpy()
test, train = np.split(np.random.default_rng(0).permutation(398), [80])
SETTINGS = [(degree, penalty) for degree in (1, 2, 6) for penalty in (0.01, 1, 100)]


@functools.cache
def table(degree=1, origin=True):
    numbers = cars[["weight", "horsepower", "year"]] - [3000.0, 100.0, 1976.0]
    words = [pd.get_dummies(cars["origin"], drop_first=True)] if origin else []
    return np.hstack([numbers**power for power in range(1, degree + 1)] + words)


def folds(k=5, seed=0):
    return [(train[rows], train[held]) for rows, held in dealt_folds(318, k, seed)]


def error(X, rows, held, penalty=1):
    steps = SimpleImputer(strategy="median"), StandardScaler(), Ridge(penalty)
    predictions = make_pipeline(*steps).fit(X[rows], y[rows]).predict(X[held])
    return np.sqrt(np.mean((predictions - y[held]) ** 2))


@functools.cache
def scores(degree=1, penalty=1, k=5, seed=0, origin=True):
    X = table(degree, origin)
    return np.array([error(X, *fold, penalty) for fold in folds(k, seed)])


def baseline(rows, held):
    return np.hypot(y[held].std(), y[held].mean() - y[rows].mean())


def shuffles():
    return np.array([scores(seed=seed) for seed in range(30)])


def expected():
    single, averaged = shuffles()[:, 0], shuffles().mean(axis=1)
    degree, penalty = min(SETTINGS, key=lambda setting: scores(*setting).mean())
    return {
        "m": 318,
        "gaps": cars["horsepower"].iloc[train].isna().sum(),
        # By hand.
        "guesses": [30, 25, 20],
        "misses": [250**0.5, 5, 250**0.5],
        "small_score": (2 * 250**0.5 + 5) / 3,
        "baseline": np.mean([baseline(*fold) for fold in folds()]),
        "line": scores().mean(),
        "single": [single.min(), single.max()],
        "averaged": [averaged.min(), averaged.max()],
        "best_error": scores(degree, penalty).mean(),
        "best_degree": degree,
        "best_penalty": penalty,
        "ten_folds": scores(k=10).mean(),
        "no_origin": scores(origin=False).mean(),
        "final": error(table(degree), train, test, penalty),
    }


def printed():
    guesses = [baseline(*fold) for fold in folds()]
    return {
        "loop": [[*rows, *held] for rows, held in dealt_folds(6, 3)],
        "method": [guesses, np.mean(guesses), scores(), scores().mean()],
        "choose": [[*setting, scores(*setting).mean()] for setting in SETTINGS],
        "final-test": [baseline(train, test), expected()["final"]],
    }


def test_the_claims_in_words(lesson):
    values = lesson.values
    assert np.allclose(lesson.shared["scores"], shuffles())
    ranked = sorted(scores(*setting).mean() for setting in SETTINGS)
    assert ranked[2] - ranked[0] < 0.03 and values["line"] - ranked[0] > 0.5
    assert values["final"] > values["best_error"]
    assert 0 < values["no_origin"] - values["line"] < 0.1
    assert values["ten_folds"] == pytest.approx(values["line"], abs=0.05)
    assert cars["year"].is_monotonic_increasing


def test_figure_rounds(figure):
    texts = figure("rounds")[0].texts
    assert [(x, y) for word, x, y in texts if word == "score"] == [
        (turn, turn) for turn in range(1, 6)
    ]
    assert [word for word, *_ in texts].count("fit") == 20


def test_figure_luck(figure):
    single, averaged = (line[:, 1] for line in figure("luck")[0].lines)
    assert np.allclose([single, averaged], [shuffles()[:, 0], shuffles().mean(axis=1)])
    assert np.ptp(averaged) < np.ptp(single) / 10


def test_figure_learning_curves(figure):
    curves = [np.array(plot.lines)[:, :, 1] for plot in figure("learning-curves")]
    splits = [fold for seed in range(4) for fold in folds(seed=seed)]
    for (seen, unseen), degree, plot in zip(
        curves, (1, 6), figure("learning-curves"), strict=True
    ):
        errors = [error(table(degree), rows[:60], held) for rows, held in splits]
        assert unseen[0] == pytest.approx(np.mean(errors))
        assert seen[0] < seen[-1] < unseen[-1] < unseen[0] < plot.limits[1][1]
    stiff, flexible = (unseen - seen for seen, unseen in curves)
    assert flexible[0] > 1.5 * stiff[0] and stiff[-1] < 0.1
    assert curves[1][1, -1] < curves[0][0, -1]
