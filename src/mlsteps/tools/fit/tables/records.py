"""Split text into rows of cells, and find out what separates them."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from mlsteps.tools.fit.tables.cells import is_value, kind_of
from mlsteps.tools.language import InputError, _

MAX_COLUMNS = 500
# Of two delimiters that do equally well, the earlier one is taken.
DELIMITERS = ["\t", ";", ",", "，", "；", "|", " "]
HALF_WIDTH = {"，": ",", "；": ";"}  # people who type one of a pair also type the other


class Record(NamedTuple):
    line: int
    cells: list[str]

    def at(self, position: int) -> str:
        return self.cells[position] if position < len(self.cells) else ""

    @property
    def is_blank(self) -> bool:
        return not "".join(self.cells).strip()


def record(line: int, cells: list[str]) -> Record:
    if len(cells) > MAX_COLUMNS:
        if "".join(cells[MAX_COLUMNS:]).strip():
            message = _(
                "Line {line} has over {limit} columns.", line=line, limit=MAX_COLUMNS
            )
            raise InputError(message)
        del cells[MAX_COLUMNS:]
    return Record(line, cells)


def with_one_delimiter(text: str, delimiter: str) -> tuple[str, str]:
    if delimiter == " ":
        return text.replace("\t", " ").replace("\u3000", " "), " "
    plain = HALF_WIDTH.get(delimiter, delimiter)
    return text.replace(delimiter, plain), plain


def has_swallowed_rows(lines: list[str], cells: list[str], delimiter: str) -> bool:
    """Whether a row spans these lines only because of a stray quotation mark."""
    try:
        list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    # A " that means "as above" closes the one before it.
    return any(cell.startswith(delimiter) and "\n" in cell for cell in cells)


def split(text: str, delimiter: str, first_line: int = 1) -> Iterator[Record]:
    text, delimiter = with_one_delimiter(text, delimiter)
    lines = io.StringIO(text).readlines()
    if delimiter == " ":
        lines = [line.strip() + "\n" for line in lines]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = first_line
    try:
        for cells in reader:
            following = first_line + reader.line_num
            own = lines[line - first_line : following - first_line]
            if len(own) > 1 and has_swallowed_rows(own, cells, delimiter):
                raise csv.Error
            yield record(line, cells)
            line = following
    except csv.Error:
        raise InputError(
            _('Line {line} opens a " that is never closed.', line=line)
        ) from None


def delimiter_score(lines: list[str], delimiter: str) -> float:
    """High if it leaves many rows with values, and little else beside them."""
    total = 0.0
    for line in lines:  # one at a time, so that a stray quote spoils only its own
        text, mark = with_one_delimiter(line, delimiter)
        (cells,) = csv.reader([text], delimiter=mark, skipinitialspace=True)
        filled = [cell for cell in cells[:50] if cell.strip()]
        if len(cells) > 1 and (values := sum(map(is_value, filled))):
            # A cell such as "5;40" shows that the line was cut in the wrong places.
            is_torn = any(re.search(r"\t|\d;|;\d", cell) for cell in filled)
            garbled = sum(kind_of(cell) == "garbled" for cell in filled)
            share = (values + len(filled) - garbled) / (2 * len(filled))
            total += share * (1 if values >= 2 else 0.5) * (0.3 if is_torn else 1)
    return total


def find_delimiter(text: str, decimal: str | None) -> str:
    lines = text.split("\n", 200)[:200]
    present = [mark for mark in DELIMITERS[:-1] if any(mark in line for line in lines)]
    scores = {mark: delimiter_score(lines, mark) for mark in [*present, " "]}
    exact = max(present or [" "], key=scores.__getitem__)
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
    margin = 1.2 if exact in (",", "，") else 2.1
    return " " if scores[" "] > margin * scores[exact] else exact
