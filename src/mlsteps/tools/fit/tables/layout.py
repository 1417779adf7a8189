"""From a table's first rows: which columns it has, their names, and where it starts."""

import itertools
from collections import Counter
from dataclasses import dataclass

import numpy as np

from mlsteps.tools.fit.tables.cells import is_value, is_word, kind_of, read_cell
from mlsteps.tools.fit.tables.lines import Ranges, within
from mlsteps.tools.fit.tables.records import Record
from mlsteps.tools.language import InputError, _

SAMPLE_ROWS = 300
MOST_HEADERS = 3


@dataclass(frozen=True)
class Layout:
    delimiter: str | None  # None for a workbook
    width: int
    headers: dict[int, list[str]]  # by position from 0; notes beside it are left out
    header_rows: list[Record]
    body: list[Record]  # its first rows
    titles: list[int]  # the lines above it that are not headers


def no_table() -> InputError:
    return InputError(_("I found no table with two columns of numbers."))


def is_numeric(cell: str) -> bool:
    return kind_of(cell) in ("number", "date", "garbled", "formula")


def is_name(cell: str) -> bool:
    """Not a rule such as -----."""
    return any(map(str.isalnum, cell)) or cell.strip() in ("#", "%", "№")


def is_year(cell: str) -> bool:
    value, form = read_cell(cell)
    return form.kind == "number" and value % 1 == 0 and 1900 <= value <= 2100


def without_side_notes(rows: list[Record], width: int) -> list[int]:
    """Beyond an empty column, only what runs the table's whole length is part of it."""
    filled = [{row.line for row in rows if row.at(j).strip()} for j in range(width)]
    groups = [
        list(group)
        for is_used, group in itertools.groupby(range(width), lambda j: bool(filled[j]))
        if is_used
    ]
    counts = [sum(is_numeric(row.at(j)) for row in rows) for j in range(width)]
    main = max(groups, key=lambda group: sum(counts[j] for j in group))
    fullest = max(main, key=counts.__getitem__)
    lines = {row.line for row in rows if is_numeric(row.at(fullest))}
    return [
        j
        for group in groups
        if group is main
        or any(len(filled[j] & lines) >= 0.9 * len(lines) for j in group)
        for j in group
    ]


def numeric_columns(rows: list[Record], positions: list[int]) -> list[int]:
    """Those with numbers in most of their cells, and in more than a title's few."""
    counts = {j: sum(is_numeric(row.at(j)) for row in rows) for j in positions}
    return [
        j
        for j in positions
        if counts[j] > sum(is_word(row.at(j)) for row in rows)
        and counts[j] >= max(counts.values()) / 3
    ]


def is_full_header(row: Record, numeric: list[int]) -> bool:
    cells = [row.at(j) for j in numeric]
    if not is_name(cells[0]) and len(cells) > 2:  # an index often has no name
        cells = cells[1:]
    words = sum(is_word(cell) and is_name(cell) for cell in cells)
    return (
        all(map(is_name, cells))
        and 2 * words >= len(cells)
        and all(is_year(cell) or not is_value(cell) for cell in cells)
        and (words == len(cells) or not any(map(is_value, cells)))
        and sum(map(is_name, row.cells)) >= 2
    )


def has_data(row: Record, numeric: list[int]) -> bool:
    """A lone cell is a title, even if it is a year."""
    cells = [row.at(j) for j in numeric]
    has_numbers = any(is_value(cell) or kind_of(cell) == "formula" for cell in cells)
    return has_numbers and len(row.cells) > 1


def find_start(rows: list[Record], numeric: list[int]) -> int:
    """The first row of data. A few rows of numbers above the header are its title."""
    data = [i for i, row in enumerate(rows) if has_data(row, numeric)]
    if not data:
        raise no_table()
    headers = [i for i, row in enumerate(rows[:60]) if is_full_header(row, numeric)]
    start = data[0]
    for header in headers:
        below = [i for i in data if i > header]
        above = [i for i in data if start <= i < header]
        full = [i for i in above if all(is_value(rows[i].at(j)) for j in numeric)]
        is_apart = rows[header].line > rows[header - 1].line + 1
        earlier = [rows[i].cells for i in headers if i < start]
        if earlier:  # then this row may just be two bad cells, or the header again
            is_title = is_apart and len(full) <= 1 and rows[header].cells not in earlier
            is_title = is_title or not full
        else:
            is_title = len(full) <= (8 if is_apart else 3)
        if above and is_title and len(below) > len(full):
            start = below[0]
    return start


def values_below(rows: list[Record], position: int) -> list[float]:
    return [read_cell(r.at(position))[0] for r in rows if is_value(r.at(position))]


