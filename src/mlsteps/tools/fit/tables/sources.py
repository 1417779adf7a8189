"""A text file in pieces, or a workbook's rows."""

import contextlib
import io
import itertools
import math
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any, BinaryIO

from mlsteps.tools.fit.tables.cells import Cell
from mlsteps.tools.fit.tables.records import Record, looks_like_data, record
from mlsteps.tools.language import InputError, _
from mlsteps.tools.user_files import find_encoding

MAX_LINE = 100_000  # characters
MAX_UNPACKED_MB = 200
HEAD = 100_000  # characters that are read row by row, and show the layout
PIECE = 4_000_000
SAMPLE_ROWS = 1000


def sample_bytes(file: BinaryIO) -> bytes:
    """Whole lines from both ends, where the words of a table of numbers are."""
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    head = file.read(2 * HEAD)
    if size > 2 * HEAD:
        file.seek(max(size - HEAD // 10, 2 * HEAD))
        tail = file.read()
        head = head[: head.rfind(b"\n")] + (
            tail[tail.find(b"\n") :] if b"\n" in tail else b""
        )
    file.seek(0)
    return head


def text_pieces(file: BinaryIO) -> Iterator[tuple[int, str]]:
    """Each piece is whole lines, and comes with the number of its first."""
    encoding = find_encoding(sample_bytes(file))
    text, line = io.TextIOWrapper(file, encoding, errors="replace"), 1
    try:
        for size in itertools.chain([HEAD], itertools.repeat(PIECE)):
            piece = text.read(size) + text.readline(MAX_LINE + 1)
            if not piece:
                return
            for _try in range(50):  # a quoted cell may hold line breaks
                if '"' not in piece or piece.count('"') % 2 == 0:
                    break
                piece += text.readline(MAX_LINE + 1)
            require_short_lines(piece, line)
            piece += "" if piece.endswith("\n") else "\n"
            yield line, piece
            line += piece.count("\n")
    finally:
        if not file.closed:
            text.detach()


def require_short_lines(piece: str, first_line: int) -> None:
    start = 0
    while len(piece) - start > MAX_LINE:
        end = piece.rfind("\n", start, start + MAX_LINE + 1)
        if end < 0:
            line = first_line + piece.count("\n", 0, start)
            message = _(
                "Line {line} is over {limit:,} characters long.",
                line=line,
                limit=MAX_LINE,
            )
            raise InputError(message)
        start = end + 1


def is_workbook(file: BinaryIO) -> bool:
    file.seek(0)
    start = file.read(4)
    if not start:
        raise InputError(_("The file is empty."))
    if start == b"\xd0\xcf\x11\xe0":
        raise InputError(
            _("This is an old or a locked Excel file. Save it as plain .xlsx or .csv.")
        )
    return start == b"PK\x03\x04"


def as_cell(value: Any) -> Cell:
    if type(value) in (int, float) and abs(value) < 1e308 and math.isfinite(value):
        return float(value)
    return "" if value is None else str(value)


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


def sheet_batches(sheet: Any) -> Iterator[list[Record]]:
    sheet.reset_dimensions()  # some programs write wrong ones
    rows = enumerate(itertools.islice(sheet.values, 2**20), start=1)
    records = (record(line, list(map(as_cell, values))) for line, values in rows)
    filled = (each for each in records if each.cells)
    while True:
        with reading_a_workbook():
            batch = list(itertools.islice(filled, SAMPLE_ROWS))
        if not batch:
            return
        yield batch


def workbook_batches(file: BinaryIO) -> tuple[str, Iterator[list[Record]]]:
    """The name and the rows of the first sheet that holds a table."""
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
    for sheet in sorted(
        book.worksheets, key=lambda sheet: sheet.sheet_state != "visible"
    ):
        batches = sheet_batches(sheet)
        first = next(batches, [])
        if sum(looks_like_data(row.cells) for row in first) >= 2:
            return sheet.title, itertools.chain([first], batches)
    return "", iter([[]])
