"""How long descent will take, without running it."""

import numpy as np

from mlsteps.arrays import Vector
from mlsteps.tools.check.exercise import Exercise, Slip


def steps_needed(eigenvalues: Vector, rate: float, fraction: float) -> int:
    """The fewest steps that shrink the offset enough.

    Along every eigenvector, at most this fraction of it
    may be left. Return -1 if that never happens.
    """
    factors = np.abs(1 - rate * eigenvalues)
    slowest = np.max(factors)
    if slowest >= 1:
        return -1
    steps, left = 0, 1.0
    while left > fraction:
        left = left * slowest
        steps += 1
    return steps


EXERCISE = Exercise(
    steps_needed,
    trials=[
        (np.array([3.0, 1.0]), 0.6, 0.5),
        (np.array([3.0, 1.0]), 0.2, 0.1),
        (np.array([0.3, 12.0, 5.0]), 0.11, 0.01),
        (np.array([2.0, 3.0]), 0.6, 0.03),
        (np.array([0.7, 9.0]), 0.25, 0.2),
        (np.array([4.0, 1.0]), 0.5, 0.3),
        # Two halvings leave exactly the fraction, which is enough.
        (np.array([1.0, 1.5]), 0.5, 0.25),
        # Thousands of steps, for an eigenvalue that is neither first nor last.
        (np.array([2.0, 5.0, 0.01, 3.0]), 0.1, 0.01),
    ],
    slips=[
        Slip(
            "signed-factor",
            "np.abs(1 - rate * eigenvalues)",
            "1 - rate * eigenvalues",
            "A negative factor flips the offset's sign, but its size decides how fast"
            " the offset shrinks. Take `np.abs` of the factors before you compare "
            "them.",
        ),
        Slip(
            "fastest-part",
            "np.max(factors)",
            "np.min(factors)",
            "That follows the direction that converges fastest. The offset must "
            "shrink along every eigenvector, so take the factor of the largest size.",
        ),
        Slip(
            "steep-part-only",
            "np.max(factors)",
            "factors[np.argmax(eigenvalues)]",
            "The largest eigenvalue limits the learning rate, but the flattest "
            "direction often converges last. Compare the factors of all the "
            "eigenvalues.",
        ),
        Slip(
            "gentle-part-only",
            "np.max(factors)",
            "factors[np.argmin(eigenvalues)]",
            "Near the largest safe learning rate, the steepest direction converges "
            "last, and above it that direction diverges. Compare the factors of all "
            "the eigenvalues.",
        ),
        Slip(
            "overshoot-as-divergence",
            "slowest >= 1",
            "rate * np.max(eigenvalues) >= 1",
            "Descent that overshoots can still converge. Return -1 only if a factor "
            "has a size of 1 or more.",
        ),
        Slip(
            "one-step-short",
            "return steps",
            "return steps - 1",
            "That is one step short. Count the step that reaches the fraction too; "
            "if you use logarithms, round up.",
        ),
        Slip(
            "past-the-fraction",
            "left > fraction",
            "left >= fraction",
            "When exactly the fraction is left, that is enough. Go on only while more"
            " is left: use `>`.",
        ),
    ],
)

if __name__ == "__main__":
    for rate in [0.1, 0.3, 0.5, 0.6, 0.7]:
        print(rate, steps_needed(np.array([3.0, 1.0]), rate, fraction=0.01))
