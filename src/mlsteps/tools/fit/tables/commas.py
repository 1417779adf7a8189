"""Notice numbers that were torn apart at a comma of their own, as in 105,2,399."""

import itertools
import re

from mlsteps.tools.fit.tables.cells import is_value, is_word
from mlsteps.tools.fit.tables.layout import Layout
from mlsteps.tools.fit.tables.records import Record
from mlsteps.tools.language import InputError, _

THOUSANDS = re.compile(r"\D{0,4}[1-9]\d{0,2},\d{3}(\.\d+)?\D{0,4}")
DECIMALS = re.compile(r"\D{0,4}\d+,\d+\D{0,4}")


def is_torn(row: Record, pattern: re.Pattern[str]) -> bool:
    return any(pattern.fullmatch(f"{a},{b}") for a, b in itertools.pairwise(row.cells))


def torn(row: Record) -> InputError:
    return InputError(
        _(
            "Line {line} ({text}) seems to have commas inside its numbers, as well as "
            "between its columns. Put such numbers in quotes, save the table with "
            "semicolons or as .xlsx, or leave the line out with --rows.",
            line=row.line,
            text=",".join(row.cells)[:40],
        )
    )


def named_width(layout: Layout) -> int:
    named = [j for j, names in layout.headers.items() if names]
    return max(named or layout.headers) + 1


def require_no_overflow(rows: list[Record], layout: Layout) -> None:
    """A torn number pushes the cells after it beyond the header's names."""
    width = named_width(layout)
    for row in rows:
        pushed = row.at(width).strip()
        is_note = is_word(row.at(width - 1))
        if is_value(pushed) and not is_note and is_torn(row, DECIMALS):
            raise torn(row)
        if pushed and len(row.cells) > layout.width and is_torn(row, THOUSANDS):
            raise torn(row)


def require_whole_numbers(layout: Layout) -> None:
    """The signs of torn numbers that show even where no cell overflows."""
    rows = [row for row in layout.body if any(map(is_value, row.cells))]
    widths = [len(row.cells) for row in layout.header_rows[-1:]]
    least = min(widths or [len(r.cells) for r in rows if len(r.cells) > 1], default=0)
    wide = [row for row in rows if len(row.cells) > least]
    has_row_names = bool(widths) and least < named_width(layout)
    is_one_gap = not widths and len(wide) > 0.8 * len(rows)
    are_torn = all(
        is_torn(row, THOUSANDS) and sum(map(is_value, row.cells)) > 2 for row in wide
    )
    if wide and are_torn and not (has_row_names or is_one_gap):
        raise torn(wide[0])
    for j in layout.headers:
        pairs = {row.line: f"{row.at(j - 1)},{row.at(j)}" for row in rows if j}
        split = [r for r in rows if j and THOUSANDS.fullmatch(pairs[r.line])]
        others = [row for row in rows if row not in split]
        if not split or any(row.at(j).strip() for row in others):
            continue
        # In 2,399 beside 940, the thousands are short and the whole numbers are long.
        has_hundreds = bool(others) and all(len(r.at(j - 1)) == 3 for r in others)
        is_short = all(len(row.at(j - 1)) < 3 for row in split)
        has_zeros = any(row.at(j).startswith("0") for row in split)
        has_sign = all(row.at(j - 1)[0] in "$£¥￥€" for row in split)
        has_one_name = layout.width == 2 and bool(layout.titles)
        if (has_hundreds and is_short) or (
            not widths and (has_zeros or has_sign or has_one_name)
        ):
            raise torn(split[0])
