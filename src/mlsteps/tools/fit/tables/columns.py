"""From a table's first rows: where the data starts, and what each column is."""

import itertools
import re
from collections import Counter
from dataclasses import dataclass

from mlsteps.tools.fit.tables.cells import (
    Cell,
    first_values,
    is_blank,
    is_missing,
    is_text,
    readings,
)
from mlsteps.tools.fit.tables.records import Record, looks_like_data
from mlsteps.tools.language import InputError, _

INDEX_NAME = re.compile(
    r"(?i)#|id|idx|index|no\.?|nr\.?|row|unnamed: 0|.*[ _]id|序号|编号|学号|date|日期"
)


@dataclass
class Column:
    position: int  # counted from 0
    headers: list[str]
    is_numeric: bool
    is_index: bool
    decimal: str | None  # None: no cell has shown which mark it uses
    has_percentages: bool

    @property
    def name(self) -> str:
        return " ".join(self.headers) or _("column {n}", n=self.position + 1)


@dataclass
class Layout:
    columns: list[Column]
    first_line: int  # of the data
    ignored: list[int]  # the lines above it that are neither blank nor headers
    delimiter: str | None  # None for a workbook


def cell_at(row: Record, position: int) -> Cell:
    return row.cells[position] if position < len(row.cells) else ""


def mostly_numbers(cells: list[Cell]) -> bool:
    present = [cell for cell in cells if not is_missing(cell)]
    return 2 * sum(not is_text(cell) for cell in present) > len(present)


def decimal_mark(cells: list[Cell]) -> str | None:
    votes = Counter(next(iter(r)) for r in map(readings, cells) if len(r) == 1)
    return votes.most_common(1)[0][0] if votes else None


def is_header_of_numbers(first: Record, rest: list[Record], numeric: list[int]) -> bool:
    """Years as names, or the 0, 1, 2 that pandas writes, above values unlike them."""
    top = first_values([cell_at(first, j) for j in numeric])
    below = first_values(
        [cell_at(row, j) for row in rest for j in numeric[-len(top) :]]
    )
    if all(1900 <= v <= 2100 and v % 1 == 0 for v in top) and len(set(top)) == len(top):
        return bool(below) and not any(1800 <= value <= 2200 for value in below)
    is_count = [cell for cell in first.cells if cell != ""] == list(
        map(str, range(len(top)))
    )
    return is_count and len(below) > 8 and all(value % 1 for value in below)


def find_start(rows: list[Record], numeric: list[int]) -> int:
    """The first row of data, even if it has gaps."""
    start = next(
        i
        for i, row in enumerate(rows)
        if looks_like_data([cell_at(row, j) for j in numeric])
    )
    while start:
        cells = [cell_at(rows[start - 1], j) for j in numeric]
        has_gaps = not any(map(is_text, cells)) and not all(map(is_blank, cells))
        is_rule = all(set(str(cell)) <= set("- ") for cell in cells)
        is_lone = rows[start - 1].width == 1  # a title such as 2024
        if not has_gaps or is_rule or is_lone:
            break
        start -= 1
    if not find_headers(rows[:start], numeric) and is_header_of_numbers(
        rows[start], rows[start + 1 :], numeric
    ):
        return start + 1
    return start


