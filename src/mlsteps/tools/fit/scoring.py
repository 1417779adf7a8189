"""How good the line is on rows that it has not seen, and whether its slopes hold."""

import math
from dataclasses import dataclass

import numpy as np

from mlsteps.arrays import Matrix, Vector
from mlsteps.tools.fit.solving import Fit
from mlsteps.tools.fit.summary import Summary, block_rows, lengths, merged

FOLDS = 5
# A feature's variance inflation is how many times less certain (in variance) its slope
# is, because the other features explain it. At 100 they explain 99% of it.
SEVERE_INFLATION, HIGH_INFLATION = 100, 10


@dataclass(frozen=True)
class Score:
    rmse: float
    baseline: float  # the RMSE of guessing the mean of the training rows


def trained(summary: Summary, features: int) -> Vector:
    """The weights that turn a row [1, x, y] into its residual, using so many features.

    A feature that is constant in the training rows, as a rare one may be, gets 0.
    """
    triangle, weights = summary.triangle, np.zeros(summary.triangle.shape[1])
    centred = triangle[1:, 1 : features + 1]
    sizes = lengths(triangle[:, 1 : features + 1])
    sizes[sizes == 0] = 1
    scaled = centred / sizes
    scaled[:, np.abs(scaled).max(axis=0, initial=0) < 1e-14] = 0
    weights[1 : features + 1] = np.linalg.lstsq(scaled, triangle[1:, -1])[0] / sizes
    weights[-1] = -1
    weights[0] = -(triangle[0] @ weights) / triangle[0, 0]
    return weights


class Folds:
    """Deals the rows out in turn, like cards, and keeps only a summary of each hand."""

    def __init__(self, features: int) -> None:
        origin = np.full(features + 1, np.nan)  # the first row to come sets it for all
        self.parts = [Summary(features, origin) for _fold in range(FOLDS)]
        self.low, self.high = np.full((2, features + 1), [[np.inf], [-np.inf]])
        self.features, self.rows = features, 0

    def add(self, block: Matrix) -> None:
        self.low = np.minimum(self.low, block.min(axis=0))
        self.high = np.maximum(self.high, block.max(axis=0))
        size = block_rows(self.features)
        for fold, part in enumerate(self.parts):
            rows = block[(fold - self.rows) % FOLDS :: FOLDS]
            for start in range(0, len(rows), size):
                part.add(
                    rows[start : start + size, :-1], rows[start : start + size, -1]
                )
        self.rows += len(block)

    def rmse(self, features: int) -> float:
        """A summary has the same sum of squared residuals as the rows that it holds."""
        residuals = [
            part.triangle
            @ trained(merged([p for p in self.parts if p is not part]), features)
            for part in self.parts
            if part.rows
        ]
        return float(lengths(np.concatenate(residuals))) / math.sqrt(self.rows)

    def score(self) -> Score | None:
        """None if holding a fold out leaves fewer rows than parameters."""
        if self.rows - self.parts[0].rows <= self.features:
            return None
        return Score(self.rmse(self.features), self.rmse(0))


def nearly_repeating(fit: Fit) -> list[int]:
    """The features whose slopes mean little, as the others nearly determine them."""
    count, triangle = len(fit.slopes), fit.summary.triangle
    upper = triangle[1 : count + 1, 1:-1]
    spreads = lengths(upper)
    inflation = np.square(np.linalg.inv(upper / spreads)).sum(axis=1)
    spare_rows = max(fit.summary.rows - count - 1, 1)
    noise = math.sqrt(2 * fit.cost) * math.sqrt(fit.summary.rows / spare_rows)
    is_unsure = np.abs(fit.slopes) * spreads < 4 * noise * np.sqrt(inflation)
    is_repeat = (inflation > SEVERE_INFLATION) | (
        is_unsure & (inflation > HIGH_INFLATION)
    )
    return np.flatnonzero(is_repeat).tolist()
