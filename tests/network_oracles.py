"""Softmax regression and networks by scikit-learn. Nothing here imports mlsteps."""

import functools

import numpy as np
from sklearn.datasets import load_digits
from sklearn.neural_network import MLPClassifier

PIXELS, DIGITS = load_digits(return_X_y=True)
PIXELS = PIXELS / 16
ORDER = np.random.default_rng(1).permutation(len(DIGITS))
TRAIN, TEST = ORDER[400:], ORDER[:400]


def classifier(layers, rate=1.0, batch_size=1):
    """Plain descent from [W1, b1, ...]. Each `partial_fit` is one unshuffled epoch."""
    *hidden, W, b = layers
    if len(b) == 2:
        # For two classes it would use one sigmoid, so add a third that never wins.
        W, b = np.pad(W, [(0, 0), (0, 1)]), np.append(b, -1e4)
    model = MLPClassifier(
        [len(biases) for biases in hidden[1::2]],
        solver="sgd",
        alpha=0,
        momentum=0,
        shuffle=False,
        learning_rate_init=rate,
        batch_size=batch_size,
    )
    blank = np.zeros((batch_size, len(layers[0])))
    model.partial_fit(blank, np.zeros(batch_size, int), classes=range(len(b)))
    for part, values in zip(parts(model), [*hidden, W, b], strict=True):
        part[...] = values
    return model


def parts(model):
    pairs = zip(model.coefs_, model.intercepts_, strict=True)
    return [part for pair in pairs for part in pair]


def descended(layers, X, y, rate, steps):
    """Batch descent: the rows over and over, with one whole copy in each batch."""
    model = classifier(layers, rate, len(y))
    return model.partial_fit(np.tile(X, (steps, 1)), np.tile(y, steps))


def random_layers(n, units, k, seed):
    normal = np.random.default_rng(seed).normal
    W1, W2 = normal(0, n**-0.5, (n, units)), normal(0, units**-0.5, (units, k))
    return [W1, np.zeros(units), W2, np.zeros(k)]


def five_folds(m):
    """Shuffled rows, dealt out like cards: those to fit, and those held out."""
    order = np.random.default_rng(0).permutation(m)
    return [(np.delete(order, np.s_[i::5]), order[i::5]) for i in range(5)]


def digit_softmax(rows):
    model = classifier([np.zeros((64, 10)), np.zeros(10)], 2, len(rows))
    for _ in range(200):
        model.partial_fit(PIXELS[rows], DIGITS[rows])
    return model


def digit_network(rows):
    shuffles = [np.random.default_rng(seed).permutation(rows) for seed in range(30)]
    model = classifier(random_layers(64, 64, 10, 0), 0.5, 32)
    for order in shuffles:
        model.partial_fit(PIXELS[order], DIGITS[order])
    return model


@functools.cache
def trained(learner):
    return learner(TRAIN)


def digit_baseline():
    return np.mean(DIGITS[TEST] == np.bincount(DIGITS[TRAIN]).argmax())