def is_header_of_numbers(rows: list[Record], numeric: list[int], named: bool) -> bool:
    """Whether the first of these rows holds years, dates or 0, 1, 2 as names.

    `named` says that a header stands above it already.
    """
    first, rest = rows[0], rows[1:]
    top = {j: first.at(j) for j in numeric if is_value(first.at(j))}
    below = {j: values_below(rest, j) for j in top}
    if not top or not all(below.values()) or len(set(top.values())) < len(top):
        return False
    counted = [abs(read_cell(cell)[0]) for cell in top.values()]  # (1) is negative
    if len(top) > 1 and counted[0] <= 2 and set(np.diff(counted)) == {1}:
        from_zero = counted[0] == 0 and not named
        return len(rest) > 4 and all(
            min(values) > max(10, np.ptp(values) / 5)
            or (from_zero and all(value % 1 for value in values))
            for values in below.values()
        )
    if all(kind_of(cell) == "date" for cell in top.values()):
        return all(kind_of(rest[0].at(j)) == "number" for j in top)
    if not all(map(is_year, top.values())):
        return False
    if any(all(1800 <= v <= 2200 and v % 1 == 0 for v in below[j]) for j in top):
        units = [{read_cell(row.at(j))[1].unit for row in rows[:2]} for j in top]
        return all(len(each) > 1 for each in units)
    has_words = any(is_word(first.at(j)) for j in numeric)
    lacks_label = not first.at(0).strip() and all(row.at(0).strip() for row in rest)
    stand_out = (all if named else any)(
        not min(below[j]) / 1.5 <= read_cell(cell)[0] <= 1.5 * max(below[j])
        or not cell.strip().isdecimal()
        for j, cell in top.items()
    )
    if len(top) == 1 or named:
        return (len(top) > 1 and (stand_out or lacks_label)) or (
            has_words and not named
        )
    if stand_out or has_words or lacks_label or len(top) > 2:
        return True
    raise InputError(
        _(
            "Line {line} may be a header of years, or the first row of data. "
            "Say which: --rows {next}- or --rows {line}-",
            line=first.line,
            next=rest[0].line,
        )
    )


def find_headers(above: list[Record], numeric: list[int]) -> list[Record]:
    """The rows that name the columns, the upper first."""

    def names_columns(row: Record, least: int) -> bool:
        names = {cell for cell in row.cells if is_name(cell)}
        # A title may stand over the first column, so that one counts only if alone.
        over_numbers = sum(is_name(row.at(j)) for j in numeric[1:] or numeric)
        return len(names) >= least and (over_numbers > 0 or len(names) > 1)

    found = [row for row in above[-4:] if names_columns(row, 2)][-1:]
    for row in reversed(above[-6:]):
        if found and row.line == found[0].line - 1 and len(found) < MOST_HEADERS:
            is_text = not any(is_value(c) and not is_year(c) for c in row.cells)
            is_upper = is_full_header(row, numeric) or not row.at(0).strip()
            lacks_names = not all(is_name(found[0].at(j)) for j in numeric)
            repeats = len({found[0].at(j) for j in numeric}) < len(numeric)
            is_needed = lacks_names or repeats
            least = 1 if is_needed else 2
            if is_text and (is_upper or is_needed) and names_columns(row, least):
                found.insert(0, row)
    # A row of units below the names may have only one cell.
    units = [row for row in above[-1:] if found and row.line == found[-1].line + 1]
    return found + [r for r in units if not r.at(0).strip() and names_columns(r, 1)]


def header_names(header: Record, width: int, delimiter: str | None) -> list[str]:
    names = [
        "".join(filter(str.isprintable, " ".join(c.split()))) for c in header.cells
    ]
    if delimiter == " " and names[0] == "#" and len(names) > width:
        names = names[1:]
    names[0] = names[0].removeprefix("# ")  # as np.savetxt writes it
    return names


def name_columns(
    header_rows: list[Record], body: list[Record], width: int, delimiter: str | None
) -> list[list[str]]:
    """The names over each column, from the top down."""
    labels = [row.at(0).strip() for row in body]
    counts = [[str(i + first) for i in range(len(labels))][:20] for first in (0, 1)]
    has_row_names = labels[:20] in counts or not any(map(is_value, labels))
    has_row_names &= delimiter is not None and any(row.at(width - 1) for row in body)
    rows = []
    for header in header_rows:
        names = header_names(header, width, delimiter)
        if len(names) == width - 1 and has_row_names:  # R leaves them unnamed
            names = ["", *names]
        if delimiter != " " or len(names) == width:  # or the names hold spaces
            rows.append(names)
    size = max([width, *map(len, rows)])
    rows = [names + [""] * (size - len(names)) for names in rows]
    for upper, lower in itertools.pairwise(rows):
        for j in range(1, size):  # a merged cell names all the columns below it
            if not upper[j] and lower[j] and lower.count(lower[j]) > 1:
                upper[j] = upper[j - 1]
    return [list(dict.fromkeys(row[j] for row in rows if row[j])) for j in range(size)]


def only_at(positions: list[int], row: Record) -> Record:
    """The row with its other cells made blank."""
    cells = [cell if j in positions else "" for j, cell in enumerate(row.cells)]
    return Record(row.line, cells)


