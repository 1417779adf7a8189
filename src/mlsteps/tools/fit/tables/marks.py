"""Settle how a column's numbers are to be read: its decimal mark, unit and scale."""

import math

from mlsteps.tools.fit.tables.cells import CURRENCIES, Form
from mlsteps.tools.fit.tables.columns import Column, is_unit, unit_counts
from mlsteps.tools.fit.tables.grid import Tally
from mlsteps.tools.language import InputError, _

OTHER = {".": ",", ",": "."}


def marked(column: Column, mark: str) -> list[Tally]:
    return [t for form, t in column.of_kind("number").items() if form.mark == mark]


def count(column: Column, mark: str) -> int:
    return sum(tally.count for tally in marked(column, mark))


def shown_marks(columns: list[Column]) -> set[str]:
    return {mark for column in columns for mark in OTHER if marked(column, mark)}


def has_hundreds_beside(column: Column, mark: str) -> bool:
    """As 950 stands beside 1.200: whole numbers that dwarf the decimal reading."""
    whole = max((max(t.high, -t.low) for t in marked(column, "")), default=0)
    least = min(min(abs(t.low), abs(t.high)) for t in marked(column, f"{mark}?"))
    return min(100, 10 * least) <= whole and whole > 2 * least


def has_stray_comma(column: Column) -> bool:
    """As in 21,00 among 1630 and 2410: its only comma, and it fits in only without."""
    whole = marked(column, "")
    if count(column, ",") != 1 or count(column, "") < 3:
        return False
    form, stray = next((f, t) for f, t in column.tallies.items() if f.mark == ",")
    low, high = min(t.low for t in whole), max(t.high for t in whole)
    return 3 * stray.low < low < 2 * stray.low * 10**form.places < 4 * high


def find_mark(
    column: Column, others: list[Column], delimiter: str | None
) -> str | None:
    """The decimal mark, or None if it is in doubt."""
    own, elsewhere = shown_marks([column]), shown_marks(others)
    open_marks = [mark for mark in OTHER if marked(column, f"{mark}?")]
    if len(own) == 2 or (len(open_marks) == 2 and not own):
        return None
    if "," not in elsewhere and has_stray_comma(column):
        return None
    if not open_marks:
        return own.pop() if own else "."
    mark = open_marks[0]
    if own:
        shown = own.pop()
        # One cell may be a slip, as 1,45 is among 1,450 and 2,300.
        is_lone = count(column, shown) == 1 and count(column, f"{shown}?") > 1
        is_lone &= not any(f.mark == shown and f.places > 2 for f in column.tallies)
        if not is_lone or elsewhere == {shown}:
            return shown
        return None if shown == "," or has_hundreds_beside(column, ".") else "."
    if has_hundreds_beside(column, mark):
        is_grouped = elsewhere == {OTHER[mark]} or (mark == "," and not elsewhere)
        return OTHER[mark] if is_grouped else None
    if len(elsewhere) == 1:
        # A file with commas between its columns may well mix the two marks.
        return (
            None
            if (mark, delimiter, *elsewhere) == (".", ",", ",")
            else elsewhere.pop()
        )
    is_european = delimiter in (";", "；") or "€" in unit_counts(column)
    return "." if mark == "." and not is_european else None


def ambiguous(column: Column) -> InputError:
    open_cells = marked(column, ".?") + marked(column, ",?")
    rarer = min(OTHER, key=lambda mark: count(column, mark) or math.inf)
    first = min(marked(column, rarer) or open_cells, key=lambda tally: tally.line)
    return InputError(
        _(
            "Line {line}: {cell!r} is ambiguous: its mark may separate decimals or "
            "thousands. Name the decimal mark: --decimal . or --decimal ,",
            line=first.line,
            cell=first.cell,
        )
    )


def mark_factor(form: Form, decimal: str) -> float:
    """What turns a cell's value into its value under this decimal mark."""
    if form.mark == f"{OTHER[decimal]}?":
        return 1000.0
    return math.nan if form.mark == OTHER[decimal] else 1.0


def settle_units(column: Column) -> None:
    """A unit is read if the column shares it. Two units in one column are a doubt."""
    units = unit_counts(column)
    bare = units.pop("", 0)
    if not units:
        return
    unit = units.most_common(1)[0][0]
    is_shared = units.total() >= bare or unit in CURRENCIES.values()
    is_shared |= units[unit] > 1 and is_unit(unit)
    column.unit = unit if is_shared else ""
    for form, tally in column.of_kind("number").items():
        if form.unit and not is_shared:
            column.factors[form] = math.nan
        elif form.unit not in ("", unit):
            column.doubts[form] = _(
                "Line {line}: {cell!r} is not in {unit}, as the rest of {name} is. "
                "Write the column in one unit, or leave the line out with --rows.",
                line=tally.line,
                cell=tally.cell,
                unit=unit,
                name=column.name,
            )


def settle_scales(column: Column) -> None:
    """Beside 150万, 9400 is as it stands, but 200 has probably lost its 万.

    And 950 beside 1.2k shows that this k is no unit.
    """
    numbers = column.of_kind("number")
    largest = {f: max(t.high, -t.low) * column.factors[f] for f, t in numbers.items()}
    sizes = {form: math.log(value) for form, value in largest.items() if value > 0}
    dressed = [f for f in sizes if f.scale != 1 or f.unit in ("k", "w", "m", "b")]
    bare = [form for form in sizes if form.scale == 1 and not form.unit]
    if not dressed:
        return
    for form in bare:
        near = min(dressed, key=lambda other: abs(sizes[other] - sizes[form]))
        gap = sizes[near] - sizes[form]
        has_lost_scale = abs(gap - math.log(near.scale)) < abs(gap) / 2
        if has_lost_scale or (near.scale == 1 and gap < -math.log(30)):
            is_rare = sum(numbers[f].count for f in dressed) < numbers[form].count
            column.doubts[near if is_rare else form] = _(
                "Line {line} has {cell!r}, but line {other} has {scaled!r}: are they "
                "on one scale? Write them alike, or leave a line out with --rows.",
                line=numbers[form].line,
                cell=numbers[form].cell,
                other=numbers[near].line,
                scaled=numbers[near].cell,
            )


def settle_numbers(
    columns: list[Column],
    chosen: list[Column],
    decimal: str | None,
    delimiter: str | None,
) -> None:
    """A doubt about a column that is not fitted stops nothing."""
    numeric = [column for column in columns if column.kind in ("number", "index")]
    for column in numeric:
        others = [c for c in numeric if c is not column and c.kind == "number"]
        mark = find_mark(column, others, delimiter)
        is_open = marked(column, ".?") or marked(column, ",?")
        if decimal and (is_open or mark is None):
            mark = decimal
        if mark is None and column in chosen:
            raise ambiguous(column)
        column.factors = {
            form: form.scale * mark_factor(form, mark) if mark else math.nan
            for form in column.of_kind("number")
        }
        settle_units(column)
        settle_scales(column)
