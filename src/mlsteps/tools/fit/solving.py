"""From a table's summary to its best line, or to the reason why there is none."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from mlsteps.arrays import Matrix, Vector
from mlsteps.descent import max_learning_rate
from mlsteps.tools.fit.summary import Summary, lengths
from mlsteps.tools.language import InputError, _

EPSILON = float(np.finfo(float).eps)
REFINE_ABOVE = 1000  # a condition number that costs three digits

Blocks = Iterable[tuple[Matrix, Vector]]


@dataclass(frozen=True, eq=False)
class Fit:
    """The least-squares line: y is about `intercept + x @ slopes`."""

    intercept: float
    slopes: Vector
    cost: float
    summary: Summary = field(repr=False)

    @property
    def max_learning_rate(self) -> float:
        """On these features, unscaled, descent converges at any rate below this."""
        X = self.summary.condensed()[0]
        size = float(np.abs(X).max())  # squares of the real entries could overflow
        return float(max_learning_rate(X / size)) / size / size

    @property
    def r_squared(self) -> float:
        """The share of y's variance that the line explains; 1 if y is constant."""
        y = self.summary.triangle[1:, -1]
        left = lengths(y[len(self.slopes) :])
        return float(1 - (left / lengths(y)) ** 2) if left else 1.0


def too_large() -> InputError:
    message = _("The numbers are too large to compute with: change their unit.")
    return InputError(message)


def constant(name: str) -> InputError:
    return InputError(_("{name} is constant, so it has no slope.", name=name))


def require_independent(summary: Summary, names: list[str], precision: float) -> float:
    """A column is dependent if the others explain all of it but its rounding errors.

    Returns roughly the condition number of the standardized columns.
    """
    upper = summary.triangle[1 : len(names) + 1, 1:-1]
    for name, column in zip(names, upper.T, strict=True):
        if not column.any():
            raise constant(name)
    if len(names) == 1:
        return 1.0
    spreads = lengths(upper)
    X = summary.condensed()[0][:, 1:] * np.sqrt(summary.rows / len(summary.triangle))
    noise = 2 * precision * lengths(X) / spreads + 100 * EPSILON
    scaled = upper / spreads
    np.fill_diagonal(scaled, np.where(scaled.diagonal(), scaled.diagonal(), EPSILON))
    with np.errstate(all="ignore"):
        # Column j says how much of each earlier feature it takes to imitate feature j.
        weights = np.abs(np.linalg.inv(scaled))
    for j in np.flatnonzero(noise @ weights >= 1)[:1]:
        others = [
            names[i]
            for i in range(j)
            if weights[i, j] > precision**0.5 * weights[:j, j].max()
        ]
        if others:
            raise InputError(
                _(
                    "{name} is a linear function of {others}, so their slopes "
                    "cannot be told apart. Leave one of them out.",
                    name=names[j],
                    others=", ".join(others),
                )
            )
        raise constant(names[j])
    return float(weights.max())


def correction(summary: Summary, theta: Vector, blocks: Blocks) -> Vector:
    """One Newton step, from a gradient in extended precision where there is any."""
    origin = summary.origin.astype(np.longdouble)
    slope = np.zeros(len(theta), np.longdouble)
    for x, y in blocks:
        shifted = x - origin[:-1]
        residuals = y - origin[-1] - theta[0] - shifted @ theta[1:]
        slope += np.append(residuals.sum(), residuals @ shifted)
    upper = summary.triangle[: len(theta), :-1]
    sizes = lengths(upper)
    half = np.linalg.solve((upper / sizes).T, (slope / sizes).astype(float))
    return np.linalg.solve(upper, half)


def solve(
    summary: Summary, names: list[str], precision: float = EPSILON, again: Blocks = ()
) -> Fit:
    """`precision` is the relative rounding error of the features, as they came.

    `again` is the same rows once more, read only if they are badly conditioned.
    """
    size, triangle = len(names) + 1, summary.triangle
    if summary.rows < size:
        message = _(
            "Too few rows: {rows}, where {size} parameters need at least {size}.",
            rows=summary.rows,
            size=size,
        )
        raise InputError(message)
    if not np.isfinite(triangle).all():
        raise too_large()
    condition = require_independent(summary, names, precision)
    theta = np.linalg.solve(triangle[:size, :size], triangle[:size, -1])
    if condition > REFINE_ABOVE:
        theta += correction(summary, theta, again)
    intercept = theta[0] + (summary.origin[-1] - summary.origin[:-1] @ theta[1:])
    left = float(triangle[size, size]) if len(triangle) > size else 0.0
    return Fit(float(intercept), theta[1:], left / (2 * summary.rows) * left, summary)
