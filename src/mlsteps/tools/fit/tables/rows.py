"""The body's rows, with all that tells a summary from an example."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields

import numpy as np

from mlsteps.arrays import Matrix
from mlsteps.tools.fit.tables import words
from mlsteps.tools.fit.tables.cells import Form, read_cell
from mlsteps.tools.fit.tables.columns import Column
from mlsteps.tools.fit.tables.grid import Batch, Grid
from mlsteps.tools.fit.tables.words import Label

MOST_WITNESSES = 10


@dataclass(frozen=True)
class Rows:
    """The last axis of each array runs over the rows."""

    lines: np.ndarray
    values: Matrix  # in the witnesses: the columns whose arithmetic is checked
    steps: Matrix  # what the last digit of each value is worth
    labels: np.ndarray
    is_odd: np.ndarray  # unlike the rest in its other cells: it has no name or id, say

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, which: slice | np.ndarray) -> "Rows":
        if isinstance(which, np.ndarray):  # indexing would lay the rows across
            return Rows(*(a.compress(which, axis=-1) for a in self.arrays()))
        return Rows(*(array[..., which] for array in self.arrays()))

    def __add__(self, other: "Rows") -> "Rows":
        pairs = zip(self.arrays(), other.arrays(), strict=True)
        return Rows(*(np.concatenate(pair, axis=-1) for pair in pairs))

    @property
    def is_marked(self) -> np.ndarray:
        """Whether a label, or an odd shape, hints that each row is no example."""
        return (self.labels > 0) | self.is_odd

    def arrays(self) -> list[np.ndarray]:
        return [getattr(self, each.name) for each in fields(self)]


def has_categories(column: Column) -> bool:
    """Whether its words repeat, or are grades, so that Average may be one of them."""
    plain = [c for c in column.sample if read_cell(c)[1] == Form("text")]
    return len(set(plain)) < len(plain) or any(map(words.GRADE.fullmatch, plain))


def labels_in(column: Column) -> dict[Form, float]:
    """A word that many rows bear is weaker evidence than the same word on one."""
    found: dict[Form, float] = {}
    rows = sum(tally.count for tally in column.tallies.values())
    for form, tally in column.tallies.items():
        label = form.label
        is_category = label and (tally.count > 2 or has_categories(column))
        if label == Label.STATISTIC and tally.count > 1:
            label = Label.REPEATED
        elif label == Label.STATISTIC and is_category:
            label = Label.HINT
        elif label == Label.TOTAL and is_category and tally.count > 1:
            label = Label.REPEATED_TOTAL
        if label and tally.count <= max(rows / 2, 2):
            found[form] = label
    return found


def oddities_in(column: Column) -> dict[Form, float]:
    """The forms that break the habit of a column that is not made of measurements."""
    usual = {"index": ["number"], "date": ["number", "date"]}.get(column.kind)
    usual = usual or ["text", "yes", "no", "garbled", "number"]
    rows = sum(tally.count for tally in column.tallies.values())
    if column.kind == "number" or column.count(*usual) < 0.6 * rows:
        return {}
    return {form: 1 for form in column.tallies if form.kind not in usual}


class Body:
    """Passes over the rows that hold a number, but for the lines that `are_known`."""

    def __init__(
        self,
        grid: Grid,
        columns: list[Column],
        chosen: list[Column],
        are_known: Callable[[np.ndarray], np.ndarray],
    ) -> None:
        self.grid, self.are_known = grid, are_known
        measured = [column for column in columns if column.kind == "number"]
        ranked = sorted(measured, key=lambda c: (c not in chosen, -c.position))
        self.witnesses = ranked[:MOST_WITNESSES] or chosen[-1:]
        self.labels = {c: found for c in columns if (found := labels_in(c))}
        self.oddities = {c: found for c in columns if (found := oddities_in(c))}

    def rows_of(self, batch: Batch) -> Rows:
        labels, is_odd = np.zeros((2, len(batch.lines)), np.int8)
        for column, table in self.labels.items():
            labels = np.maximum(labels, column.look_up(table, batch, 0))
        for column, table in self.oddities.items():
            is_odd = np.maximum(is_odd, column.look_up(table, batch, 0))
        values = np.array([column.values(batch) for column in self.witnesses])
        steps = [
            c.look_up(
                {f: k / 10**f.places for f, k in c.factors.items()}, batch, np.nan
            )
            for c in self.witnesses
        ]
        rows = Rows(batch.lines, values, np.array(steps), labels, is_odd > 0)
        is_out = np.isnan(values).all(axis=0) | self.are_known(batch.lines)
        return rows[~is_out] if is_out.any() else rows

    def __iter__(self) -> Iterator[Rows]:
        return filter(len, map(self.rows_of, self.grid.batches()))
