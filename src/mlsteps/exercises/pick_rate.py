"""Choose a learning rate by giving each candidate a short run."""

import numpy as np

from mlsteps.arrays import Vector
from mlsteps.tools.check.exercise import Exercise, Slip


def step(x: Vector, y: Vector, w: float, b: float, rate: float) -> tuple[float, float]:
    """w and b after one step of gradient descent."""
    errors = w * x + b - y
    return w - rate * np.mean(errors * x), b - rate * np.mean(errors)


def cost(x: Vector, y: Vector, w: float, b: float) -> float:
    """Half the mean squared error."""
    return np.mean((w * x + b - y) ** 2) / 2


def pick_rate(
    x: Vector, y: Vector, rates: list[float], steps: int
) -> tuple[float, float]:
    """The rate that ends at the lowest cost, and that cost."""
    best, lowest = rates[0], np.inf
    for rate in rates:
        w, b = 0.0, 0.0
        for _ in range(steps):
            w, b = step(x, y, w, b, rate)
        final = cost(x, y, w, b)
        if final < lowest:
            best, lowest = rate, final
    return best, lowest


LOOP = "for rate in rates:"
START = "w, b = 0.0, 0.0"
X, Y = np.array([0.5, 4.0, 2.5, 1.0]), np.array([1.0, 6.5, 2.0, 3.0])

EXERCISE = Exercise(
    pick_rate,
    trials=[
        (np.array([1.0, 2.0, 3.0]), np.array([2.0, 2.0, 5.0]), [0.01, 0.1, 1.0], 1),
        (X, Y, [0.9, 0.27, 0.003, 0.08, 0.02], 4),
        (X - 2, 30 * Y, [0.01, 0.03, 0.1], 7),
        (X, Y, [0.2, 0.01], 3),
        (10 * X, Y, [0.1, 0.01, 0.03], 2),
    ],
    slips=[
        Slip("early-return", "    return best", "        return best"),
        Slip(
            "shared-start",
            f"{LOOP}\n        {START}",
            f"{START}\n    {LOOP}",
            "Each run starts where the last one ended. Set `w` and `b` to zero "
            "inside the loop over the rates.",
        ),
        Slip(
            "step-not-kept",
            "w, b = step(",
            "step(",
            "The line never moves. `step` returns the new `w` and `b`: store them.",
        ),
        Slip(
            "one-step-short",
            "range(steps)",
            "range(1, steps)",
            "Each run is one step short. `range(steps)` repeats `steps` times.",
        ),
        Slip(
            "last-rate",
            "return best, lowest",
            "return rate, lowest",
            "The cost is right, but the rate is just the last one tried. Remember "
            "the rate whenever you find a lower cost.",
        ),
        Slip(
            "last-cost",
            "return best, lowest",
            "return best, final",
            "The rate is right, but the cost is that of the last run. Return the "
            "lowest one.",
        ),
    ],
)

if __name__ == "__main__":
    x, y = np.array([1.0, 2.0, 3.0]), np.array([2.0, 2.0, 5.0])
    print(np.array(pick_rate(x, y, [0.01, 0.03, 0.1, 0.3, 1.0], steps=20)))