def start_below_names(rows: list[Record], numeric: list[int]) -> int:
    """`find_start`, but below a header of numbers, and above first rows of gaps."""
    start = find_start(rows, numeric)
    is_named = any(is_full_header(row, numeric) for row in rows[:start][-3:])
    start += is_header_of_numbers(rows[start:], numeric, is_named)
    while start and is_gap(rows[start - 1], numeric, rows[: start - 1]):
        start -= 1
    return start


def headers_of_range(above: list[Record], numeric: list[int]) -> list[Record]:
    """A range may start some way below the header, or right below one of years."""
    found = find_headers(above, numeric)
    if any(is_full_header(row, numeric) for row in found):
        return found
    named = [i for i, row in enumerate(above) if is_full_header(row, numeric)]
    if named and not all(map(is_year, filter(is_value, above[-1].cells))):
        return find_headers(above[: named[-1] + 1], numeric)
    if not named and len(above) > 1 and has_data(above[-2], numeric):
        return []
    return found


def find_layout(
    records: list[Record], delimiter: str | None, ranges: Ranges | None
) -> Layout:
    """`records` are the first that are not blank, or those around the first range."""
    chosen = [r for r in records if not ranges or within(np.array(r.line), ranges)]
    data = [
        row for row in chosen if len(row.cells) > 1 and any(map(is_value, row.cells))
    ]
    if not data:
        raise no_table()
    usual = Counter(len(row.cells) for row in data).most_common(1)[0][0]
    if delimiter == " ":
        data = [row for row in data if len(row.cells) == usual]
    width = usual if delimiter == " " else max(len(row.cells) for row in chosen)
    positions = without_side_notes(data if delimiter == " " else chosen, width)
    numeric = numeric_columns(data, positions)
    if not numeric:
        raise no_table()
    if len(positions) < width:
        records = [only_at(positions, row) for row in records]
    rows = [row for row in records if not row.is_blank]
    if ranges:
        lines = {row.line for row in data}
        start = next(i for i, row in enumerate(rows) if row.line in lines)
        header_rows = headers_of_range(rows[:start], numeric)
        body = [row for row in rows[start:] if row.line in lines]
    else:
        start = start_below_names(rows, numeric)
        header_rows, body = find_headers(rows[:start], numeric), rows[start:]
    names = name_columns(header_rows, body, usual if delimiter else width, delimiter)
    names += [[] for _j in range(len(names), width)]
    header_rows = header_rows if any(names) else []
    headers = {
        j: own
        for j, own in enumerate(names)
        if own or (j in positions and j < usual and not any(names)) or j in numeric
        or (j in positions and j < numeric[-1])
    }  # fmt: skip
    titles = [row.line for row in rows[:start] if row not in header_rows]
    return Layout(
        delimiter, max(usual, max(headers) + 1), headers, header_rows, body, titles
    )


def is_gap(row: Record, numeric: list[int], above: list[Record]) -> bool:
    """A first row of data with no value that can be read, below its header."""
    kinds = {kind_of(row.at(j)) for j in numeric} - {"blank"}
    is_rule = all(len(row.at(j)) > 1 and not is_name(row.at(j)) for j in numeric)
    return (
        bool(kinds)
        and kinds <= {"missing", "garbled"}
        and not is_rule
        and any(is_full_header(each, numeric) for each in above[-5:])
    )


def is_sideways(layout: Layout, wanted: list[str]) -> bool:
    """Whether each variable is a row, named in the first column."""
    first = min(layout.headers)
    labels = {row.at(first).strip().casefold() for row in layout.body}
    names = {name.casefold() for own in layout.headers.values() for name in own}
    if any(name.strip().casefold() in labels - names for name in wanted):
        return not any(map(is_value, labels))
    rows = [row for row in layout.body if sum(map(is_value, row.cells)) > 2]
    if wanted or not rows or not all(is_word(row.at(first)) for row in rows):
        return False
    periods = [name for name in names if is_year(name) or kind_of(name) == "date"]
    corner = set(layout.headers[first]) & {"指标", "项目", "Indicator", "Variable"}
    is_wide = sum(map(is_value, rows[0].cells)) > len(rows) > 1
    return is_wide or (len(periods) > 2 and bool(corner))


def transposed(layout: Layout) -> list[Record]:
    """Its columns as records, whose line numbers are those of the columns."""
    rows = layout.header_rows[-1:] + layout.body
    rows = [row for row in rows if sum(bool(cell.strip()) for cell in row.cells) > 1]
    return [Record(j + 1, [row.at(j) for row in rows]) for j in layout.headers]


def second_table(layout: Layout, line: int) -> InputError:
    return InputError(
        _(
            "A second table seems to start at line {line}. Choose one: "
            "--rows {first}-{last} or --rows {next}-",
            line=line,
            first=layout.body[0].line,
            last=line - 1,
            next=line + 1,
        )
    )
