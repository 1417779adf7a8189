"""Gradient descent that decides for itself when to stop."""

import numpy as np

from mlsteps.arrays import Vector
from mlsteps.tools.check.exercise import Exercise, Slip


def fit_until_level(
    x: Vector, y: Vector, rate: float, tolerance: float, max_steps: int
) -> tuple[float, float, int]:
    """Gradient descent from w = 0, b = 0.

    Return w, b and the number of steps taken.
    """
    w, b, steps = 0.0, 0.0, 0
    while steps < max_steps:
        errors = w * x + b - y
        dj_dw, dj_db = np.mean(errors * x), np.mean(errors)
        if abs(dj_dw) < tolerance and abs(dj_db) < tolerance:
            break
        w, b = w - rate * dj_dw, b - rate * dj_db
        steps += 1
    return w, b, steps


LOOP = "while steps < max_steps:"
ERRORS = "errors = w * x + b - y"
TEST = (
    "if abs(dj_dw) < tolerance and abs(dj_db) < tolerance:\n            break\n        "
)
MOVE = "w, b = w - rate * dj_dw, b - rate * dj_db\n        "
COUNT = "steps += 1\n        "
W_FIRST = "w -= rate * dj_dw; b -= rate * np.mean(w * x + b - y)\n        "
B_FIRST = "b -= rate * dj_db; w -= rate * np.mean((w * x + b - y) * x)\n        "
TOGETHER = (
    "One derivative is computed after the other parameter has moved. Compute "
    "both first, and only then update w and b."
)
Y = np.array([1.0, 6.5, 2.0, 3.0])

EXERCISE = Exercise(
    fit_until_level,
    trials=[
        (np.array([1.0, 2.0, 3.0]), np.array([2.0, 2.0, 5.0]), 0.3, 0.01, 2),
        (np.array([0.5, 4.0, 2.5, 1.0]), Y, 0.1, 0.02, 500),
        (np.array([0.5, -0.4, 0.9, 0.2]), Y, 0.5, 0.05, 500),
        (np.array([0.5, 4.0, 2.5, 1.0]), Y, 0.1, 20.0, 500),
        # The derivative for w is negative, and is the last to become small.
        (np.array([0.5, -0.5]), np.array([3.0, 1.0]), 0.8, 0.05, 500),
        # One derivative halves at each step, so it meets the tolerance exactly.
        (np.array([1.0, -1.0]), np.array([1.0, -1.0]), 0.5, 0.25, 50),
        (np.array([1.0, -1.0]), np.array([1.0, 1.0]), 0.5, 0.25, 50),
    ],
    slips=[
        Slip("stale-gradient", f"{LOOP}\n        {ERRORS}", f"{ERRORS}\n    {LOOP}"),
        Slip("early-return", "    return w", "        return w"),
        Slip("early-return", "steps += 1", "return w, b, max_steps"),
        Slip(
            "early-return",
            "break\n        " + MOVE + "steps += 1",
            "return w, b, steps\n        " + MOVE + "return w, b, 1",
        ),
        Slip("sequential-update", MOVE, W_FIRST, TOGETHER),
        Slip("sequential-update", MOVE, B_FIRST, TOGETHER),
        Slip("missing-average", "np.mean", "np.sum"),
        Slip("wrong-sign", "w * x + b - y", "y - (w * x + b)"),
        Slip(
            "signed-slope",
            "abs(",
            "(",
            "A large negative derivative is below the tolerance too. Compare its "
            "`abs`.",
        ),
        Slip(
            "either-slope",
            "tolerance and",
            "tolerance or",
            "It stops as soon as one derivative is small. Both must be: use `and`.",
        ),
        Slip(
            "tested-late",
            TEST + MOVE + "steps += 1",
            MOVE + COUNT + TEST.rstrip(),
            "It takes one step too many. Test the derivatives before you update.",
        ),
        Slip(
            "past-the-limit",
            "steps < max_steps",
            "steps <= max_steps",
            "It can take `max_steps + 1` steps. Go on only while `steps < max_steps`.",
        ),
        Slip(
            "at-the-tolerance",
            "< tolerance",
            "<= tolerance",
            "It stops when a derivative equals the tolerance. It must be less: use "
            "`<`.",
        ),
    ],
)

if __name__ == "__main__":
    x, y = np.array([1.0, 2.0, 3.0]), np.array([2.0, 2.0, 5.0])
    for limit in [1, 1000]:
        print(np.array(fit_until_level(x, y, 0.3, 0.001, max_steps=limit)))
