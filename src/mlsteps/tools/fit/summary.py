"""All that least squares needs from a table, gathered in one pass and constant memory.

It is `condense`, made exact and quick for real data.
"""

import numpy as np

from mlsteps.arrays import Matrix, Vector
from mlsteps.condensing import absorb

BLOCK_NUMBERS = 2**17  # a block stays in the processor's cache
SMALL_BLOCK = 4000  # numbers; below this, QR is as quick as anything

# Sums of products are several times quicker than QR, but square the condition
# number. They are used only where that square is at most this.
MAX_SQUARED_CONDITION = 100


def block_rows(features: int) -> int:
    return max(BLOCK_NUMBERS // (features + 2), 32 * features)


def triangle_by_products(block: Matrix) -> Matrix | None:
    """The R factor of [1, x, y], or None where this way would lose digits."""
    if block.shape[1] > 5:
        products = block.T @ block
    else:  # BLAS is tuned for wider tables
        products = np.array([column @ block for column in block.T])
    sizes = np.sqrt(products.diagonal())
    if not 1e-140 < sizes.min() <= sizes.max() < 1e140:  # also false for nan
        return None
    cosines = products / sizes / sizes[:, None]
    spectrum = np.linalg.eigvalsh(cosines[:-1, :-1])
    if spectrum[-1] > MAX_SQUARED_CONDITION * spectrum[0]:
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


class Summary:
    """The R factor of [1, x, y], with x and y measured from their first row.

    Without that shift, a column of timestamps would lose half of its digits.
    """

    def __init__(self, features: int) -> None:
        self.rows = 0
        self.origin = np.zeros(features + 1)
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

    def quick_triangle(self, x: Matrix, y: Vector) -> Matrix | None:
        """Centred on its own, a block of sorted data is well conditioned too."""
        stride = len(x) // 256 | 1
        centre = np.append(x[::stride].mean(axis=0), y[::stride].mean())
        triangle = triangle_by_products(self.shifted(x, y, centre))
        if triangle is not None:
            triangle[0, 1:] += triangle[0, 0] * (centre - self.origin)
        return triangle

    def add(self, x: Matrix, y: Vector) -> None:
        """A nan or an infinity in the rows shows as one in the triangle."""
        if not self.rows:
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
