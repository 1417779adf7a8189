"""Split text into rows of cells, and find out what separates them."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass

from mlsteps.tools.fit.tables.cells import Cell, is_blank, readings
from mlsteps.tools.language import InputError, _

MAX_COLUMNS = 500
DELIMITERS = [
    "\t",
    ";",
    ",",
    "，",
    "；",
    "|",
    " ",
]  # of two that do equally well, the first
HALF_WIDTH = {"，": ",", "；": ";"}  # people who type one of a pair also type the other


@dataclass(frozen=True)
class Record:
    line: int
    cells: list[Cell]  # without the blank ones at its end
    width: int  # with them


def record(line: int, cells: list) -> Record:
    width = len(cells)
    while cells and is_blank(cells[-1]):
        cells.pop()
    if len(cells) > MAX_COLUMNS:
        message = _(
            "Line {line} has over {limit} columns.", line=line, limit=MAX_COLUMNS
        )
        raise InputError(message)
    return Record(line, cells, width)


def with_one_delimiter(text: str, delimiter: str) -> tuple[str, str]:
    if delimiter == " ":
        return text.replace("\t", " ").replace("\u3000", " "), " "
    plain = HALF_WIDTH.get(delimiter, delimiter)
    return text.replace(delimiter, plain), plain


def looks_like_data(cells: list) -> bool:
    return sum(bool(readings(cell)) for cell in cells) >= 2


def split(text: str, delimiter: str, first_line: int = 1) -> Iterator[Record]:
    text, delimiter = with_one_delimiter(text, delimiter)
    lines = (
        line.strip() + "\n" if delimiter == " " else line for line in io.StringIO(text)
    )
    reader, line = (
        csv.reader(lines, delimiter=delimiter, skipinitialspace=True),
        first_line,
    )
    try:
        for cells in reader:
            inner = [part for cell in cells for part in cell.split("\n")[1:]]
            if any(looks_like_data(part.split(delimiter)) for part in inner):
                raise csv.Error  # the quotation has swallowed rows
            yield record(line, cells)
            line = first_line + reader.line_num
    except csv.Error:
        raise InputError(
            _('Line {line} opens a " that is never closed.', line=line)
        ) from None


def find_delimiter(text: str, decimal: str | None) -> str:
    """The one that leaves most rows with numbers, and least else beside them."""
    sample = "".join(text.splitlines(keepends=True)[:200])

    def score(delimiter: str) -> float:
        total = 0.0
        plain, mark = with_one_delimiter(sample, delimiter)
        for line in plain.split("\n"):  # singly, so a stray quote spoils only one
            (cells,) = csv.reader([line], delimiter=mark, skipinitialspace=True)
            cells = [cell for cell in cells[:50] if cell.strip()]
            numbers = sum(bool(readings(cell)) for cell in cells)
            total += numbers / len(cells) if numbers >= 2 else 0
        return total

    present = [mark for mark in DELIMITERS if mark in sample or mark == " "]
    scores = {mark: score(mark) for mark in present}
    exact = max(present[:-1] or present, key=scores.__getitem__)
    if exact == "," and scores[" "] == scores[","] > 0:  # as in 1 200,5
        if decimal is None:
            raise InputError(
                _(
                    "Either commas or spaces could separate these columns. "
                    "Name the decimal mark: --decimal . or --decimal ,"
                )
            )
        return " " if decimal == "," else ","
    # Spaces inside names and dates can make stray numbers: they must win clearly.
    return " " if scores[" "] > 1.2 * scores[exact] else exact
