"""All that least squares needs from a table, gathered in one pass and constant memory.

It is `condense`, made exact and quick for real data.
"""

from typing import Any

import numpy as np

from mlsteps.arrays import Matrix, Vector
from mlsteps.condensing import absorb

BLOCK_NUMBERS = 2**17  # a block stays in the processor's cache
SMALL_BLOCK = 4000  # numbers; below this, QR is as quick as anything

# Sums of products are several times quicker than QR, but square the condition
# number. They are used only where that square is at most this.
MAX_SQUARED_CONDITION = 100
# Up to this one they still give a rough R factor. Dividing the columns by it makes them
# nearly perpendicular, and then a second round is as exact as QR ("CholeskyQR2").
MAX_ROUGH_CONDITION = 1e8


def lengths(array: np.ndarray) -> Any:
    """Of a vector, or of each column. No square is taken, so none can overflow."""
    return np.hypot.reduce(array, axis=0, initial=0.0)


def block_rows(features: int) -> int:
    return max(BLOCK_NUMBERS // (features + 2), 32 * features)


def sums_of_products(block: Matrix) -> Matrix:
    if block.shape[1] > 5:
        return block.T @ block
    return np.array([column @ block for column in block.T])  # BLAS likes wider tables


def triangle_by_products(
    block: Matrix, squared_condition: float = MAX_SQUARED_CONDITION
) -> Matrix | None:
    """The R factor of [1, x, y], or None where this way would lose digits."""
    products = sums_of_products(block)
    sizes = np.sqrt(products.diagonal())
    if not 1e-140 < sizes.min() <= sizes.max() < 1e140:  # also false for nan
        return None
    cosines = products / sizes / sizes[:, None]
    spectrum = np.linalg.eigvalsh(cosines[:-1, :-1])
    if spectrum[-1] > squared_condition * spectrum[0]:
        return None
    triangle = np.zeros_like(products)
    triangle[:-1, :-1] = upper = np.linalg.cholesky(cosines[:-1, :-1], upper=True)
    triangle[:-1, -1] = explained = np.linalg.solve(upper.T, cosines[:-1, -1])
    unexplained = 1 - explained @ explained
    if unexplained * MAX_SQUARED_CONDITION > 1:
        triangle[-1, -1] = np.sqrt(unexplained)
    else:  # a close fit: the subtraction has cancelled, so measure the residuals
        weights = np.append(np.linalg.solve(upper, explained), -1) / sizes
        triangle[-1, -1] = np.sqrt(np.square(block @ weights).sum())
    return triangle * sizes


def rough_factor(block: Matrix) -> tuple[Matrix, Matrix] | None:
    """An R factor of [1, x] that leaves y as it is, and its inverse."""
    factor = triangle_by_products(block, MAX_ROUGH_CONDITION)
    if factor is None:
        return None
    factor[:-1, -1], factor[-1, -1] = 0, 1
    return factor, np.triu(np.linalg.inv(factor))


class Summary:
    """The R factor of [1, x, y], with x and y measured from their first row.

    Without that shift, a column of timestamps would lose half of its digits.
    """

    def __init__(self, features: int, origin: Vector | None = None) -> None:
        """Summaries that are to be merged need the same `origin`."""
        self.rows = 0
        self.origin = np.full(features + 1, np.nan) if origin is None else origin
        self.rough: tuple[Matrix, Matrix] | None = None  # an R factor, and its inverse
        self.triangle = np.empty((0, features + 2))
        self.space = np.empty(0)

    def shifted(self, x: Matrix, y: Vector, centre: Vector) -> Matrix:
        rows, columns = len(x), x.shape[1] + 2
        if self.space.size < rows * columns:
            self.space = np.empty(rows * columns)
        block = self.space[: rows * columns].reshape(columns, rows)  # a column a row
        block[0] = 1
        np.subtract(x.T, centre[:-1, None], out=block[1:-1])
        np.subtract(y, centre[-1], out=block[-1])
        return block.T

    def untangled(self, block: Matrix) -> Matrix | None:
        """One rough factor serves for as long as the blocks stay alike."""
        if self.rough is None:
            return None
        factor, inverse = self.rough
        triangle = triangle_by_products((inverse.T @ block.T).T)
        return None if triangle is None else triangle @ factor

    def quick_triangle(self, x: Matrix, y: Vector) -> Matrix | None:
        """Centred on its own, a block of sorted data is well conditioned too."""
        stride = len(x) // 256 | 1
        centre = np.append(x[::stride].mean(axis=0), y[::stride].mean())
        block = self.shifted(x, y, centre)
        triangle = self.untangled(block) if self.rough else triangle_by_products(block)
        if triangle is None:
            self.rough = rough_factor(block)
            triangle = self.untangled(block)
        if triangle is not None:
            triangle[0, 1:] += triangle[0, 0] * (centre - self.origin)
        return triangle

    def add(self, x: Matrix, y: Vector) -> None:
        """A nan or an infinity in the rows shows as one in the triangle."""
        if np.isnan(self.origin[0]):
            self.origin[:-1], self.origin[-1] = x[0], y[0]
        self.rows += len(x)
        with np.errstate(all="ignore"):
            rows = self.quick_triangle(x, y) if x.size > SMALL_BLOCK else None
            rows = self.shifted(x, y, self.origin) if rows is None else rows
            self.triangle = absorb(self.triangle, rows)

    def condensed(self) -> tuple[Matrix, Vector]:
        """A few rows of X and y, with the cost and gradient of all of them."""
        table = self.triangle * np.sqrt(len(self.triangle) / self.rows)
        table[0, 1:] += table[0, 0] * self.origin
        return table[:, :-1], table[:, -1]


def merged(parts: list[Summary]) -> Summary:
    whole = Summary(len(parts[0].origin) - 1, parts[0].origin)
    whole.rows = sum(part.rows for part in parts)
    with np.errstate(all="ignore"):
        whole.triangle = absorb(whole.triangle, np.vstack([p.triangle for p in parts]))
    return whole
