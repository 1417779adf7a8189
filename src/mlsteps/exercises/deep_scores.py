"""The forward pass through any number of layers."""

import numpy as np

from mlsteps.arrays import Matrix
from mlsteps.tools.check.exercise import Exercise, Slip


def deep_scores(X: Matrix, weights: list, biases: list) -> Matrix:
    """The last layer's scores. Every earlier layer ends in ReLU."""
    A = X
    for i in range(len(weights) - 1):
        A = np.maximum(0, A @ weights[i] + biases[i])
    return A @ weights[-1] + biases[-1]


def trial(*sizes: int) -> tuple[Matrix, list, list]:
    """Five examples, and a network whose layers have these sizes."""
    rng = np.random.default_rng(1)
    shapes = [(sizes[i], sizes[i + 1]) for i in range(len(sizes) - 1)]
    weights = [rng.normal(size=shape).round(1) for shape in shapes]
    biases = [rng.normal(size=size).round(1) for size in sizes[1:]]
    return rng.normal(size=(5, sizes[0])).round(1), weights, biases


EXERCISE = Exercise(
    deep_scores,
    trials=[
        (
            np.array([[0.0, 0.0], [1.0, 1.0]]),
            [np.array([[1.0, 1.0], [1.0, 1.0]]), np.array([[2.0], [-4.0]])],
            [np.array([0.0, -1.0]), np.array([-1.0])],
        ),
        trial(3, 3, 3, 3),
        trial(2, 4, 5, 3, 2),
        trial(3, 2),
    ],
    slips=[
        Slip(
            "no-activation",
            "np.maximum(0, A @ weights[i] + biases[i])",
            "A @ weights[i] + biases[i]",
            "Without ReLU, the layers make one linear model. Use np.maximum(0, ...).",
        ),
        Slip(
            "relu-on-scores",
            "return A @ weights[-1] + biases[-1]",
            "return np.maximum(0, A @ weights[-1] + biases[-1])",
            "The last layer has no ReLU: a class's score may be negative.",
        ),
        Slip(
            "bias-after-relu",
            "weights[i] + biases[i])",
            "weights[i]) + biases[i]",
            "Add the bias before ReLU, so that it decides where the unit switches on.",
        ),
        Slip(
            "no-intercept", " + biases[i]", "", "The hidden layers need their biases."
        ),
        Slip(
            "no-intercept", " + biases[-1]", "", "The last layer needs its biases too."
        ),
        Slip(
            "skips-layers",
            "A @ weights[i]",
            "X @ weights[i]",
            "Only the first layer reads X. Each later one reads the layer before it.",
        ),
    ],
)

if __name__ == "__main__":
    weights = [np.array([[1.0, 1.0], [1.0, 1.0]]), np.array([[2.0], [-4.0]])]
    biases = [np.array([0.0, -1.0]), np.array([-1.0])]
    print(deep_scores(np.array([[0.0, 0.0], [0.0, 1.0]]), weights, biases))
