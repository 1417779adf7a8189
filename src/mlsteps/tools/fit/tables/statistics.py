"""Is a row a statistic of other rows, and how easily could that be chance?"""

from dataclasses import dataclass

import numpy as np

from mlsteps.arrays import Matrix, Vector

ROUNDING = 1e-9  # relative; what adding up in floats may cost


@dataclass(frozen=True)
class Moments:
    """Of each column, over the rows where it has a value."""

    count: Vector
    total: Vector
    squares: Vector  # about the mean
    low: Vector
    high: Vector

    @classmethod
    def of(cls, values: Matrix) -> "Moments":
        count, total = np.isfinite(values).sum(axis=1), np.nansum(values, axis=1)
        squares = np.nansum((values - (total / count)[:, None]) ** 2, axis=1)
        low = np.fmin.reduce(values, axis=1, initial=np.inf)
        high = np.fmax.reduce(values, axis=1, initial=-np.inf)
        return cls(count, total, squares, low, high)

    def __add__(self, other: "Moments") -> "Moments":
        count = self.count + other.count
        shift = self.total / self.count - other.total / other.count
        between = np.nan_to_num(shift**2 * self.count * other.count / count)
        return Moments(
            count,
            self.total + other.total,
            self.squares + other.squares + between,
            np.minimum(self.low, other.low),
            np.maximum(self.high, other.high),
        )


@dataclass(frozen=True)
class Match:
    statistic: str = ""
    chance: float = np.inf  # that an example would match so well in every column
    partial_chance: float = np.inf  # the same, for the one column that matches best
    partial_statistic: str = ""


def spacing(values: Matrix, steps: Matrix) -> Vector:
    """The grid that each column's values lie on: 10 for 20, 50 and 30."""
    finest = np.fmin.reduce(steps, axis=1)
    counts = np.nan_to_num(np.round(values / finest[:, None]))
    counts[np.abs(counts) > 2**53] = 1
    return finest * np.gcd.reduce(counts.astype(np.int64), axis=1)


def slack_of_sum(step: Vector, count: Vector) -> Vector:
    """How far the rounding of the numbers shown can move their sum."""
    return step * np.minimum(count / 2, np.sqrt(count))


def quartiles(values: Matrix) -> Matrix:
    ordered, count = np.sort(values, axis=1), np.isfinite(values).sum(axis=1)
    place = np.outer([0.25, 0.5, 0.75], np.maximum(count - 1, 0))
    columns = np.arange(len(values))
    below, above = (ordered[columns, f(place).astype(int)] for f in (np.floor, np.ceil))
    return below + (above - below) * (place % 1)


def keeps_growing(values: Vector) -> bool:
    """Whether the largest value is one more step of a steady growth by some factor."""
    largest = np.sort(np.abs(values))[-4:]
    factors = largest[1:] / largest[:-1]
    return (
        len(values) > 4 and 1.5 < factors.min() <= factors.max() < 1.2 * factors.min()
    )


