import numpy as np
import pytest

from tests.network_oracles import (
    DIGITS,
    PIXELS,
    TEST,
    TRAIN,
    classifier,
    digit_baseline,
    digit_network,
    digit_softmax,
    parts,
    random_layers,
    trained,
)


def misread():
    guesses = trained(digit_network).predict(PIXELS[TEST])
    return TEST[guesses != DIGITS[TEST]], guesses[guesses != DIGITS[TEST]]


def cross_validated_misses(learner):
    rows = np.arange(len(DIGITS))
    folds = np.array_split(np.random.default_rng(0).permutation(rows), 5)
    return sum(
        np.sum(learner(np.delete(rows, held)).predict(PIXELS[held]) != DIGITS[held])
        for held in folds
    )


def expected():
    model = trained(digit_network)
    W1, b1, _, _ = parts(model)
    all_ink = model.predict_proba(np.ones((1, 64)))
    # scikit-learn's defaults on five folds. A slow test has the exact counts.
    usual = np.array([0.968, 0.980])
    return {
        "nudged": 5.006**2 / 2,
        "parameters": 64 * 64 + 64 + 64 * 10 + 10,
        "misses": len(misread()[0]),
        "on": np.mean(PIXELS[TEST] @ W1 > -b1),
        "all_ink": all_ink.max(),
        "all_ink_digit": all_ink.argmax(),
        "fold_misses": pytest.approx(1797 * (1 - usual), abs=9),
        "fold_accuracy": pytest.approx(usual, abs=0.005),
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
def test_the_cross_validation_matches_scikit_learn_exactly(lesson):
    misses = np.array([*map(cross_validated_misses, [digit_softmax, digit_network])])
    assert lesson.values["fold_misses"] == misses.tolist()
    assert lesson.values["fold_accuracy"] == pytest.approx(1 - misses / 1797)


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
