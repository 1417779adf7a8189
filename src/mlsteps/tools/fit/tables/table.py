"""A file's chosen columns as blocks of numbers, with an account of the other lines."""

import contextlib
import io
import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import IO, Any, BinaryIO, TextIO

import numpy as np

from mlsteps.arrays import Matrix
from mlsteps.tools.fit.tables import text, workbook
from mlsteps.tools.fit.tables.choosing import choose
from mlsteps.tools.fit.tables.columns import Column, find_columns
from mlsteps.tools.fit.tables.commas import require_whole_numbers
from mlsteps.tools.fit.tables.feeding import Feeder
from mlsteps.tools.fit.tables.grid import Batch, Grid
from mlsteps.tools.fit.tables.layout import (
    SAMPLE_ROWS,
    Layout,
    find_layout,
    is_sideways,
    second_table,
    transposed,
)
from mlsteps.tools.fit.tables.lines import Lines, Ranges
from mlsteps.tools.fit.tables.marks import settle_numbers
from mlsteps.tools.fit.tables.records import Record, find_delimiter, split
from mlsteps.tools.fit.tables.rows import Body
from mlsteps.tools.fit.tables.summaries import Hidden, find_summaries
from mlsteps.tools.language import InputError, _


@dataclass(frozen=True)
class Choices:
    """What the user has said about the table."""

    x: list[str] = field(default_factory=list)
    y: str | None = None
    decimal: str | None = None
    rows: Ranges | None = None
    sheet: str | None = None

    @property
    def names(self) -> list[str]:
        return [name for name in [*self.x, self.y] if name and not name.isdecimal()]


@dataclass
class Account:
    """What became of the lines that were not fitted."""

    incomplete: Lines = field(default_factory=Lines)
    summaries: Lines = field(default_factory=Lines)
    notes: Lines = field(default_factory=Lines)
    hidden: Lines = field(default_factory=Lines)
    left_out: Lines = field(default_factory=Lines)
    misfits: Lines = field(default_factory=Lines)  # also counted as incomplete
    sheet: str | None = None
    has_hidden_columns: bool = False
    is_transposed: bool = False

    @property
    def skipped(self) -> Lines:
        return self.incomplete + self.summaries


class Table:
    def __init__(
        self, feeder: Feeder, choices: Choices, account: Account, hidden: Hidden
    ) -> None:
        self.grid, layout, self.account = feeder.grid, feeder.layout, account
        self.columns = find_columns(layout, self.grid)
        self.chosen = choose(self.columns, choices.x, choices.y)
        settle_numbers(self.columns, self.chosen, choices.decimal, layout.delimiter)
        if not choices.rows:
            self.require_one_table(layout)
        body = Body(self.grid, self.columns, self.chosen, hidden.summaries.include)
        found = find_summaries(body, bool(choices.rows), hidden.lines)
        self.summaries = found | hidden.summaries
        account.notes.add(layout.titles)
        account.notes += feeder.repeats
        account.left_out, account.misfits = feeder.left_out, feeder.misfits
        account.incomplete += feeder.misfits
        self.settle_origins()

    def has_kind(self, batch: Batch, columns: list[Column], *kinds: str) -> np.ndarray:
        """For each of the columns and each row, whether the cell is of such a kind."""
        by_code = np.array([form.kind in kinds for form in self.grid.forms])
        return by_code[batch.codes[[column.slot for column in columns]]]

    def require_one_table(self, layout: Layout) -> None:
        """Below a gap, a row of other names above numbers starts a new table."""
        if not all(column.count("text") for column in self.chosen):
            return
        for batch in self.grid.batches():
            is_header = np.all(self.has_kind(batch, self.chosen, "text"), 0)
            is_data = np.all(self.has_kind(batch, self.chosen, "number", "date"), 0)
            follows_data = is_data[:-3] & (np.diff(batch.lines)[:-2] == 1)
            starts = is_header[1:-2] & is_data[2:-1] & is_data[3:] & ~follows_data
            is_label = np.array([form.label > 0 for form in self.grid.forms])
            starts &= ~is_label[batch.codes[:, 2:-1]].any(axis=0)  # of its statistics
            for i in np.flatnonzero(starts)[:1]:
                raise second_table(layout, int(batch.lines[i + 1]))

    def examples(self, batch: Batch) -> tuple[Matrix, np.ndarray]:
        """The chosen columns' values, and which rows are to be fitted."""
        values = np.array([column.values(batch) for column in self.chosen])
        is_summary = self.summaries.include(batch.lines)
        return values, np.isfinite(values).all(axis=0) & ~is_summary

    def settle_origins(self) -> None:
        for j, column in enumerate(self.chosen):
            if column.kind == "date":
                found = map(self.examples, self.grid.batches())
                firsts = [values[j, kept].min() for values, kept in found if kept.any()]
                column.origin = float(min(firsts, default=0))

    def require_no_doubt(self, batch: Batch, kept: np.ndarray) -> None:
        for column in self.chosen:
            for form, message in column.doubts.items():
                if (batch.codes[column.slot, kept] == self.grid.forms[form]).any():
                    raise InputError(message)

    def blocks(self) -> Iterator[Matrix]:
        """The examples, a row each. Running through them completes the account."""
        account, wordy = self.account, Lines()  # notes, unless more data follows them
        measured = [c for c in self.columns if c.kind == "number" or c in self.chosen]
        for batch in self.grid.batches():
            values, kept = self.examples(batch)
            self.require_no_doubt(batch, kept)
            lines, end = batch.lines, batch.lines[kept].max(initial=0)
            if end:
                account.incomplete, wordy = account.incomplete + wordy, Lines()
            if not kept.all():
                has_numbers = self.has_kind(batch, measured, "number", "date").any(
                    axis=0
                )
                has_words = self.has_kind(batch, self.columns, "text").any(axis=0)
                is_filled = ~self.has_kind(batch, self.columns, "blank").all(axis=0)
                is_summary = self.summaries.include(lines) & has_numbers
                is_note = has_words & ~has_numbers & (lines > end)
                account.summaries.add(lines[is_summary])
                account.incomplete.add(
                    lines[is_filled & ~(kept | is_summary | is_note)]
                )
                wordy.add(lines[is_note])
                values = values.compress(kept, axis=1)
            if end:
                yield values.T
        account.notes += wordy


