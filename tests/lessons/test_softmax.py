from math import e, log

import numpy as np
import pytest
from sklearn.metrics import log_loss
from sklearn.preprocessing import LabelEncoder, StandardScaler

from tests.network_oracles import (
    DIGITS,
    PIXELS,
    TEST,
    TRAIN,
    descended,
    digit_baseline,
    digit_softmax,
    five_folds,
    trained,
)
from tests.oracles import penguins

POWERS = np.array([e * e, e, 1])
SHARES = POWERS / sum(POWERS)


def expected():
    model = trained(digit_softmax)
    is_wrong = model.predict(PIXELS[TEST]) != DIGITS[TEST]
    is_sure = model.predict_proba(PIXELS[TEST]).max(axis=1) > 0.9
    slid = PIXELS[TEST].reshape(-1, 8, 8)[:, :, [7, *range(7)]].reshape(-1, 64)
    return {
        "total": 1797,
        "m": 1397,
        "powers": POWERS,
        "power_sum": sum(POWERS),
        "shares": SHARES,
        "losses": [log(sum(POWERS)) - z for z in (2, 1, 0)],
        "no_idea": log(3),
        "start_cost": log(10),
        "misses": sum(is_wrong),
        "sure": sum(is_sure),
        "sure_misses": sum(is_sure & is_wrong),
        "slid": model.score(slid, DIGITS[TEST]),
    }


def species_scores():
    """The baseline, then the model: each fold's accuracy, and their mean."""
    birds = penguins()
    bills = np.column_stack([birds["bill_length_mm"], birds["bill_depth_mm"]])
    y = LabelEncoder().fit_transform(birds["species"])
    scores = []
    for rows, held in five_folds(len(y)):
        X = StandardScaler().fit(bills[rows]).transform(bills)
        model = descended([np.zeros((2, 3)), np.zeros(3)], X[rows], y[rows], 0.5, 300)
        scores.append([np.mean(y[held] == 0), model.score(X[held], y[held])])
    return [[*folds, folds.mean()] for folds in np.transpose(scores)]


def printed():
    model = trained(digit_softmax)
    first_row = sum(POWERS / (POWERS + 1))
    return {
        "softmax": [SHARES, [1 / 3] * 3],
        "cross-entropy": [(log(3) - log(SHARES[0])) / 2],
        "descent": [log_loss(DIGITS[TRAIN], model.predict_proba(PIXELS[TRAIN]))],
        "score": [digit_baseline(), model.score(PIXELS[TEST], DIGITS[TEST])],
        "any-table": species_scores(),
        "wrong-axis": [first_row, 3 - first_row],
        "overflow": SHARES,
    }


def test_few_mistakes_are_sure_ones_and_sliding_ruins_the_score(lesson):
    assert lesson.values["sure_misses"] < lesson.values["misses"] / 10
    assert lesson.values["slid"] < 0.5


def test_figure_digits(figure):
    for i, plot in enumerate(figure("digits")):
        assert np.array_equal(plot.images[0].ravel(), PIXELS[i])
        assert plot.title == str(DIGITS[i]) == str(i)


def test_figure_shares(figure):
    heights = [[bar[3] for bar in plot.bars] for plot in figure("shares")]
    assert np.allclose(heights, [[2, 1, 0], POWERS, SHARES])


def test_figure_weights(figure):
    pictures = np.array([plot.images[0] for plot in figure("weights")])
    weights = trained(digit_softmax).coefs_[0]
    assert pictures.reshape(10, 64) == pytest.approx(weights.T, abs=1e-8)
    assert pictures[0, 3:5, 3:5].max() < 0 < pictures[0, 3:6, [2, 5]].mean()
    assert pictures[1, 2:6, 3:5].mean() > 0
