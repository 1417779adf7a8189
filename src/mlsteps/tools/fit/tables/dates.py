"""Dates. One is held as the number yyyymmdd, with the time of day as its fraction."""

import re

import numpy as np

from mlsteps.arrays import Vector

MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
YEAR, NAME = r"(?P<y>(?:1[6-9]|2[01])\d\d)", rf"(?P<name>{'|'.join(MONTHS)})[a-z]*\.?"
TIME = (
    r"(?:[ t]*(?P<h>\d\d?):(?P<min>\d\d)(?::(?P<s>\d\d(?:\.\d+)?))? ?(?P<half>[ap]m)?"
    r"(?:z| utc|[-+]\d\d:?\d\d)?)?"
)
PATTERNS = [
    re.compile(pattern + TIME)
    for pattern in [
        rf"{YEAR}[-/.年] ?(?P<m>\d\d?)[-/.月] ?(?P<d>\d\d?)[日号]?",
        rf"{YEAR}[-/年m](?P<m>\d\d?)(?:月份?)?",
        rf"{YEAR}[-年 ]?[q第]?(?<!\d)(?P<q>[1-4])(?:季度)?",
        rf"q(?P<q>[1-4])[- ]{YEAR}",
        rf"(?P<a>\d\d?)(?P<by>[-/.])(?P<b>\d\d?)(?P=by)(?:{YEAR}|(?P<yy>\d\d))",
        rf"(?P<m>\d\d?)/{YEAR}",
        rf"(?:(?P<d>\d\d?)[- ])?{NAME}[- ,]+(?:{YEAR}|(?P<yy>\d\d))",
        rf"{NAME} (?P<d>\d\d?),? {YEAR}",
    ]
]


def time_of_day(parts: dict[str, str]) -> float:
    hours = int(parts.get("h", 0))
    if "half" in parts:
        hours = hours % 12 + 12 * (parts["half"] == "pm")
    seconds = 3600 * hours + 60 * int(parts.get("min", 0)) + float(parts.get("s", 0))
    return min(seconds, 86399.999) / 86400


def read_date(text: str) -> tuple[float, str] | None:
    """The date, and its order: "", "dmy", "mdy", or "either", which is held as dmy."""
    found = next(filter(None, (each.fullmatch(text) for each in PATTERNS)), None)
    if not found:
        return None
    parts = {name: part for name, part in found.groupdict().items() if part}
    year = int(parts["y"]) if "y" in parts else 1950 + (int(parts["yy"]) + 50) % 100
    month, day, order = int(parts.get("m", 1)), int(parts.get("d", 1)), ""
    if "name" in parts:
        month = MONTHS.index(parts["name"]) + 1
    elif "q" in parts:
        month = 3 * int(parts["q"]) - 2
    elif "a" in parts:
        day, month = int(parts["a"]), int(parts["b"])
        order = "dmy" if day > 12 or parts["by"] == "." else "either"
        if month > 12:
            day, month, order = month, day, "mdy"
    if not (1 <= month <= 12 and 1 <= day <= 31):
        return None
    order = "" if day == month else order
    return 10_000 * year + 100 * month + day + time_of_day(parts), order


def swap_day_and_month(dates: Vector) -> Vector:
    """yyyymmdd and yyyyddmm differ by 99 times the day less the month."""
    return dates + 99 * (dates // 1 % 100 - dates // 100 % 100)


def to_days(dates: Vector) -> Vector:
    """Days since 1970; nan for what the calendar does not have."""
    known = np.nan_to_num(dates).clip(0, 1e8)
    year, month, day = known // 10_000, known // 100 % 100, known % 100
    months = (12 * (year - 1970) + month - 1).astype("int64").astype("datetime64[M]")
    first, after = (
        each.astype("datetime64[D]").astype("int64") for each in (months, months + 1)
    )
    days = first + np.round((day - 1) * 86_400_000) / 86_400_000
    is_real = (month >= 1) & (month <= 12) & (days >= first) & (days < after)
    return np.where(is_real, days, np.nan)


def as_text(days: float) -> str:
    moment = np.datetime64(round(days * 86_400), "s")
    return str(moment).removesuffix("T00:00:00").replace("T", " ")


def from_year_dot_month(values: Vector, places: Vector) -> Vector:
    """2023.10 is October, and stays so where a spreadsheet has dropped its zero."""
    year = values // 1
    month = np.round((values - year) * 10.0**places)
    beside = np.pad(100 * year + month, 1)
    follows = (beside[:-2] == 100 * year + 9) | (beside[2:] == 100 * year + 9)
    is_padded = ((places == 2) & (month < 10)).any()
    month[(places == 1) & (month == 1) & (follows | is_padded)] = 10
    return np.where(places <= 2, 10_000 * year + 100 * month + 1, np.nan)
