import numpy as np
import pytest

from mlsteps.linear import add_intercept
from mlsteps.softmax import softmax_gradient
from tests.network_oracles import (
    DIGITS,
    PIXELS,
    TEST,
    TRAIN,
    classifier,
    digit_baseline,
    digit_network,
    digit_softmax,
    five_folds,
    parts,
    random_layers,
    trained,
)


def misread():
    guesses = trained(digit_network).predict(PIXELS[TEST])
    return TEST[guesses != DIGITS[TEST]], guesses[guesses != DIGITS[TEST]]


def cross_validated_misses(learner):
    return sum(
        np.sum(learner(rows).predict(PIXELS[held]) != DIGITS[held])
        for rows, held in five_folds(len(DIGITS))
    )


def expected():
    model = trained(digit_network)
    W1, b1, _, _ = parts(model)
    all_ink = model.predict_proba(np.ones((1, 64)))
    misses = np.array([*map(cross_validated_misses, [digit_softmax, digit_network])])
    return {
        "nudged": 5.006**2 / 2,
        "parameters": 64 * 64 + 64 + 64 * 10 + 10,
        "misses": len(misread()[0]),
        "on": np.mean(PIXELS[TEST] @ W1 > -b1),
        "all_ink": all_ink.max(),
        "all_ink_digit": all_ink.argmax(),
        "fold_misses": misses,
        "fold_accuracy": 1 - misses / 1797,
    }


def printed():
    # At a rate of 1, a step is minus the gradient.
    start, rows = random_layers(64, 64, 10, 0), TRAIN[:5]
    stepped = parts(classifier(start, 1, 5).partial_fit(PIXELS[rows], DIGITS[rows]))
    gradient = np.concatenate([*map(np.subtract, start, stepped)], axis=None)
    checked = gradient[[1282, 4097, 4170, 4809]]
    assert np.abs(checked).min() > 0.001
    return {
        "check": np.repeat(checked, 2),
        "training": [digit_baseline(), 1 - len(misread()[0]) / 400],
        "zeros": [0, 0],
    }


@pytest.mark.slow
def test_more_steps_close_most_of_softmax_regressions_gap(lesson):
    X, Y = add_intercept(PIXELS), np.eye(10)[DIGITS]
    misses = 0
    for rows, held in five_folds(len(DIGITS)):
        table, theta = (X[rows], Y[rows]), np.zeros((65, 10))
        for _ in range(3000):
            theta -= 2 * softmax_gradient(*table, theta)
        misses += np.sum((X[held] @ theta).argmax(axis=1) != DIGITS[held])
    softmax, network = lesson.values["fold_misses"]
    assert network < misses < (softmax + network) / 2


def test_figure_graph(figure):
    texts = [text for text, _, _ in figure("graph")[0].texts if text]
    assert [texts[i : i + 3] for i in range(0, 18, 3)] == [
        ["$w_1$", "1", "30"],
        ["$z$", "3", "10"],
        ["$a$", "3", "10"],
        ["$f$", "6", "5"],
        ["$L$", "12.5", "1"],
        ["$w_2$", "2", "15"],
    ]
    assert [text[-2] for text in texts[18:23]] == list("31253")


def test_figure_misread(figure):
    plots = [plot for plot in figure("misread") if plot.images]
    for plot, row, guess in zip(plots, *misread(), strict=True):
        assert np.array_equal(plot.images[0].ravel(), PIXELS[row])
        assert (plot.title[0], plot.title[-1]) == (str(DIGITS[row]), str(guess))
