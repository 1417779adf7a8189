"""The small inputs on which code is tried. None is at zero, where mistakes hide."""

from dataclasses import dataclass

import numpy as np

Pair = tuple[float, float]  # always slope, then intercept


@dataclass(frozen=True)
class Trial:
    x: tuple[float, ...]
    y: tuple[float, ...]
    line: Pair
    rate: float = 0.01
    steps: int | None = 1  # None: the code decides for itself


TINY = Trial((1.0, 2.0, 4.0), (3.0, 2.0, 7.0), (0.5, 1.5))
# As many examples as TINY, for the globals that a function ought not to read.
DECOY = Trial((0.6, 1.3, 2.1), (-1.0, 2.5, 1.2), (1.3, -0.4), rate=0.017, steps=4)


def generic(size: int, mean: float = 0.8) -> Trial:
    """At mean 0, code that standardizes its data finds nothing to do."""
    rng = np.random.default_rng(size)
    x = rng.gamma(2, size=size)
    x = (x - x.mean()) / x.std() + mean
    y = 1.7 * x + 2.3 + rng.normal(scale=0.3, size=size)
    return Trial(tuple(x), tuple(y), (-0.83, 0.37))


SECOND = Trial((0.3, 1.1, -0.7, 2.4, 1.9), (1.2, -0.4, 0.9, 5.3, 2.8), (-0.83, 0.37))