def find_headers(above: list[Record], numeric: list[int]) -> list[Record]:
    """Up to two rows that name the columns, the upper first."""

    def names_columns(row: Record) -> bool:
        named = sum(
            not is_missing(cell) and set(str(cell)) != {"-"} for cell in row.cells
        )
        return named >= max(2, len(numeric) // 2)

    found = [row for row in above[-3:] if names_columns(row)][-2:]
    if len(found) == 2 and (
        found[1].line - found[0].line > 2 or found[0].width != found[1].width
    ):
        return found[1:]
    return found


def header_text(cell: Cell) -> str:
    text = f"{cell:g}" if isinstance(cell, float) else " ".join(cell.split())
    return "".join(filter(str.isprintable, text))


def align(
    header: Record, width: int, delimiter: str | None, has_labels: bool
) -> list[str]:
    names = [header_text(cell) for cell in header.cells]
    if delimiter == " " and names[0] == "#" and len(names) > width:
        names = names[1:]
    if names[0].startswith("# "):  # as np.savetxt writes it
        names[0] = names[0][2:]
    if header.width == width - 1 and has_labels:  # R leaves its row names unnamed
        return ["", *names]
    if delimiter == " " and len(names) != width:
        return []  # the names hold spaces, and cannot be told apart
    return names


def is_counter(cells: list[Cell]) -> bool:
    values = first_values(cells)
    steps = {b - a for a, b in itertools.pairwise(values)}
    return len(values) > 2 and values[0] in (0, 1) and steps == {1}


def no_table(rows: list[Record]) -> InputError:
    message = _("I found no table with two columns of numbers.")
    for row in rows[-1:]:
        for cell in filter(has_unit, row.cells):
            hint = _(
                "Line {line} has {cell!r}: move units to the header.",
                line=row.line,
                cell=cell,
            )
            return InputError(f"{message} {hint}")
    return InputError(message)


def has_unit(cell: Cell) -> bool:
    return is_text(cell) and bool(re.fullmatch(r"\s*-?[\d.,]+ ?\D{1,8}\d?", str(cell)))


def find_layout(records: list[Record], delimiter: str | None) -> Layout:
    rows = [row for row in records if row.cells]
    data = [row for row in rows if looks_like_data(row.cells)]
    if not data:
        raise no_table(rows)
    width = Counter(row.width for row in data).most_common(1)[0][0]
    width = max(len(row.cells) for row in data) if delimiter is None else width
    regular = [row for row in data if row.width == width or delimiter != " "]
    numeric = [
        j for j in range(width) if mostly_numbers([cell_at(r, j) for r in regular])
    ]
    if not any(looks_like_data([cell_at(row, j) for j in numeric]) for row in rows):
        raise no_table(rows)
    start = find_start(rows, numeric)
    headers = find_headers(rows[:start], numeric)
    body = [
        row for row in regular if start < len(rows) and row.line >= rows[start].line
    ]
    has_labels = 0 not in numeric or is_counter([row.cells[0] for row in body])
    names = [align(header, width, delimiter, has_labels) for header in headers]
    if (
        delimiter == ","
        and headers
        and max(headers[-1].width, len(names[-1])) <= numeric[-1]
    ):
        raise InputError(
            _(
                "The rows have more columns than line {line} has names. If the numbers "
                "hold commas, save the table with semicolons or as .xlsx.",
                line=headers[-1].line,
            )
        )
    columns = []
    for j in range(max([width, *map(len, names)])):
        cells = [cell_at(row, j) for row in body]
        own = list(dict.fromkeys(row[j] for row in names if j < len(row) and row[j]))
        is_numeric = mostly_numbers(cells)
        is_index = any(map(INDEX_NAME.fullmatch, own)) or (
            not own
            and j == numeric[0]
            and (is_counter(cells) or (any(names) and not j))
        )
        decimal = decimal_mark(cells) if is_numeric else None
        has_percentages = any(
            str(cell).rstrip().endswith(("%", "％")) for cell in cells
        )
        columns.append(Column(j, own, is_numeric, is_index, decimal, has_percentages))
    used = list(itertools.compress(headers, names))
    ignored = [row.line for row in rows[:start] if row not in used]
    return Layout(columns, rows[start - 1].line + 1 if start else 1, ignored, delimiter)


def settle_decimals(layout: Layout, chosen: str | None) -> None:
    """A column that shows no mark of its own follows the others, if they agree."""
    shown = {column.decimal for column in layout.columns} - {None}
    common = shown.pop() if len(shown) == 1 else None
    for column in layout.columns:
        column.decimal = chosen or column.decimal or common