class Reference:
    """The rows that a summary would describe. Of a long table, `values` is a sample."""

    def __init__(
        self, values: Matrix, moments: Moments, step: Vector, grid: Vector
    ) -> None:
        self.values, self.moments, self.grid = values, moments, grid
        count, mean = moments.count, moments.total / moments.count
        variances = moments.squares / (count - 1), moments.squares / count
        spread, exact = np.sqrt(variances[0]), np.zeros_like(step)
        of_sum = slack_of_sum(step, count)
        of_sample = spread / 10 if values.shape[1] < count.max() else exact
        table = [  # other methods rely on the sum being first, and the mean second
            ("sum", moments.total, of_sum),
            ("mean", mean, of_sum / count),
            ("min", moments.low, exact),
            ("max", moments.high, exact),
            ("count", count, exact),
            ("range", moments.high - moments.low, exact),
            ("error", spread / np.sqrt(count), exact),
            *(("spread", np.sqrt(each), of_sum / count) for each in variances),
            *(("variance", each, exact) for each in variances),
            *(
                (f"q{k}", each, of_sample)
                for k, each in enumerate(quartiles(values), 1)
            ),
        ]
        self.names = [name for name, _values, _slack in table]
        self.expected = np.array([values for _name, values, _slack in table])
        self.slack = np.array([slack for _name, _values, slack in table])

    def distance(self, row: Vector) -> Vector:
        """How far each value lies outside its column's range, in lengths of that."""
        low, high = self.moments.low, self.moments.high
        return np.maximum(np.maximum(row - high, low - row), 0) / (high - low + 1e-300)

    def chances(self, row: Vector, step: Vector, k: int) -> Vector:
        """That each value would come as near to statistic k by luck."""
        gap = np.abs(row - self.expected[k])
        length = self.moments.high - self.moments.low
        width = np.maximum.reduce([step, self.grid, 2 * gap, ROUNDING * np.abs(row)])
        is_sum = self.names[k] == "sum"
        reach = np.abs(row) if is_sum else self.distance(row) * length
        chances = width / np.maximum(length, reach)
        for j in np.flatnonzero(np.isfinite(row)):
            column = self.values[j][np.isfinite(self.values[j])]
            distinct = 1 + np.count_nonzero(np.diff(np.sort(column)))
            if row[j] in column and distinct < 0.8 * len(column):
                chances[j] = max(chances[j], 1 / distinct)  # a level that recurs
            if is_sum and keeps_growing(np.append(column, row[j])):
                chances[j] = 1  # in a column that doubles, each value is such a sum
        return np.minimum(np.nan_to_num(chances, nan=1), 1)

    def joint(self, row: Vector, chances: Vector) -> float:
        """Columns that move together match together, so count for less than two."""
        filled = np.flatnonzero(np.isfinite(row))
        order = filled[np.argsort(-chances[filled])]
        complete = self.values[order][:, np.isfinite(self.values[order]).all(axis=0)]
        chance = float(chances[order[0]])
        if len(order) > 1 and complete.shape[1] > 2:
            shared = np.tril(np.nan_to_num(np.corrcoef(complete)) ** 2, -1).max(axis=1)
            own = np.sqrt(np.maximum(1 - shared[1:], 1e-300))
            chance *= float(np.minimum(chances[order[1:]] / own, 1).prod())
        if (self.values[filled] == row[filled, None]).all(axis=0).any():
            chance = max(chance, 0.005)  # examples do get repeated
        return chance

    def rarity(self, row: Vector) -> Vector:
        """Examples seldom lie far outside the range of all the others."""
        largest = np.maximum(np.abs(self.moments.low), np.abs(self.moments.high))
        is_far = (np.abs(row) > 2.2 * largest) | (self.distance(row) > 3)
        return np.where(is_far & (self.moments.count > 2), 0.03, 1)

    def hits(self, row: Matrix, step: Matrix) -> np.ndarray:
        """Which statistics each value equals, as far as its digits show."""
        tolerance = step / 2 + self.slack + ROUNDING * np.abs(row)
        hits = np.abs(row - self.expected) <= tolerance
        hits[..., 1:, :] &= self.moments.count > 1
        return hits

    def may_match(self, values: Matrix, steps: Matrix) -> np.ndarray:
        """For many rows at once, whether each of its values equals some statistic."""
        hits = self.hits(values.T[:, None], steps.T[:, None]).any(axis=1)
        return (hits | np.isnan(values.T)).all(axis=1)

    def match(self, row: Vector, step: Vector) -> Match:
        hits, filled = self.hits(row, step), np.isfinite(row)
        whole, partial = [(np.inf, "")], [(np.inf, "")]
        chances = {
            k: self.chances(row, step, k)
            for k in np.flatnonzero(hits.any(axis=1)).tolist()
        }
        rarity = self.rarity(row)
        for k, its in chances.items():
            partial.append(((its * rarity)[hits[k]].min(), self.names[k]))
            if hits[k, filled].all():
                whole.append(
                    (self.joint(row, its) * rarity[filled].max(), self.names[k])
                )
        if (hits[0] | hits[1])[filled].all() and hits[0].any() and hits[1].any():
            # One row may hold the sums of the amounts, and the means of the rates.
            mixed = np.where(hits[0], chances[0], chances[1])
            whole.append((3 * self.joint(row, mixed) * rarity[filled].min(), "mixed"))
        (chance, statistic), best = min(whole), min(partial)
        return Match(statistic, chance, *best)
