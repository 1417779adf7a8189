"""What each column is, judged from all of its cells."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from mlsteps.arrays import Vector
from mlsteps.tools.fit.tables import dates, words
from mlsteps.tools.fit.tables.cells import CURRENCIES, Form
from mlsteps.tools.fit.tables.grid import Batch, Grid, Tally
from mlsteps.tools.fit.tables.layout import Layout
from mlsteps.tools.fit.tables.numbering import is_numbering
from mlsteps.tools.language import _

# How dates are written as numbers, with the range that each way spans.
NUMERIC_DATES = {
    "yyyymmdd": (1900_01_01, 2100_12_31),
    "yyyymm": (1900_01, 2100_12),
    "yyyy.mm": (1900, 2101),
    "serial": (10_000, 80_000),  # a spreadsheet's count of days
}
SERIAL_OF_1970 = 25_569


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
        if style == "serial":
            return values - SERIAL_OF_1970 - self.origin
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


def holds_amounts(column: Column) -> bool:
    """Such as prices in a currency that is not known here: kr 1630."""
    with_digits = sum(any(map(str.isdecimal, cell)) for cell in column.sample)
    is_named = any(map(words.AMOUNT.fullmatch, column.headers))
    return is_named and 2 * with_digits > len(column.sample)


def find_kind(column: Column) -> str:
    numbers, dated = column.count("number"), column.count("date")
    broken = column.count("garbled", "formula")
    yes, no = column.count("yes"), column.count("no")
    # The labels of summaries may stand in any column, and say nothing about it.
    text = sum(t.count for f, t in column.of_kind("text").items() if not f.label)
    present = numbers + dated + broken + yes + no + text
    if not present:
        return "text" if column.count("text") else "empty"
    if yes + no >= 0.8 * present and (min(yes, no) or not text):
        return "class"
    if 2 * dated > present:
        return "date"
    is_remark = words.REMARKS.fullmatch(column.name) and column.count("blank") > numbers
    if is_remark or (numbers and holds_names(column)):
        return "text"
    if 2 * numbers > present:
        return "number"
    if column.count("formula") or 3 * (numbers + broken) > present:
        return "unreadable"
    return "unreadable" if holds_amounts(column) else "text"


def try_as_dates(column: Column, grid: Grid) -> None:
    """Take a column of numbers for dates, if every one of them is a date."""
    numbers = column.of_kind("number")
    if any(form.unit or form.scale != 1 for form in numbers):
        return
    low = min(tally.low for tally in numbers.values())
    high = max(tally.high for tally in numbers.values())
    places = max(form.places for form in numbers)
    is_named = any(map(words.DATE_NAME.fullmatch, column.headers))
    is_possible = {
        "yyyy.mm": places == 2 or (places == 1 and is_named),
        "serial": any(map(words.DAY_NAME.fullmatch, column.headers)),
    }
    for style, (first, last) in NUMERIC_DATES.items():
        is_enough = is_named or column.count("number") > 3
        if first <= low <= high <= last and is_enough and is_possible.get(style, True):
            column.kind, column.date_style = "date", style
            column.factors = dict.fromkeys(numbers, 1.0)
            real = sum(np.isfinite(column.values(b)).sum() for b in grid.batches())
            if real >= column.count("number") * (0.8 if is_named else 1):
                return
    column.kind, column.date_style, column.factors = "number", "", {}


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


def mark_indexes(columns: list[Column]) -> None:
    numeric = [column for column in columns if column.kind == "number"]
    has_names = any(column.headers for column in columns)
    for i, column in enumerate(numeric):
        later = None if i else [other.sample for other in numeric[1:]]
        is_unnamed = has_names and not column.headers and not column.slot
        if is_numbering(column.headers, column.sample, later, is_unnamed):
            column.kind = "index"


def find_columns(layout: Layout, grid: Grid) -> list[Column]:
    columns, forms = [], list(grid.forms)
    for slot, (position, headers) in enumerate(layout.headers.items()):
        tallies = {forms[code]: tally for code, tally in grid.tallies[slot].items()}
        sample = [row.at(position).strip() for row in layout.body]
        column = Column(position, slot, headers, sample, grid.forms, tallies)
        column.kind = find_kind(column)
        if column.kind == "date":
            settle_date_order(column)
        elif column.kind == "number":
            try_as_dates(column, grid)
        columns.append(column)
    mark_indexes(columns)
    return columns
