"""What each column is, judged from all of its cells."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from mlsteps.arrays import Vector
from mlsteps.tools.fit.tables import dates, words
from mlsteps.tools.fit.tables.cells import CURRENCIES, Form, is_value, read_cell
from mlsteps.tools.fit.tables.grid import Batch, Grid, Tally
from mlsteps.tools.fit.tables.layout import Layout
from mlsteps.tools.language import _

# How dates are written as numbers, with the range that each way spans.
NUMERIC_DATES = {
    "yyyymmdd": (1900_01_01, 2100_12_31),
    "yyyymm": (1900_01, 2100_12),
    "yyyy.mm": (1900, 2101),
}


@dataclass(eq=False)
class Column:
    """`kind` is number, index, date, class, text, empty or unreadable."""

    position: int  # in the file, counted from 0
    slot: int  # in the grid
    headers: list[str]
    sample: list[str]  # its first cells
    codes: dict[Form, int]  # the grid's
    tallies: dict[Form, Tally]
    kind: str = "text"
    unit: str = ""
    date_style: str = ""  # a key of NUMERIC_DATES, or "mdy"
    origin: float = 0.0  # of dates: the first, in days since 1970
    factors: dict[Form, float] = field(default_factory=dict)  # of those that it reads
    doubts: dict[Form, str] = field(default_factory=dict)  # if a fitted row has one

    @property
    def name(self) -> str:
        return " ".join(self.headers) or _("column {n}", n=self.position + 1)

    def of_kind(self, *kinds: str) -> dict[Form, Tally]:
        return {f: tally for f, tally in self.tallies.items() if f.kind in kinds}

    def count(self, *kinds: str) -> int:
        return sum(tally.count for tally in self.of_kind(*kinds).values())

    def look_up(self, table: dict[Form, float], batch: Batch, default: float) -> Vector:
        by_code = np.full(len(self.codes), default, float)
        for form in table.keys() & self.tallies.keys():
            by_code[self.codes[form]] = table[form]
        return by_code.take(batch.codes[self.slot])

    def values(self, batch: Batch) -> Vector:
        """Its numbers, with nan for a gap. A date is in days since `origin`."""
        values = batch.values[self.slot] * self.look_up(self.factors, batch, np.nan)
        if self.kind != "date":
            return values
        if self.date_style == "mdy":
            either = self.look_up({Form("date", unit="either"): 1}, batch, 0)
            values = np.where(either, dates.swap_day_and_month(values), values)
        places = self.look_up({form: form.places for form in self.factors}, batch, 0)
        return self.days(values, self.date_style, places)

    def days(self, values: Vector, style: str, places: Vector) -> Vector:
        if style == "yyyymm":
            values = 100 * values + 1
        elif style == "yyyy.mm":
            values = dates.from_year_dot_month(values, places)
        return dates.to_days(np.where(values > 1e7, values, np.nan)) - self.origin


def unit_counts(column: Column) -> Counter[str]:
    units: Counter[str] = Counter()
    for form, tally in column.of_kind("number").items():
        units[form.unit] += tally.count
    return units


def is_unit(unit: str) -> bool:
    return unit in CURRENCIES.values() or bool(words.KNOWN_UNIT.fullmatch(unit))


def holds_names(column: Column) -> bool:
    """Such as 12A and 7B, or 1st and 2nd, which only look like numbers with units."""
    units = unit_counts(column)
    commonest, count = units.most_common(1)[0]
    if commonest in words.ORDINAL_UNITS:
        return True
    known = sum(n for unit, n in units.items() if not unit or is_unit(unit))
    return max(count, known) < 0.7 * units.total()


def is_index(column: Column, is_first: bool, table_has_names: bool) -> bool:
    values = [read_cell(cell)[0] for cell in column.sample if is_value(cell)]
    are_keys = len(set(values)) == len(values) and not any(v % 1 for v in values)
    if any(map(words.IDENTIFIER.fullmatch, column.headers)):
        return True
    if any(map(words.NUMBERING.fullmatch, column.headers)):
        return are_keys
    counts = len(values) > 2 and values[0] in (0, 1) and {*np.diff(values)} == {1}
    is_unnamed = is_first and not column.headers
    return is_unnamed and (counts or (table_has_names and are_keys))


def find_kind(column: Column) -> str:
    numbers, dated = column.count("number"), column.count("date")
    broken, (yes, no) = (
        column.count("garbled", "formula"),
        map(column.count, ["yes", "no"]),
    )
    # The labels of summaries may stand in any column, and say nothing about it.
    text = sum(t.count for f, t in column.of_kind("text").items() if not f.label)
    present = numbers + dated + broken + yes + no + text
    if not present:
        return "text" if column.count("text") else "empty"
    if yes + no >= 0.8 * present and (
        min(yes, no) or column.count("missing") or not text
    ):
        return "class"
    if 2 * dated > present:
        return "date"
    if numbers and holds_names(column):
        return "text"
    if 2 * numbers > present:
        return "number"
    if column.count("formula") or 3 * (numbers + broken) > present:
        return "unreadable"
    return "text"


def read_as_dates(column: Column, grid: Grid) -> bool:
    """Take a column of numbers for dates, if every one of them is a date."""
    numbers = column.of_kind("number")
    low = min(tally.low for tally in numbers.values())
    high = max(tally.high for tally in numbers.values())
    places = max(form.places for form in numbers)
    is_named = any(map(words.DATE_NAME.fullmatch, column.headers))
    if any(form.unit or form.scale != 1 for form in numbers):
        return False
    for style, (first, last) in NUMERIC_DATES.items():
        if style == "yyyy.mm" and not (places == 2 or (places == 1 and is_named)):
            continue
        if first <= low <= high <= last and (is_named or column.count("number") > 3):
            column.kind, column.date_style = "date", style
            column.factors = dict.fromkeys(numbers, 1.0)
            real = sum(np.isfinite(column.values(b)).sum() for b in grid.batches())
            if real >= column.count("number") * (0.8 if is_named else 1):
                return True
    column.kind, column.date_style, column.factors = "number", "", {}
    return False


def settle_date_order(column: Column) -> None:
    column.factors = dict.fromkeys(column.of_kind("date"), 1.0)
    orders = {form.unit for form in column.factors}
    column.date_style = "mdy" if "mdy" in orders else ""
    either = Form("date", unit="either")
    if either in column.tallies and ("mdy" in orders) == ("dmy" in orders):
        column.doubts[either] = _(
            "Line {line}: in {cell!r}, either the day or the month may come first. "
            "Write dates as 2024-01-31.",
            line=column.tallies[either].line,
            cell=column.tallies[either].cell,
        )


def find_columns(layout: Layout, grid: Grid) -> list[Column]:
    columns, forms = [], list(grid.forms)
    has_names = bool(layout.header_rows)
    for slot, (position, headers) in enumerate(layout.headers.items()):
        tallies = {forms[code]: tally for code, tally in grid.tallies[slot].items()}
        sample = [row.at(position).strip() for row in layout.body]
        column = Column(position, slot, headers, sample, grid.forms, tallies)
        column.kind = find_kind(column)
        is_first = all(other.kind != "number" for other in columns)
        if column.kind == "date":
            settle_date_order(column)
        elif column.kind == "number" and not read_as_dates(column, grid):
            is_numbering = is_index(column, is_first, has_names and not slot)
            column.kind = "index" if is_numbering else "number"
        columns.append(column)
    return columns
