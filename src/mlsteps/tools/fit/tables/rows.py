"""Decide what each row is: data, a row with a gap, a total, or a note."""

import math
from dataclasses import dataclass, field

from mlsteps.tools.fit.tables.cells import Cell, is_text, readings
from mlsteps.tools.fit.tables.columns import Column, Layout, cell_at
from mlsteps.tools.fit.tables.records import Record
from mlsteps.tools.fit.tables.totals import Totals
from mlsteps.tools.language import InputError, _

LINES_KEPT = 10


@dataclass
class Lines:
    """How many lines there were of some kind, and which came first."""

    count: int = 0
    first: list[int] = field(default_factory=list)

    def add(self, *lines: int) -> None:
        self.count += len(lines)
        self.first = sorted([*self.first, *lines])[:LINES_KEPT]

    def take(self, other: "Lines") -> None:
        self.add(*other.first)
        self.count += other.count - len(other.first)
        other.count, other.first = 0, []


class RowReader:
    def __init__(
        self, layout: Layout, chosen: list[Column], sample: list[Record]
    ) -> None:
        self.layout, self.chosen = layout, chosen
        self.incomplete, self.totals, self.notes = Lines(), Lines(), Lines()
        self.wordy = Lines()  # with no numbers: notes, unless more data follows
        self.misfit = 0  # the first line with too many or too few cells
        self.unreadable = ""  # the first cell with text where a number belongs
        self.notes.add(*layout.ignored)
        rows = [row for row in sample if row.line >= layout.first_line]
        self.summaries = Totals(list(filter(self.has_numbers, rows)))

    def has_numbers(self, row: Record) -> bool:
        return any(
            readings(cell_at(row, c.position))
            for c in self.layout.columns
            if c.is_numeric
        )

    def assumed_decimal(self, column: Column) -> str | None:
        """1.234 is one and a bit, unless semicolons hint at a decimal comma."""
        return column.decimal or (None if self.layout.delimiter in (";", "；") else ".")

    def number(self, cell: Cell, column: Column, line: int) -> float:
        found = readings(cell)
        if not found and not self.unreadable and is_text(cell):
            self.unreadable = str(cell)[:30]
        if column.decimal or not found:
            return found.get(column.decimal or ".", math.nan)
        if len(set(found.values())) == 1 or (
            "." in str(cell) and self.assumed_decimal(column)
        ):
            return next(iter(found.values()))
        raise InputError(
            _(
                "Line {line}: {cell!r} is ambiguous: its mark may separate decimals or "
                "thousands. Name the decimal mark: --decimal . or --decimal ,",
                line=line,
                cell=cell,
            )
        )

    def aligned(self, row: Record) -> Record | None:
        """None if its cells cannot be matched to the columns."""
        extra = len(row.cells) - len(self.layout.columns)
        if self.layout.delimiter == " ":
            if extra > 0 and all(map(is_text, row.cells[: extra + 1])):  # New York 1 2
                return Record(row.line, row.cells[extra:], row.width)
            return None if extra else row
        overflow = row.cells[len(self.layout.columns) :]
        return (
            row
            if self.layout.delimiter is None or not any(map(readings, overflow))
            else None
        )

    def read(self, row: Record) -> list[float] | None:
        """The chosen numbers, with nan for a gap; None for a row that is no example."""
        if not row.cells or row.line < self.layout.first_line:
            return None
        aligned = self.aligned(row)
        if not self.has_numbers(aligned or row) and any(map(is_text, row.cells)):
            self.wordy.add(row.line)
            return None
        if self.summaries.include(row):
            self.totals.add(row.line)
            return None
        if aligned is None:
            self.misfit = self.misfit or row.line
            return [math.nan] * len(self.chosen)
        return [
            self.number(cell_at(aligned, c.position), c, row.line) for c in self.chosen
        ]

    def saw_data(self, line: int) -> None:
        """Rows of words before this line stood among the data, so were examples."""
        if self.wordy.count and self.wordy.first[0] < line:
            later = [each for each in self.wordy.first if each > line]
            self.wordy.first = [each for each in self.wordy.first if each < line]
            self.wordy.count -= len(later)
            self.incomplete.take(self.wordy)
            self.wordy.add(*later)
