"""Every cell of the body as a value and a form, read once and kept as scratch."""

import pickle
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO

import numpy as np

from mlsteps.arrays import Matrix, Vector
from mlsteps.tools.fit.tables.bulk import PLAIN_FORMS, Cells, read_iso_dates, read_plain
from mlsteps.tools.fit.tables.cells import Form, read_cell
from mlsteps.tools.fit.tables.names import may_be_more_than_names

MOST_FORMS = 2000  # past this many, a new "unit" is surely part of a name
MANY_CELLS = 500
BATCH_CELLS = 100_000


@dataclass(frozen=True)
class Batch:
    """Some rows. Each array of cells has a row for each *column* of the table."""

    lines: np.ndarray
    values: Matrix
    codes: np.ndarray  # indexes into `Grid.forms`


@dataclass
class Tally:
    """The cells of one form in one column."""

    line: int  # of the first
    cell: str
    count: int = 0
    low: float = np.inf
    high: float = -np.inf


class Grid:
    def __init__(self, columns: int, scratch: IO[bytes]) -> None:
        self.forms = {form: code for code, form in enumerate(PLAIN_FORMS)}
        self.tallies: list[dict[int, Tally]] = [{} for _column in range(columns)]
        self.scratch, self.places = scratch, [0]
        self.rows = 0

    def code_of(self, form: Form) -> int:
        if form not in self.forms and form.unit and len(self.forms) > MOST_FORMS:
            form = Form("text")
        return self.forms.setdefault(form, len(self.forms))

    def codes_of(self, texts: list[str]) -> np.ndarray:
        codes = np.full(len(texts), self.code_of(Form("text")))
        is_many = len(texts) > MANY_CELLS
        telling = may_be_more_than_names(texts) if is_many else np.ones(len(texts))
        for i in np.flatnonzero(telling).tolist():
            codes[i] = self.code_of(read_cell(texts[i])[1])
        return codes

    def read_column(self, cells: Cells) -> tuple[Vector, np.ndarray]:
        values, codes = read_plain(cells)
        rest = np.flatnonzero(np.isnan(values))
        if len(rest) > MANY_CELLS:  # such as time stamps, or "user 17"
            values[rest] = read_iso_dates(cells[rest])
            codes[rest] = self.code_of(Form("date"))
            rest = rest[np.isnan(values[rest])]
        if len(rest) > MANY_CELLS:
            examples, which = cells[rest].distinct(by_shape=True)
            codes[rest] = self.codes_of(cells[rest[examples]].texts())[which]
            is_text = np.array([form.kind == "text" for form in self.forms])
            rest = rest[~is_text[codes[rest]]]
        if len(rest):
            examples, which = cells[rest].distinct()
            found = list(map(read_cell, cells[rest[examples]].texts()))
            values[rest] = np.array([value for value, _form in found])[which]
            codes[rest] = np.array([self.code_of(form) for _v, form in found])[which]
        return values, codes

    def add(self, lines: np.ndarray, columns: list[Cells]) -> None:
        read = list(map(self.read_column, columns))
        for tallies, cells, (values, codes) in zip(
            self.tallies, columns, read, strict=True
        ):
            for code in np.flatnonzero(np.bincount(codes)).tolist():
                rows = np.flatnonzero(codes == code)
                own, (cell,) = values[rows], cells[rows[:1]].texts()
                tally = tallies.setdefault(code, Tally(int(lines[rows[0]]), cell))
                tally.count += len(rows)
                tally.low = min(tally.low, float(own.min()))
                tally.high = max(tally.high, float(own.max()))
        values, codes = map(np.array, zip(*read, strict=True))
        pickle.dump(Batch(lines, values, codes), self.scratch, protocol=5)
        self.places.append(self.scratch.tell())
        self.rows += len(lines)

    def batches(self) -> Iterator[Batch]:
        for place in self.places[:-1]:
            self.scratch.seek(place)
            yield pickle.load(self.scratch)