def first_records(records: Iterable[Record], ranges: Ranges | None) -> list[Record]:
    """Those that show the layout: the first of the data, and what stands above them."""
    first, count = min(ranges)[0] if ranges else 0, 0
    found: list[Record] = []
    for row in records:
        is_far = len(found) >= 50 and row.line < first - 10
        if not row.is_blank and not is_far:
            found.append(row)
            count += row.line >= first
        if count == SAMPLE_ROWS:
            break
    return found


def read_body(
    layout: Layout,
    feed: Callable[[Feeder], None],
    choices: Choices,
    account: Account,
    hidden: Hidden,
    scratch: IO[bytes],
) -> Table:
    ranges = choices.rows
    if len(layout.body) < SAMPLE_ROWS / 2 and is_sideways(layout, choices.names):
        if not (choices.x and choices.y):
            names = [row.at(min(layout.headers)).strip() for row in layout.body]
            raise InputError(
                _(
                    "This table seems to have its variables in rows, or else has too "
                    "few rows. To read it across, choose the rows by name with --x and "
                    "--y: {names}",
                    names=", ".join(filter(None, names[:10])),
                )
            )
        records = [row for row in transposed(layout) if not row.is_blank]
        layout, ranges = find_layout(records, None, [(records[1].line, 10**6)]), None
        account.is_transposed, hidden = True, Hidden()

        def feed(feeder: Feeder) -> None:
            feeder.add_records(records)

    feeder = Feeder(Grid(len(layout.headers), scratch), layout, ranges)
    feed(feeder)
    return Table(feeder, choices, account, hidden)


def read_text(source: TextIO, choices: Choices, scratch: IO[bytes]) -> Table:
    delimiter = find_delimiter(next(text.pieces(source), (1, ""))[1], choices.decimal)
    source.seek(0)
    records = (
        row
        for line, piece in text.pieces(source)
        for row in split(piece, delimiter, line)
    )
    layout = find_layout(first_records(records, choices.rows), delimiter, choices.rows)
    if delimiter == ",":
        require_whole_numbers(layout)

    def feed(feeder: Feeder) -> None:
        source.seek(0)
        for piece in text.pieces(source):
            feeder.add_text(*piece)

    return read_body(layout, feed, choices, Account(), Hidden(), scratch)


def read_sheet(
    sheet: Any,
    view: workbook.View,
    choices: Choices,
    hidden: Hidden,
    scratch: IO[bytes],
) -> Table:
    records = workbook.shown_rows(sheet, view)
    head = first_records(records, choices.rows)
    account = Account(sheet=sheet.title, has_hidden_columns=bool(view.hidden_columns))
    account.hidden.add(hidden.lines)

    def feed(feeder: Feeder) -> None:
        feeder.add_records(itertools.chain(head, records))

    layout = find_layout(head, None, choices.rows)
    return read_body(layout, feed, choices, account, hidden, scratch)


def read_workbook(file: BinaryIO, choices: Choices, scratch: IO[bytes]) -> Table:
    """A summary may count the hidden rows or not, so it is sought both ways."""
    sheet, view = workbook.open_sheet(file, choices.sheet, choices.names)
    hidden = Hidden(sorted(view.hidden_rows))
    if hidden.lines:
        unhidden = replace(view, hidden_rows=set())
        with contextlib.suppress(InputError):  # only what is shown can raise a doubt
            whole = read_sheet(sheet, unhidden, choices, Hidden(), io.BytesIO())
            hidden = replace(hidden, summaries=whole.summaries)
    return read_sheet(sheet, view, choices, hidden, scratch)


def read_file(file: BinaryIO, choices: Choices, scratch: IO[bytes]) -> Table:
    """`scratch` holds the cells for as long as the table is in use."""
    if workbook.is_workbook(file):
        return read_workbook(file, choices, scratch)
    if choices.sheet is not None:
        raise InputError(_("--sheet is for .xlsx workbooks, and this is a text file."))
    with text.decoded(file) as source:
        return read_text(source, choices, scratch)
