"""How gradient descent would fare on a table, worked out without running it."""

from dataclasses import dataclass

import numpy as np

from mlsteps.arrays import Matrix, Vector
from mlsteps.tools.fit.solving import Fit
from mlsteps.tools.fit.summary import lengths

REMAINING = 1e-6  # arrived: this share of the first gap above the lowest cost is left
MOST_STEPS = 10**15


@dataclass(frozen=True)
class Forecast:
    """Descent from zero, at half the largest stable learning rate."""

    rate: float
    paces: Vector  # along each axis of the bowl, the share of the way that a step goes
    gaps: Vector  # the share of the first gap that lies along each

    def remaining(self, steps: float) -> float:
        if not steps:
            return float(self.gaps.sum())
        with np.errstate(divide="ignore"):
            return float(self.gaps @ np.exp(2 * steps * np.log1p(-self.paces)))

    @property
    def steps(self) -> int | None:
        """None for more than MOST_STEPS."""
        low, high = -1, MOST_STEPS
        if self.remaining(high) > REMAINING:
            return None
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (
                (middle, high) if self.remaining(middle) > REMAINING else (low, middle)
            )
        return high


def forecast(X: Matrix, y: Vector) -> Forecast:
    axes, singular_values, _ = np.linalg.svd(X, full_matrices=False)
    along = axes.T @ y
    gaps = (along / (lengths(along) or 1)) ** 2
    longest = float(singular_values[0])
    return Forecast(len(X) / longest / longest, (singular_values / longest) ** 2, gaps)


def unscaled(fit: Fit) -> Forecast:
    return forecast(*fit.summary.condensed())


def standardized(fit: Fit) -> Forecast:
    """The condensed rows are a triangle, so zeros in its first row centre them."""
    X, y = fit.summary.condensed()
    X[0, 1:] = 0
    return forecast(X / lengths(X) * np.sqrt(len(X)), y)
