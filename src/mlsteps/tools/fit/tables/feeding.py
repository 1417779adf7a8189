"""Bring the rows of the body into the grid, each cell under its column."""

import itertools
from collections.abc import Iterable

import numpy as np

from mlsteps.tools.fit.tables.bulk import Cells, cells_of, split_evenly
from mlsteps.tools.fit.tables.cells import is_value, is_word
from mlsteps.tools.fit.tables.commas import named_width, require_no_overflow
from mlsteps.tools.fit.tables.grid import BATCH_CELLS, Grid
from mlsteps.tools.fit.tables.layout import Layout
from mlsteps.tools.fit.tables.lines import Lines, Ranges, within
from mlsteps.tools.fit.tables.records import Record, split, with_one_delimiter


class Feeder:
    def __init__(self, grid: Grid, layout: Layout, ranges: Ranges | None) -> None:
        self.grid, self.layout, self.ranges = grid, layout, ranges
        self.first_line = layout.body[0].line
        self.misfits = Lines()  # with too many cells, or too few
        self.left_out = Lines()  # by --rows
        self.repeats = Lines()  # of the header, as on each printed page
        self.headers = [row.cells for row in layout.header_rows]

    def aligned(self, row: Record) -> list[str] | None:
        """None if its cells cannot be matched to the columns."""
        cells, extra = row.cells, len(row.cells) - self.layout.width
        if not extra or not any(map(is_value, cells)):
            return cells
        if self.layout.delimiter == " ":
            # A name may hold spaces of its own, as in "New York 1 2".
            if extra > 0 and is_word(cells[0]) and is_word(cells[extra]):
                return [" ".join(cells[: extra + 1]), *cells[extra + 1 :]]
            return None
        overflows = self.layout.delimiter and is_value(row.at(self.layout.width))
        return None if overflows else cells

    def add_records(self, records: Iterable[Record]) -> None:
        body = (
            row for row in records if row.line >= self.first_line and not row.is_blank
        )
        size = BATCH_CELLS // self.layout.width
        while rows := list(itertools.islice(body, size)):
            if self.ranges:
                lines = np.array([row.line for row in rows])
                chosen = within(lines, self.ranges)
                self.left_out.add(lines[~chosen])
                rows = list(itertools.compress(rows, chosen))
            self.repeats.add([row.line for row in rows if row.cells in self.headers])
            rows = [row for row in rows if row.cells not in self.headers]
            if self.layout.delimiter == ",":
                require_no_overflow(rows, self.layout)
            aligned = {row.line: self.aligned(row) for row in rows}
            self.misfits.add([line for line, cells in aligned.items() if not cells])
            kept = {line: cells for line, cells in aligned.items() if cells}
            columns = [
                cells_of(
                    [cells[j] if j < len(cells) else "" for cells in kept.values()]
                )
                for j in self.layout.headers
            ]
            if kept:
                self.grid.add(np.array(list(kept)), columns)

    def needs_care(self, lines: np.ndarray, columns: list[Cells]) -> bool:
        """Whether a row may overflow, repeat the header or be left out by --rows."""
        unnamed = columns[named_width(self.layout) :][:1]
        last_names = [cells[-1].strip() for cells in self.headers]
        return (
            any((cells.ends > cells.starts).any() for cells in unnamed)
            or any(map(columns[-1].contains, last_names))
            or (self.ranges is not None and not within(lines, self.ranges).all())
        )

    def add_text(self, line: int, text: str) -> None:
        """A regular piece skips the making of a record for each row."""
        *above, text = text.split("\n", max(self.first_line - line, 0))
        line, delimiter = line + len(above), self.layout.delimiter or ","
        if not text:
            return
        columns = split_evenly(*with_one_delimiter(text, delimiter), self.layout.width)
        lines = line + np.arange(len(columns[0]) if columns else 0)
        if columns and not self.needs_care(lines, columns):
            self.grid.add(lines, [columns[j] for j in self.layout.headers])
        else:
            self.add_records(split(text, delimiter, line))
