"""A file's chosen columns as blocks of numbers, with an account of the other lines."""

import itertools
from collections.abc import Iterable, Iterator
from typing import BinaryIO

import numpy as np

from mlsteps.arrays import Matrix, Vector
from mlsteps.tools.fit.tables import sources
from mlsteps.tools.fit.tables.choosing import choose
from mlsteps.tools.fit.tables.columns import find_layout, settle_decimals
from mlsteps.tools.fit.tables.records import Record, find_delimiter, split
from mlsteps.tools.fit.tables.rows import RowReader
from mlsteps.tools.fit.tables.totals import is_sum_of_the_rest

Block = tuple[Vector, Matrix]  # line numbers, and a row of x and y for each


class Table:
    def __init__(
        self, file: BinaryIO, xs: list[str], y: str | None, decimal: str | None
    ) -> None:
        self.sheet: str | None = None
        if sources.is_workbook(file):
            self.sheet, batches = sources.workbook_batches(file)
            head, delimiter = next(batches), None
            self.rest: Iterator[Block] = map(self.from_records, batches)
        else:
            pieces = sources.text_pieces(file)
            text = next(pieces, (1, ""))[1]
            delimiter = find_delimiter(text, decimal)
            head = list(split(text, delimiter))
            self.rest = itertools.starmap(self.from_text, pieces)
        self.head, sample = head, head[: sources.SAMPLE_ROWS]
        self.layout = find_layout(sample, delimiter)
        settle_decimals(self.layout, decimal)
        self.chosen = choose(self.layout.columns, xs, y)
        self.reader = RowReader(self.layout, self.chosen, sample)

    def from_records(self, records: Iterable[Record]) -> Block:
        read = {row.line: self.reader.read(row) for row in records}
        kept = {line: values for line, values in read.items() if values is not None}
        values = np.reshape(list(kept.values()), (-1, len(self.chosen)))
        return np.array(list(kept), dtype=int), values

    def from_text(self, first_line: int, text: str) -> Block:
        from mlsteps.tools.fit.tables.bulk import (
            read_plain,
        )  # a small file need not wait for pandas

        delimiter = self.layout.delimiter or ","
        values = read_plain(text, self.reader)
        if values is None:
            return self.from_records(split(text, delimiter, first_line))
        lines = first_line + np.arange(len(values))
        if np.isfinite(values).all():
            return lines, values
        kept, texts = np.isfinite(values).all(axis=1), text.split("\n")
        reread, again = self.from_records(
            row
            for i in np.flatnonzero(~kept)
            for row in split(texts[i], delimiter, int(lines[i]))
        )
        values[reread - first_line], kept[reread - first_line] = again, True
        return lines[kept], values[kept]

    def blocks(self) -> Iterator[Matrix]:
        """The complete rows. The last is held back: it may be a total with no label."""
        reader, count = self.reader, 0
        sums = np.zeros(len(self.chosen))
        last_line, last = 0, np.empty((0, len(sums)))
        for lines, values in itertools.chain([self.from_records(self.head)], self.rest):
            if not len(lines):
                continue
            reader.saw_data(int(lines[-1]))
            with np.errstate(all="ignore"):
                sums += np.nansum(values, axis=0)
            if np.isnan(values).any():
                complete = ~np.isnan(values).any(axis=1)
                reader.incomplete.add(*lines[~complete].tolist())
                lines, values = lines[complete], values[complete]
            if len(values):
                yield from filter(len, [last, values[:-1]])
                last_line, last, count = (
                    int(lines[-1]),
                    values[-1:],
                    count + len(values),
                )
        if is_sum_of_the_rest(last.ravel(), sums, count):
            reader.totals.add(last_line)
        elif len(last):
            yield last
        reader.notes.take(reader.wordy)
