"""The rows of an .xlsx workbook, as a spreadsheet shows them."""

import contextlib
import itertools
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, BinaryIO
from xml.etree.ElementTree import iterparse

from mlsteps.tools.fit.tables.cells import NO_VALUE, is_value
from mlsteps.tools.fit.tables.records import MAX_COLUMNS, Record, record
from mlsteps.tools.language import InputError, _

MAX_UNPACKED_MB = 200
MAX_ROWS = 2**20
COVER_ROWS = 5  # a sheet with no more rows of numbers than this may be a cover


def is_workbook(file: BinaryIO) -> bool:
    start = file.read(4)
    file.seek(0)
    if not start:
        raise InputError(_("The file is empty."))
    if start == b"\xd0\xcf\x11\xe0":
        raise InputError(
            _("This is an old or a locked Excel file. Save it as plain .xlsx or .csv.")
        )
    return start == b"PK\x03\x04"


@contextlib.contextmanager
def reading_a_workbook() -> Iterator[None]:
    """openpyxl meets a damaged file with errors of every kind."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except InputError:
        raise
    except Exception:
        raise InputError(
            _("This is not an .xlsx workbook, or it is damaged.")
        ) from None


@dataclass
class View:
    """What openpyxl leaves out when it streams a sheet. Columns count from 0."""

    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merged: dict[tuple[int, int], int] = field(default_factory=dict)  # to its last row
    uncomputed: dict[int, list[int]] = field(default_factory=lambda: defaultdict(list))


def is_hidden(element: Any, size: str) -> bool:
    return element.get("hidden") in ("1", "true") or float(element.get(size, 1)) == 0


def find_view(sheet: Any) -> View:
    from openpyxl.utils import coordinate_to_tuple, range_boundaries

    view, line = View(), 0
    zeros, computed = defaultdict(list), set()
    with sheet._get_source() as source:
        for _event, element in iterparse(source):
            tag = element.tag.rpartition("}")[2]
            if tag == "row":
                line = int(element.get("r", line + 1))
                if is_hidden(element, "ht"):
                    view.hidden_rows.add(line)
                element.clear()
            elif tag == "col" and is_hidden(element, "width"):
                last = min(int(element.attrib["max"]), MAX_COLUMNS)
                view.hidden_columns.update(range(int(element.attrib["min"]) - 1, last))
            elif tag == "mergeCell":
                left, top, _right, bottom = range_boundaries(element.attrib["ref"])
                view.merged[top, left - 1] = bottom
            elif tag == "c" and len(element) and element[0].tag.endswith("}f"):
                row, column = coordinate_to_tuple(element.get("r", "A1"))
                stored = element.findtext("{*}v")
                if not stored and element.get("t") != "str":
                    view.uncomputed[row].append(column - 1)
                elif stored == "0":
                    zeros[column - 1].append(row)
                else:
                    computed.add(column - 1)
    # Some programs store 0 for each formula that they write.
    for column in zeros.keys() - computed:
        for row in zeros[column] if len(zeros[column]) > 2 else []:
            view.uncomputed[row].append(column)
    return view


def as_cell(value: Any) -> str:
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        # With an exponent, the point of 1.234 cannot be taken to group thousands.
        return f"{text}e0" if text[-4:-3] == "." else text
    return "" if value is None else str(value)


def stored_rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # some programs write wrong ones
    rows = enumerate(itertools.islice(sheet.values, MAX_ROWS), start=1)
    while True:
        with reading_a_workbook():
            batch = list(itertools.islice(rows, 200))
        if not batch:
            return
        yield from ((line, list(map(as_cell, values))) for line, values in batch)


def shown_rows(sheet: Any, view: View) -> Iterator[Record]:
    """A cell that is merged downwards stands in each of its rows."""
    spanning: dict[int, tuple[int, str]] = {}  # by column: the last row, and the cell
    for line, cells in stored_rows(sheet):
        spanning = {j: span for j, span in spanning.items() if span[0] >= line}
        changes = {j: cell for j, (_last, cell) in spanning.items()}
        changes |= dict.fromkeys(view.uncomputed.get(line, []), NO_VALUE)
        cells += [""] * (max(changes, default=-1) + 1 - len(cells))
        cells = [changes.get(j, cell) for j, cell in enumerate(cells)]
        for j, cell in enumerate(cells):
            if (line, j) in view.merged:
                spanning[j] = view.merged[line, j], cell
        if line not in view.hidden_rows:
            shown = [c for j, c in enumerate(cells) if j not in view.hidden_columns]
            yield record(line, shown)


def weight(sheet: Any, wanted: list[str]) -> tuple[bool, int]:
    """Whether the sheet has the wanted names, and how many rows of numbers it shows."""
    rows = [cells for _line, cells in itertools.islice(stored_rows(sheet), 200)]
    names = {cell.strip().casefold() for cells in rows for cell in cells}
    count = sum(
        any(map(is_value, cells)) and sum(map(bool, cells)) >= 2 for cells in rows
    )
    has_two = any(sum(map(is_value, cells)) >= 2 for cells in rows)
    has_names = all(name.strip().casefold() in names for name in wanted)
    return has_names and count >= 2, count if has_two else min(count, 1)


def choose_sheet(sheets: list[Any], name: str | None, wanted: list[str]) -> Any:
    visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"] or sheets
    if name is not None:
        named = [sheet for sheet in sheets if sheet.title.casefold() == name.casefold()]
        named += [sheet for n, sheet in enumerate(visible, 1) if str(n) == name]
        if named:
            return named[0]
        titles = ", ".join(sheet.title for sheet in sheets)
        raise InputError(
            _("There is no sheet {name!r}. The sheets: {all}", name=name, all=titles)
        )
    weights = {sheet: weight(sheet, wanted) for sheet in visible}
    best = max(visible, key=weights.__getitem__)
    has_names, rows = weights[best]
    rivals = [
        sheet.title
        for sheet, (its_names, its_rows) in weights.items()
        if its_names == has_names and its_rows > max(1, min(COVER_ROWS, rows / 2))
    ]
    if len(rivals) > 1:
        raise InputError(
            _(
                "Several sheets hold a table: {all}. Choose one with --sheet.",
                all=", ".join(rivals),
            )
        )
    return best


def open_sheet(file: BinaryIO, name: str | None, wanted: list[str]) -> tuple[Any, View]:
    """The sheet that holds the data, and how it is shown."""
    import openpyxl

    with reading_a_workbook():
        unpacked = sum(member.file_size for member in zipfile.ZipFile(file).infolist())
        if unpacked > MAX_UNPACKED_MB * 10**6:
            raise InputError(
                _(
                    "The workbook unpacks to over {limit} MB. Save it as .csv.",
                    limit=MAX_UNPACKED_MB,
                )
            )
        book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        sheet = choose_sheet(book.worksheets, name, wanted)
        return sheet, find_view(sheet)
