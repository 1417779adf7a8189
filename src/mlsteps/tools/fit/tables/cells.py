"""What one cell holds: a number in some notation, a gap, or text."""

import functools
import math
import re

Cell = str | float  # a workbook's numbers need no reading

FULL_WIDTH = str.maketrans(
    "０１２３４５６７８９．，％＋－−（）\u00a0\u202f\u2009’", "0123456789.,%+--()   '"
)
MISSING = {
    "", "na", "n/a", "n.a.", "#n/a", "nan", "null", "none", "*", "?",
    ".", "..", "...", "-", "--", "–", "—", "/", "缺失", "无",
}  # fmt: skip
CURRENCY = r"(?:US\$|R\$|[$€£¥￥₹₩₽元]|USD|EUR|GBP|CNY|RMB|CHF|美元)"
POINT_CURRENCY = re.compile(r"(?<!R)\$|[£¥￥元]")  # never written with a decimal comma
DRESSED = re.compile(
    rf"""'? (?P<open>\()? (?P<sign>[-+])? \s* {CURRENCY}? \s*
    (?P<inner_sign>-)? (?P<inner_open>\()?
    (?P<digits> [\d.,]+ (?:[ '][\d.,]+)* ) (?P<exponent>[eE][-+]?\d+)? (?P<minus>-)?
    \s* (?: (?P<percent>%) | {CURRENCY} )? (?P<close>\))?""",
    re.VERBOSE | re.ASCII,
)
NOTATIONS = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}([{group} ']\d{{3}})+"
        rf"|[1-9]\d?(,\d\d)+,\d{{3}}(?!,))(\{mark}\d*)?"
    )
    for mark, group in [(".", ","), (",", ".")]
}
PLAIN_INTEGER = re.compile(r"-?[0-9]{1,18}")
PLAIN_DECIMAL = re.compile(r"-?[0-9]{1,18}\.(?![0-9]{3}$)[0-9]{1,30}")


@functools.lru_cache(maxsize=1024)
def readings(cell: Cell) -> dict[str, float]:
    """The cell's value under each decimal mark that makes sense of it."""
    if isinstance(cell, float) or PLAIN_INTEGER.fullmatch(cell):
        return dict.fromkeys(NOTATIONS, float(cell))
    if PLAIN_DECIMAL.fullmatch(cell):
        return {".": float(cell)}
    text = cell.translate(FULL_WIDTH).strip()
    parts = DRESSED.fullmatch(text) if len(text) < 100 else None
    if parts and parts["digits"].endswith(","):  # a separator, as in "1, 2"
        return {}
    if not parts or bool(parts["open"] or parts["inner_open"]) != bool(parts["close"]):
        return {}
    is_negative = (
        "-" in (parts["sign"], parts["inner_sign"], parts["minus"]) or parts["close"]
    )
    found = {}
    for mark, notation in NOTATIONS.items():
        digits = re.sub(rf"[^\d{mark}]", "", parts["digits"]).replace(",", ".")
        if (
            notation.fullmatch(parts["digits"])
            and digits.strip(".")
            and digits.count(".") < 2
        ):
            value = float(digits + (parts["exponent"] or ""))
            if math.isfinite(value):
                found[mark] = (-value if is_negative else value) / (
                    100 if parts["percent"] else 1
                )
    if len(found) == 2 and POINT_CURRENCY.search(text):
        return {".": found["."]} if len(set(found.values())) > 1 else found
    return found


def first_values(cells: list[Cell]) -> list[float]:
    return [next(iter(found.values())) for found in map(readings, cells) if found]


def is_missing(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.strip().lower() in MISSING


def is_text(cell: Cell) -> bool:
    return not is_missing(cell) and not readings(cell)


def is_blank(cell: Cell) -> bool:
    return isinstance(cell, str) and not cell.strip()
