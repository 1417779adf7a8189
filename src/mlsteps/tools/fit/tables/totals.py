"""Recognize a row that sums the others up, and so is no example."""

import re

import numpy as np

from mlsteps.arrays import Vector
from mlsteps.tools.fit.tables.cells import Cell, first_values
from mlsteps.tools.fit.tables.records import Record

TOTAL = (
    r"(grand ?|sub-? ?)?totals?|sum|summe|gesamt|somme|[合总小共] *计|总和|总数|全 *国"
)
STATISTIC = (
    r"mean|average|avg|median|std|stdev|count|m(in|ax)imum"
    r"|平均|均值|中位数|最[大小]值|标准差"
)
# "Total (all cities):" and "North Total" are totals anywhere.
CERTAIN = re.compile(
    rf"(?i)({TOTAL}|.* (sub)?totals?|.*([合总小]计|汇总)) *([(（].*[)）])?[:：.]?"
)
# "Average" may be a grade, and "Total Recall" a film. They count only below the data.
LIKELY = re.compile(rf"{CERTAIN.pattern}|({TOTAL}|{STATISTIC})(?![a-z]).*")
# These are also people's names, so the numbers must bear them out.
EXTREMES = {"min": min, "max": max}


def is_labelled(cell: Cell, pattern: re.Pattern[str]) -> bool:
    return isinstance(cell, str) and bool(pattern.fullmatch(" ".join(cell.split())))


class Totals:
    def __init__(self, sample: list[Record]) -> None:
        """`sample` is the table's first rows that hold numbers."""
        self.sample, self.label = sample, LIKELY
        plain = [row for row in sample if not self.include(row)]
        among_data = [row for row in sample if plain and row.line < plain[-1].line]
        if any(has_label(r, LIKELY) and not has_label(r, CERTAIN) for r in among_data):
            self.label = CERTAIN

    def may_label(self, cell: Cell) -> bool:
        return is_labelled(cell, self.label) or str(cell).strip().lower() in EXTREMES

    def include(self, row: Record) -> bool:
        extreme = EXTREMES.get(str(row.cells[0]).strip().lower())
        if not extreme:
            return has_label(row, self.label)
        own = first_values(row.cells)
        others = [
            first_values(r.cells) for r in self.sample if not self.may_label(r.cells[0])
        ]
        columns = zip(*(each for each in others if len(each) == len(own)), strict=True)
        found = [extreme(column) for column in columns]
        if row not in self.sample:  # a long file: only its start is known
            found = [extreme(pair) for pair in zip(found, own, strict=False)]
        return found == own


def has_label(row: Record, pattern: re.Pattern[str]) -> bool:
    return any(is_labelled(cell, pattern) for cell in row.cells)


def is_sum_of_the_rest(last: Vector, sums: Vector, count: int) -> bool:
    """`sums` and `count` include the last row. A few rows can add up by chance."""
    return bool(count > 4 and last.all() and np.allclose(sums - last, last, 1e-4, 0))
